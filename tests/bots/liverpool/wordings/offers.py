"""Reasons to take or buy the top discard, or to leave it."""

from statistics import fmean

from kcorner.bots.liverpool.expert.from_view import FACE
from kcorner.games.liverpool.model import wilds_in
from tests.bots.liverpool.wordings.measures import (
    SIGN,
    goes_with,
    higher,
    is_a_sign,
    lower,
    says,
)

# Picking it up


def _sure_gain(good, other, odds):
    is_true = good.picks_up and good.offer_is_useful and odds in (None, other.chance_of_use)
    return is_true and higher([good.chance_of_use, other.chance_of_use])


_ONLY_SOME = "(?:; only #% of draws (?:would do that|could be laid off))?"


@says(
    "CARD (?:goes with your CARDS and )?"
    f"(?:leaves you # cards? short, not #|(completes the contract)|(fills a gap)){_ONLY_SOME}"
)
def _(good, other, partners, short, now, completes, fills, odds):
    figures = (good.short(good.left), good.short(good.hand))
    grows = good.contract.whole and good.kind == "buy"
    counted = grows if fills else not grows and figures == ((0, 1) if completes else (short, now))
    return counted and goes_with(good, other, partners) and _sure_gain(good, other, odds)


@says(
    "CARD can (?:be laid off(?: with cards that you hold)?|go on meld #)"
    f"( once you are down)?{_ONLY_SOME}"
)
def _(good, other, number, later, odds):
    if bool(later) == good.down or (number and not good.fits(good.card, number)):
        return False
    if good.short(good.hand):
        return bool(number) and odds is None and higher([good.picks_up, other.picks_up])
    return _sure_gain(good, other, odds)


@says("(?:a joker|a wild CARD) stands for any card")
def _(*both):
    return higher([len(wilds_in(choice.left)) for choice in both])


@says("your hand is too small to go down without # more buys?")
def _(good, other, buys):
    least = good.contract.size + (good.table.rules.must_discard and not good.contract.whole)
    each = 1 + good.table.rules.buy_cards
    is_true = buys > 0 and 0 <= len(good.hand) + 1 + each * buys - least < each
    return is_true and higher([choice.kind == "buy" for choice in (good, other)])


@says("CARD (?:goes with your CARDS and )?lifts your useful draws from #% to #%")
def _(good, other, partners, before, later):
    figures = [choice.later_useful_draws() for choice in (good, other)]
    return goes_with(good, other, partners) and higher(figures, (later, before))


@says("CARD goes with your CARDS")
def _(good, other, partners):
    return goes_with(good, other, partners) and higher([good.picks_up, other.picks_up])


@says("CARD can go on meld # after CARDS")
def _(good, other, number, between):
    is_a_way = (number, between) in good.ways_to_a_run(good.card)
    return is_a_way and higher([good.picks_up, other.picks_up])


@says(r"CARD \(#%\) beats a draw \(#%\) for fitting a rival's next meld")
def _(good, other, *said):
    def guess(choice):
        cards = [choice.card] if choice.picks_up else list(choice.unseen.elements())
        return round(fmean(round(100 * good.beliefs.will_fit[FACE[card]]) for card in cards))

    return higher([guess(good), guess(other)], said)


@says("CARD costs # points, and the average draw #")
def _(good, other, cost, average):
    is_true = (cost, average) == (good.cost(good.card), good.average)
    return is_true and lower([good.points_gained, other.points_gained])


@says("a buy brings (?:a stock card too,|# stock cards too, each) with a #% chance of helping")
def _(good, other, cards, chance):
    is_true = (cards or 1) == good.table.rules.buy_cards
    return is_true and higher([good.chance_of_use, other.chance_of_use], (chance, 0))


# Leaving it

_LACKS = (
    "(you hold the contract: )?CARD (?:goes with your CARDS but )?"
    "(brings the contract no nearer|fills no gap|can't be laid off|adds no lay-off)"
)


def _lacks_use(good, other, holds, partners, lack):
    short = good.short(good.hand)
    if lack == "can't be laid off" and good.fits(good.card):
        return False
    in_season = ("off" in lack) == (not short) and not (holds and short)
    return in_season and not good.offer_is_useful and goes_with(good, other, partners)


@says(f"{_LACKS}, and #% of draws [wc]ould")
def _(good, other, holds, partners, lack, chance):
    is_true = _lacks_use(good, other, holds, partners, lack) and chance == good.useful_draws
    return is_true and higher([good.chance_of_use, other.chance_of_use])


def _price(good, other, points):
    """Measure what a buy adds: those points, or if none are said, cards to find a place for."""
    bought = good.cost(good.card) + good.average * good.table.rules.buy_cards
    is_true = good.contract.whole if points is None else points == bought
    return is_true and lower([good.points_gained, other.points_gained])


_ADDS = "buying it adds about # points to your hand"


@says(f"{_LACKS}, and (?:{_ADDS}|in this deal your melds must hold every card you buy)")
def _(good, other, holds, partners, lack, points):
    return _lacks_use(good, other, holds, partners, lack) and _price(good, other, points)


@says(
    f"CARD (would help|could be laid off), but (?:{_ADDS}|your melds must hold "
    f"(?:the penalty card|[23] penalty cards) too)"
    f"(?:, with {SIGN}|, and uses your (last) buy|, while #% of draws help for free)?"
)
def _(good, other, use, points, sign, last, chance):
    is_useful = good.offer_is_useful and (use == "would help") == bool(good.short(good.hand))
    is_last = good.table.rules.buys == good.table.bought[good.seat] + 1
    context = is_a_sign(good, sign) and (is_last or not last)
    counted = chance is None or chance == good.useful_draws
    return is_useful and context and counted and _price(good, other, points)
