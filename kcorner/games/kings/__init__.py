"""Kings in the Corner. This package implements the protocol `core.game.Game`.

model      The types: `Deal`, `Move`, `Event`, `Table` and `State`.
presets    `Rules`, and where each house rule and preset is declared.
legality   Which moves are allowed, and the reason when one is not.
play       Dealing, and what each move does.
scoring    What cards cost, what a hand scores, and who wins the session.
views      `View`: what one seat may know.
narration  The log, the scores and the rules in force, in words.
bot_lines  A line on each level of bot, and on each named bot.
notation   Reading and writing deals and moves in game files.

The docstring of `kcorner.games` says how to add a house rule.
"""

from kcorner.games.kings.bot_lines import BOT_LINES, BOT_STYLES
from kcorner.games.kings.model import Deal, Move, State
from kcorner.games.kings.narration import (
    describe_move,
    explain_bonus,
    explain_rules,
    explain_score,
    hand_goals,
    narrate,
    score_noun,
)
from kcorner.games.kings.notation import DEAL_KEYS, read_deal, read_move, write_deal
from kcorner.games.kings.play import (
    apply,
    beats_before,
    can_take_back,
    chance,
    coming_offers,
    ends_plan,
    is_pass,
    legal_moves,
    opens_turn,
    pending_offers,
    shuffle,
    start,
    to_act,
)
from kcorner.games.kings.presets import (
    OPTIONS,
    PRESETS,
    Rules,
    advise_on_rules,
    check_rules,
    make_rules,
)
from kcorner.games.kings.scoring import (
    card_cost,
    dealt_in,
    hands_skipped,
    kinds_of_card,
    lowest_wins,
    result,
    session_length,
    single_hand_session,
    winners,
)
from kcorner.games.kings.views import View, open_view, view

KEY = "kings"
TITLE = "Kings in the Corner"
HAND = "hand"
SESSION = "session"
BOT_LEVELS = tuple(BOT_STYLES)
HAS_OFFERS = False
HAS_PASSES = True
HIGH_CUT_DEALS = True

__all__ = [
    "BOT_LEVELS",
    "BOT_LINES",
    "BOT_STYLES",
    "DEAL_KEYS",
    "HAND",
    "HAS_OFFERS",
    "HAS_PASSES",
    "HIGH_CUT_DEALS",
    "KEY",
    "OPTIONS",
    "PRESETS",
    "SESSION",
    "TITLE",
    "Deal",
    "Move",
    "Rules",
    "State",
    "View",
    "advise_on_rules",
    "apply",
    "beats_before",
    "can_take_back",
    "card_cost",
    "chance",
    "check_rules",
    "coming_offers",
    "dealt_in",
    "describe_move",
    "ends_plan",
    "explain_bonus",
    "explain_rules",
    "explain_score",
    "hand_goals",
    "hands_skipped",
    "is_pass",
    "kinds_of_card",
    "legal_moves",
    "lowest_wins",
    "make_rules",
    "narrate",
    "open_view",
    "opens_turn",
    "pending_offers",
    "read_deal",
    "read_move",
    "result",
    "score_noun",
    "session_length",
    "shuffle",
    "single_hand_session",
    "start",
    "to_act",
    "view",
    "winners",
    "write_deal",
]
