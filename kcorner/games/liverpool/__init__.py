"""Liverpool rummy. This package implements the protocol `core.game.Game`.

The rules:

    model        The types, and the words that the rest use: book, run, place and face.
    contracts    `Contract`: the melds that a deal asks for, and the limit on their jokers.
    meld_words   Reading a contract's melds as people say them, such as "2 books and a run".
    presets      `Rules`, and where each house rule, scale of card values and preset is declared.
    playability  Refusing a choice of rules that can't be played.
    melds        What makes a valid meld, and which cards a meld will take.
    legality     Which moves are allowed, and the reason when one is not.
    play         Dealing, and what each move does.
    scoring      What a deal scores, and who wins the game.
    views        `View`: what one seat may know.
    narration    The log, the scores and the rules in force, in words.
    bot_lines    A line on each level of bot, and on each named bot.
    notation     Reading and writing deals and moves in game files.

Searches, which find melds and lay-offs. `apply` judges a move without them:

    spans        Cards as bits, and the positions where a meld could lie.
    placing      The search for the spans in which a contract's melds hold most of a hand.
    finder       How near a hand is to a contract, and the ways that it can make one.
    prospects    Every card that would bring a hand nearer, and every card that it can spare.
    layoffs      The most that a hand can lay off, and each way to lay off given cards.

Help for screens and bots, from a view alone:

    bookkeeping  The melds on the table, who picked up what, and progress to the contract.
    suggestions  Ready-made moves to go down, meld, lay off and call, best first.

The docstring of `kcorner.games` says how to add a house rule. A rule on what makes a meld also
goes in `Contract`, which is all that `melds` and the searches see of the rules.

The rule `wilds` is applied only where cards come in, by `model.as_played`: in dealing, and in
reading a move. From there on a card says for itself whether it is `wild`.
"""

from kcorner.games.liverpool.bot_lines import BOT_LINES, BOT_STYLES
from kcorner.games.liverpool.model import Deal, Move, State
from kcorner.games.liverpool.narration import (
    describe_move,
    explain_bonus,
    explain_rules,
    explain_score,
    hand_goals,
    narrate,
    score_noun,
)
from kcorner.games.liverpool.notation import DEAL_KEYS, read_deal, read_move, write_deal
from kcorner.games.liverpool.play import (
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
from kcorner.games.liverpool.playability import advise_on_rules, check_rules
from kcorner.games.liverpool.presets import OPTIONS, PRESETS, Rules, make_rules
from kcorner.games.liverpool.scoring import (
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
from kcorner.games.liverpool.views import View, open_view, view

KEY = "liverpool"
TITLE = "Liverpool rummy"
HAND = "deal"
SESSION = "game"
BOT_LEVELS = tuple(BOT_STYLES)
HAS_OFFERS = True
HAS_PASSES = False
HIGH_CUT_DEALS = False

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
