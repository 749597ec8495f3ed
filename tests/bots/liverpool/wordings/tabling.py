"""Reasons to put cards on the table, or to put them there in one way."""

from collections import Counter

from kcorner.games.liverpool.model import wilds_in
from tests.bots.liverpool.wordings.measures import (
    higher,
    lower,
    says,
)


@says("that empties your hand(?:, which takes # off)?")
def _(good, other, bonus):
    return (
        not good.left
        and (bonus or 0) == good.table.rules.out_bonus
        and higher([True, not other.left])
    )


@says("CARDS fits meld #, and calling it earns you an extra discard")
def _(good, other, cards, number):
    offered = Counter(good.start.table.discards[-1:]) == Counter(cards)
    (play,) = good.plan[0].plays or [None]
    is_true = offered and play is not None and play.meld + 1 == number
    return is_true and lower([len(good.left), len(other.left)])


@says(
    "(?:going down now|(?:tabling|laying off) (?:CARDS|# cards)) "
    "sheds # points? that you could be caught with"
)
def _(good, other, named, number, points):
    tabled = good.tabled_first()
    if named or number:
        is_true = Counter(named) == tabled if named else number == tabled.total()
    else:
        is_true = good.plan[0].kind == "down"
    figures = [good.cost(*choice.tabled_first().elements()) for choice in (good, other)]
    return is_true and figures[0] == points and higher(figures)


@says("(?:that|(?:tabling|laying off) (?:CARDS|# cards)) leaves you holding # points?, not #")
def _(good, other, named, number, *said):
    extra = Counter(other.hand) - Counter(good.hand)
    is_true = Counter(named) == extra if named else number in (None, extra.total())
    return is_true and lower([good.cost(*choice.left) for choice in (good, other)], said)


@says("that keeps a (?:joker|wild card), which stands for any card")
def _(*both):
    return higher([len(wilds_in(choice.left)) for choice in both])


@says("that leaves a place to lay off CARDS, and your way doesn't")
def _(good, other, cards):
    is_held = cards[0] in good.left and cards[0] in other.left
    return is_held and lower([cards[0] in choice.stuck(choice.left) for choice in (good, other)])


@says("that leaves # points? that you can't lay off, not #")
def _(good, other, *said):
    return lower([good.cost(*choice.stuck(choice.left)) for choice in (good, other)], said)


@says("that lets you lay off #% of draws, not #%")
def _(good, other, *said):
    return higher([good.useful_draws, other.useful_draws], said)
