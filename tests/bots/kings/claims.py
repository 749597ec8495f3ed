"""Reads a reason as its reader would, and checks it. It shares no code with what words them."""

import re

from kcorner.core.cards import find_card
from kcorner.games.kings.legality import table_moves
from kcorner.games.kings.scoring import card_cost
from tests.bots.kings.advice import CARD as _CARD
from tests.bots.kings.advice import Advice, cards_in, has_place, laid_by

_BLANKS = {
    "CARDS": f"({_CARD}(?:(?:, | and ){_CARD})*)",
    "KEPT": rf"({_CARD}(?:(?:, | and ){_CARD})*(?: and \d+ more of your cards)?)",
    "CARD": f"({_CARD})",
    "THEIRS": rf"(the {_CARD}|a (?:red|black) \w+)",
    "IT": f"(it|the {_CARD})",
    "WHO": "(your rival|a rival|the next player)",
    "PRICE": r"(a \w+|\d+ \w+s)",
    "NUMBER": r"([\d.]+)",
    "OTHERWISE": f"(with the turn you played|if you (?:play|keep) the {_CARD})",
}
_FITS = "the CARD (fits on the .{2,3}|can go on an empty side|can go in an empty corner)"
_REPLY = f"(go out at once|win by force|play the (?:{_CARD}|, | and )+ and win by force)"
CLAIMS = {
    "the CARD just drawn must be played": lambda a, card: (
        a.table.must_play_drawn and str(a.hand[-1]) == card
    ),
    "the CARD is your last card, so you go out": lambda a, card: (
        a.hand == (find_card(card),) and a.goes_out(1)
    ),
    "you (?:can go|could have gone) out this turn, in NUMBER moves?": Advice.goes_out,
    f"you could have gone out this turn, in NUMBER moves?; instead, your rival can {_REPLY}": (
        lambda a, moves, reply: a.goes_out(moves) and a.replies(reply)
    ),
    "this brings a corner down to its ace, so you collect it": lambda a: (
        a.end.table.corners[a.seat] > (a.other(None) if a.played else a.state).table.corners[a.seat]
    ),
    "moving the CARD pile frees a side for your CARD": lambda a, base, card: (
        a.moves(base) and a.fills(a.first.source, card)
    ),
    "you may not pass, and moving the CARD pile lets you keep all your cards": lambda a, base: (
        a.moves(base) and not (a.may_pass() or a.table.moved) and a.left == a.hand
    ),
    "moving the CARD pile saves you PRICE, which is what a pass costs": lambda a, base, price: (
        a.moves(base) and a.saves_pass(price)
    ),
    "moving the CARD pile leaves an empty side, which WHO may fill": lambda a, base, who: (
        a.moves(base) and a.who(who) and not a.end.table.piles[a.first.source]
    ),
    "the CARD makes a place for your CARD": lambda a, card, follower: (
        str(a.first.card) == card and a.lands_on_first("play", follower)
    ),
    "the CARD pile can then move onto the CARD, which frees a side for your CARD": (
        lambda a, base, card, filler: (
            str(a.first.card) == card and a.fills(a.lands_on_first("move", base).source, filler)
        )
    ),
    f"{_FITS}, and you can't end your turn while a card fits": lambda a, card, where: (
        a.fits(card, where) and a.rules.must_play
    ),
    f"you may not pass, and {_FITS}": lambda a, card, where: (
        a.fits(card, where) and not (a.may_pass() or a.table.moved)
    ),
    f"{_FITS}, and this turn leaves you NUMBER cards?": lambda a, card, where, left: (
        a.fits(card, where) and a.leaves(left)
    ),
    "none of your cards fits, and no pile can move": lambda a: not table_moves(a.table, a.hand),
    "the CARD can wait, since nobody can take its place": Advice.safe,
    "you don't have to play the CARD yet": lambda a, card: (
        find_card(card) in a.left and has_place(a.end, find_card(card))
    ),
    "play the CARD now: left in your hand, it costs you PRICE if WHO goes out": (
        lambda a, card, price, who: (
            a.sheds(card) and a.who(who) and a.costs(price, card_cost(a.rules, find_card(card)))
        )
    ),
    "keep the KEPT, or WHO could play THEIRS on IT": Advice.lets_in,
    "keep the KEPT, or WHO could play THEIRS on IT and collect the corner": Advice.lets_collect,
    "keep the KEPT, or WHO could move the CARD pile onto IT and use the empty side": (
        Advice.lets_move
    ),
    "putting the CARD on a side leaves no free side for WHO": Advice.blocks,
    "the CARD takes the place where WHO could play the CARD": Advice.takes_place,
    "the CARD fits on no pile, so a free side is your chance to play it": Advice.is_stray,
    "playing the CARDS leaves you NUMBER cards? to get rid of, instead of NUMBER": (
        lambda a, cards, left, instead: a.leaves(left, instead, cards)
    ),
    "this leaves you NUMBER cards? to get rid of, instead of NUMBER": Advice.leaves,
    "playing the CARDS saves you PRICE, which is what a pass costs": lambda a, cards, price: (
        a.sheds(cards) and a.saves_pass(price) and len(laid_by(a.plan)) == len(cards_in(cards))
    ),
    "moving a pile saves you PRICE, which is what a pass costs": lambda a, price: (
        a.first.kind == "move" and a.saves_pass(price)
    ),
    "keep the CARD for next turn: nobody can take its place, and playing it then saves you PRICE "
    "for a pass": Advice.spare,
    "you go out first about NUMBER% of the time this way, and NUMBER% OTHERWISE": Advice.odds,
    r"on average you end the hand about NUMBER \w+s better off this way than OTHERWISE": (
        Advice.better_off
    ),
    "you win by force: whatever your rival plays, you can go out first": lambda a: a.wins(a.plan),
    "you win by force: this leaves your rival no card to play": lambda a: (
        a.wins(a.plan) and not any(has_place(a.end, card) for card in a.unseen)
    ),
    "you win by force, but keep the CARD: playing it lets your rival go out": lambda a, card: (
        a.wins(a.plan) and a.lets_out_with(card)
    ),
    "you have no move, and your rival can win by force": lambda a: (
        a.is_lost() and not table_moves(a.table, a.hand)
    ),
    "your rival can win by force, so hope for a slip: this way they can't go out next turn": (
        lambda a: a.is_lost() and not a.lets_out(a.plan)
    ),
    "your rival can win by force and go out next turn, which would catch you with NUMBER cards?": (
        lambda a, left: a.is_lost() and a.lets_out(a.plan) and a.leaves(left)
    ),
    f"you win by force this way; after the turn you played, your rival can {_REPLY}": (
        lambda a, reply: a.wins(a.plan) and a.replies(reply)
    ),
    "you win by force either way, but this way the win is worth PRICE more": lambda a, price: (
        a.wins(a.plan) and a.wins(a.played) and a.gains(price)
    ),
    "your rival can win by force either way, but (this turn|playing the .*) saves you PRICE": (
        lambda a, action, price: a.is_lost() and a.sheds(action) and a.gains(price)
    ),
}
_PATTERNS = {
    claim: re.compile(re.sub("|".join(_BLANKS), lambda blank: _BLANKS[blank[0]], claim))
    for claim in CLAIMS
}


def check(advice, reason):
    """The sort of claim that the reason makes, and whether it is true. An unknown sort isn't."""
    for claim, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(reason):
            return claim, bool(CLAIMS[claim](advice, *match.groups()))
    return reason, False
