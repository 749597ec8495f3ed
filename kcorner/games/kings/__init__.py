"""Kings in the Corner. This package meets the `Game` Protocol."""

from kcorner.games.kings.dealing import shuffle, start
from kcorner.games.kings.model import Deal, Move, State
from kcorner.games.kings.narration import (
    account,
    bonus,
    explain_rules,
    narrate,
    phrase,
    programme,
    score_noun,
)
from kcorner.games.kings.notation import DEAL_KEYS, read_deal, read_move, write_deal
from kcorner.games.kings.pacing import beats_before, offer
from kcorner.games.kings.play import (
    apply,
    can_take_back,
    chance,
    closes,
    is_pass,
    legal_moves,
    opens_turn,
    to_act,
)
from kcorner.games.kings.presets import FORMAT_1, OPTIONS, PRESETS, Rules, check_rules, make_rules
from kcorner.games.kings.scoring import (
    dealt_in,
    length,
    lowest_wins,
    result,
    skipped,
    stand_alone,
    winners,
)
from kcorner.games.kings.views import View, open_view, view

KEY = "kings"
TITLE = "Kings in the Corner"
HAND = "hand"
BOT_STYLES = {
    "easy": "Plays what it notices, and misses pile moves.",
    "normal": "Plays briskly, unless a rival hoards cards.",
    "hard": "Tries out a few turns before it picks one.",
    "expert": "Reads your play, and looks to the hand's end.",
    "greedy": "Plays every card it can, at once.",
    "hoarder": "Holds its cards back until it can go out.",
}
BOT_LEVELS = tuple(BOT_STYLES)
HAS_OFFERS = False
HAS_PASSES = True
HIGH_CUT_DEALS = True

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
