"""Reasons that compare two discards."""

from collections import Counter
from itertools import combinations

from kcorner.bots.liverpool.expert.from_view import FACE
from kcorner.games.liverpool.model import wilds_in
from tests.bots.liverpool.advised import in_one_run
from tests.bots.liverpool.wordings.measures import (
    SIGN,
    goes_with,
    held_either_way,
    higher,
    is_a_sign,
    lower,
    says,
)


@says("KEPT stands for any card, and CARD only for itself")
def _(*both):
    return higher([len(wilds_in(choice.left)) for choice in both])


@says("(?:KEPT goes with your CARDS: without it|without KEPT) you are # cards? short, not #")
def _(good, other, partners, worse, short):
    figures = [choice.short(choice.left) for choice in (good, other)]
    return goes_with(good, other, partners) and lower(figures, (short, worse))


@says("CARD is the only card that can go without setting you back")
def _(good, other):
    now = good.short(good.hand)
    if other.card.wild:  # Nobody would count a joker as a card to spare.
        return good.short(good.left) == now and (1, 0)
    return good.short(good.left) == now and lower([now, other.short(other.left)])


@says(
    "(?:KEPT goes with your CARDS: keep it|keep KEPT) and #% of draws help you, "
    "against #% with CARD"
)
def _(good, other, partners, *said):
    as_near = good.short(good.left) == other.short(other.left) > 0
    figures = [good.useful_draws, other.useful_draws]
    return as_near and goes_with(good, other, partners) and higher(figures, said)


@says("a run has no use for your second CARD, and KEPT is your only one")
def _(good, other):
    is_true = not good.contract.books and other.card not in other.left
    return is_true and higher([choice.card in choice.left for choice in (good, other)])


@says("KEPT goes with your CARDS, and CARD (?:only with CARDS|with nothing else)")
def _(good, other, partners, fewer):
    figures = [
        good.most_partners(card, held_either_way(good, other)) for card in (other.card, good.card)
    ]
    named = goes_with(good, other, partners) and goes_with(other, good, fewer)
    return named and higher(figures, (len(partners), len(fewer or ())))


@says("#% of draws would go with KEPT, and only #% with CARD")
def _(good, other, *said):
    rest = held_either_way(good, other)

    def chance(card):
        def joins(new):
            in_a_book = new.rank == card.rank and good.contract.books
            is_new = card not in rest and new not in rest and not new.wild
            return in_a_book or (is_new and good.could_meld(card, new, places=3))

        return good.share(filter(joins, good.unseen))

    return higher([chance(other.card), chance(good.card)], said)


@says(f"(?:with {SIGN}, shed points: )?CARD (?:sheds|costs) #(?: points)?, and KEPT only #")
def _(good, other, sign, *said):
    return is_a_sign(good, sign) and higher([good.cost(good.card), good.cost(other.card)], said)


@says("KEPT can go on meld #( once you are down)?, and CARD fits no meld")
def _(good, other, number, later):
    is_true = good.fits(other.card, number) and bool(later) != good.down
    return is_true and higher([good.fits(other.card), other.fits(good.card)])


@says("KEPT can go on meld # after CARDS, and CARD is further from any meld")
def _(good, other, number, between):
    rest = held_either_way(good, other)
    lacking = sum(card not in rest for card in between)
    is_a_way = (number, between) in good.ways_to_a_run(other.card)
    return is_a_way and lower([lacking, other.distance(good.card, rest)])


@says("KEPT can go on your own CARDS later, and CARD can't")
def _(good, other, meld):
    rest = held_either_way(good, other)
    sizes = {*good.contract.books, *good.contract.runs}

    def lengthens(card, cards):
        if len({each.rank for each in (card, *cards)}) == 1:
            return len(cards) in good.contract.books
        is_a_run = len(cards) in good.contract.runs and in_one_run(cards, len(cards))
        return is_a_run and in_one_run([card, *cards], len(cards) + 1)

    def has_a_meld(card):
        alike = [each for each in rest if each.rank == card.rank or each.suit == card.suit]
        return any(lengthens(card, cards) for n in sizes for cards in combinations(alike, n))

    is_true = Counter(meld) <= Counter(rest) and lengthens(other.card, meld)
    return is_true and higher([has_a_meld(other.card), has_a_meld(good.card)])


LATER_FIT = r"KEPT \(#%\) is likelier than CARD \(#%\) to fit a meld that a rival is building"


@says(LATER_FIT)
def _(good, other, *said):
    guesses = [round(100 * good.beliefs.will_fit[FACE[each.card]]) for each in (other, good)]
    return not good.contract.whole and higher(guesses, said)


@says("WHO could (lay off|call) KEPT(?:, but not| and go (out), but can't (?:lay off|call)) CARD")
def _(good, other, seat, how, out):
    may = seat == other.taker if how == "lay off" else other.table.rules.calls
    is_true = may and other.could_table(seat) and (not out or len(other.state.hands[seat]) == 1)
    return is_true and lower([good.feeds, other.feeds])


WANTED = (
    "(?:having (picked up|discarded) CARDS, )?"
    r"WHO is likelier to want KEPT \(#%\) than CARD \(#%\)"
)


@says(WANTED)
def _(good, other, clue, cards, seat, more, less_likely):
    limit = good.table.rules.buys
    may_buy = good.state.stock and (limit is None or good.table.bought[seat] < limit)
    reaches = seat not in good.table.owners and (seat == good.taker or may_buy)
    if clue:
        like = other.card if clue == "picked up" else good.card
        seen = good.picked_up(seat) if clue == "picked up" else Counter(good.discarded(seat))
        alike = all(card == like or good.could_meld(like, card, places=3) for card in cards)
        if not (alike and Counter(cards) <= seen):
            return False
    guess = good.beliefs.rivals[good.table.seats_after(good.seat).index(seat)]
    guesses = [round(100 * guess.wants[FACE[choice.card]]) for choice in (good, other)]
    return reaches and lower(guesses, (less_likely, more))


@says("CARD fits no meld")
def _(good, other):
    """No reason says only this. It is here to show how a claim that is true of both is caught."""
    return not good.fits(good.card) and lower([good.fits(good.card), other.fits(other.card)])
