"""Liverpool rummy. This package meets the `Game` Protocol."""

from kcorner.games.liverpool.dealing import shuffle, start
from kcorner.games.liverpool.model import Deal, Move, State
from kcorner.games.liverpool.narration import (
    account,
    bonus,
    explain_rules,
    narrate,
    phrase,
    programme,
    score_noun,
)
from kcorner.games.liverpool.notation import DEAL_KEYS, read_deal, read_move, write_deal
from kcorner.games.liverpool.pacing import beats_before, offer
from kcorner.games.liverpool.play import (
    apply,
    can_take_back,
    chance,
    closes,
    is_pass,
    legal_moves,
    opens_turn,
    to_act,
)
from kcorner.games.liverpool.playability import check_rules
from kcorner.games.liverpool.presets import FORMAT_1, OPTIONS, PRESETS, Rules, make_rules
from kcorner.games.liverpool.scoring import (
    dealt_in,
    length,
    lowest_wins,
    result,
    skipped,
    stand_alone,
    winners,
)
from kcorner.games.liverpool.views import View, open_view, view

KEY = "liverpool"
TITLE = "Liverpool rummy"
HAND = "deal"
BOT_STYLES = {
    "easy": "Minds only its own hand, and misses most buys.",
    "normal": "Buys what it needs, and minds what you pick up.",
    "hard": "Weighs the odds of every draw and discard.",
    "expert": "Counts the cards, and guesses what you collect.",
    "greedy": "Never buys, and throws its costliest spare card.",
}
BOT_LEVELS = tuple(BOT_STYLES)
HAS_OFFERS = True
HAS_PASSES = False
HIGH_CUT_DEALS = False

__all__ = [
    "BOT_LEVELS",
    "BOT_STYLES",
    "DEAL_KEYS",
    "FORMAT_1",
    "HAND",
    "HAS_OFFERS",
    "HAS_PASSES",
    "HIGH_CUT_DEALS",
    "KEY",
    "OPTIONS",
    "PRESETS",
    "TITLE",
    "Deal",
    "Move",
    "Rules",
    "State",
    "View",
    "account",
    "apply",
    "beats_before",
    "bonus",
    "can_take_back",
    "chance",
    "check_rules",
    "closes",
    "dealt_in",
    "explain_rules",
    "is_pass",
    "legal_moves",
    "length",
    "lowest_wins",
    "make_rules",
    "narrate",
    "offer",
    "open_view",
    "opens_turn",
    "phrase",
    "programme",
    "read_deal",
    "read_move",
    "result",
    "score_noun",
    "shuffle",
    "skipped",
    "stand_alone",
    "start",
    "to_act",
    "view",
    "winners",
    "write_deal",
]
