"""Reads a Liverpool reason, and checks each of its claims against the position.

It shares nothing with the code that writes reasons. It asks only the rules, and the finder, which
is itself held to brute force. A clause that it can't read counts as false.
"""

import re
from collections import Counter
from functools import reduce
from itertools import pairwise

from kcorner.core.cards import JOKER, find_card
from kcorner.games import liverpool
from kcorner.games.liverpool.layoffs import most_laid
from kcorner.games.liverpool.legality import extra_melds_in
from tests.bots.liverpool.advised import Position, in_one_run, less

_CARD = r"(?:(?:10|[2-9AJQK])[♠♥♣♦]|Jk)"
_BLANKS = {
    "CARDS": rf"({_CARD}(?: {_CARD})*)",
    "CARD": f"({_CARD})",
    "WHO": r"(the next player|the player before you|the player after next|the player in seat \d)",
    "#": r"(\d+)",
}
_CLAIMS = []


def claim(wording):
    """Register a check of that wording. CARD, CARDS, WHO and # stand for its arguments."""
    pattern = re.compile(re.sub("CARDS|CARD|WHO|#", lambda blank: _BLANKS[blank[0]], wording))
    return lambda check: _CLAIMS.append((wording, pattern, check))


# Any move


@claim("cutting exactly # cards takes # off your score")
def _(position, depth, bonus):
    return (depth, bonus) == (
        position.table.seats * position.contract.cards + 1,
        position.table.rules.cut_bonus,
    )


@claim("that empties your hand")
def _(position):
    return not reduce(liverpool.apply, position.better, position.start).hands[position.seat]


@claim("a joker stands for any card")
def _(position):
    return position.favours(JOKER)


@claim("CARD goes with your CARDS")
def _(position, card, mates):
    others = less(position.hand, card, position.card) if position.discarding else position.hand
    return (
        position.favours(card)
        and Counter(mates) <= Counter(others)
        and position.could_meld(card, *mates)
    )


@claim("CARD can go on meld #( once you are down)?")
def _(position, card, number, later):
    only_it = position.wanting or not position.fits(position.card)
    return (
        position.favours(card)
        and position.fits(card, number)
        and only_it
        and bool(later) != position.down
    )


@claim("CARD can go on meld # after CARD")
def _(position, card, number, first):
    meld = position.table.melds[number - 1]
    ends = ((meld.high + 1, meld.high + 2), (meld.low - 1, meld.low - 2))
    ranks = [[(place - 1) % 13 + 1 for place in end] for end in ends if 1 <= end[1] <= 14]
    in_suit = card.suit == first.suit == meld.suit
    return position.favours(card) and in_suit and [first.rank, card.rank] in ranks


@claim("CARD fits (no|a) meld")
def _(position, card, some):
    return card == position.card and not position.wanting and position.fits(card) == (some == "a")


# Discards


@claim("(the second )?CARD is spare")
def _(position, second, card):
    same = not position.sets_back(card) and position.helpers(
        less(position.hand, card)
    ) == position.helpers(list(position.hand))
    return (
        position.discarding
        and card == position.card
        and same
        and (not second or position.hand.count(card) == 2)
    )


@claim("you are just as near without CARD")
def _(position, card):
    return (
        position.discarding
        and card == position.card
        and not position.down
        and not position.sets_back(card)
    )


@claim("a card must go")
def _(position):
    return position.discarding


@claim("CARD gives up part of the contract(?: to shed # points?)?")
def _(position, card, points):
    return card == position.card and position.gives_up() and points in (None, position.cost(card))


@claim("no card is spare, so any discard sets you back")
def _(position):
    return all(map(position.sets_back, set(position.hand) - {JOKER}))


@claim("(?:it|CARD) sheds # points?(?:, and CARD only #)?")
def _(position, card, points, kept, fewer):
    cheaper = kept is None or (position.keeps(kept) and position.cost(kept) == fewer < points)
    return (
        position.discarding
        and card in (None, position.card)
        and position.cost(position.card) == points
        and cheaper
    )


@claim("without CARD you are # cards? short, not #")
def _(position, kept, worse, short):
    found = (
        position.short(less(position.hand, kept)),
        position.short(less(position.hand, position.card)),
    )
    return position.keeps(kept) and found == (worse, short) and worse > short


@claim("with CARD kept, # unseen cards? would help, against #")
def _(position, kept, outs, fewer):
    left = less(position.hand, position.card)
    instead = less(position.hand, kept)
    counted = (position.outs(left), position.outs(instead)) == (outs, fewer)
    return (
        position.keeps(kept)
        and position.short(left) == position.short(instead)
        and counted
        and outs > fewer
    )


@claim("CARD is the only card that can go without setting you back")
def _(position, card):
    harmless = [held for held in set(position.hand) - {JOKER} if not position.sets_back(held)]
    return position.discarding and harmless == [card] == [position.card]


@claim("the stock is down to #")
def _(position, left):
    return (
        len(position.state.stock) == left and position.table.remade == position.table.rules.remakes
    )


@claim("a rival holds only #")
def _(position, held):
    return held in [
        len(position.state.hands[seat]) for seat in position.table.owners if seat != position.seat
    ]


@claim("CARD goes with your CARDS, and CARD (?:only with CARDS|with nothing)")
def _(position, kept, mates, gone, fewer):
    left = less(position.hand, gone)
    fewer = fewer or []
    rank = [card for card in left if card.rank == gone.rank and position.contract.books]
    near = {card for card in left if position.contract.runs and in_one_run([gone, card], 4)}
    sides = [{c for c in near if in_one_run([gone, c, edge], 4) or c == edge} for edge in near]
    beyond = (
        len(rank) > len(fewer)
        or (not fewer and near)
        or any(len(side) > len(fewer) and in_one_run([gone, *side], 4) for side in sides)
    )
    held = Counter(mates) <= Counter(less(left, kept)) and Counter(fewer) <= Counter(left)
    melds = position.could_meld(kept, *mates) and (not fewer or position.could_meld(gone, *fewer))
    return position.keeps(kept) and gone == position.card and held and melds and not beyond


@claim("WHO could (call|lay off) CARD(?:, with # cards? left)?")
def _(position, seat, how, kept, held):
    calling = how == "call"
    may = (
        position.table.rules.calls and position.table.phase == "play"
        if calling
        else seat == position.taker
    )
    fits = position.fits(kept, swaps=not calling) and not position.fits(
        position.card, swaps=not calling
    )
    counted = held in (None, len(position.state.hands[seat]))
    return position.keeps(kept) and may and seat in position.table.owners and fits and counted


def _alike(position, seat, card):
    """Return the cards that a seat picked up which could meld with this one."""
    held = position.picked_up(seat).elements()
    return [other for other in held if position.could_meld(card, other, places=3)]


@claim("WHO may want CARD(?:, having picked up CARDS)?")
def _(position, seat, kept, named):
    limit = position.table.rules.buys
    may_buy = position.state.stock and (limit is None or position.table.bought[seat] < limit)
    reaches = seat not in position.table.owners and (seat == position.taker or may_buy)
    like = _alike(position, seat, kept)
    return position.keeps(kept) and reaches and like and Counter(named or ()) <= Counter(like)


@claim("WHO may table a (book|run) for CARD(?:, having picked up CARDS)?")
def _(position, seat, meld, kept, named):
    alike = _alike(position, seat, kept)
    like = [card for card in alike if (card.rank == kept.rank) == (meld == "book")]
    may = seat not in position.table.owners and not position.contract.whole
    only_it = kept.rank != position.card.rank if meld == "book" else kept != position.card
    return (
        position.keeps(kept) and may and like and only_it and Counter(named or ()) <= Counter(like)
    )


# The discard on offer


@claim(
    "CARD (?:goes with your CARDS, and )?"
    "(?:leaves you # cards? short|(completes the contract)|has a place in your melds)"
)
def _(position, card, mates, short, completes):
    hand = [*position.hand, card]
    grows = position.contract.whole and position.move.kind == "buy"
    goes = not mates or (
        Counter(mates) <= Counter(position.hand) and position.could_meld(card, *mates)
    )
    counted = (
        grows
        if short is None and not completes
        else position.short(hand) == (short or 0) and not grows
    )
    return (
        position.favours(card)
        and goes
        and counted
        and position.short(hand) < position.short(position.hand)
    )


@claim("your hand is too small to go down without # more buys?")
def _(position, buys):
    least = position.contract.size + (
        position.table.rules.must_discard and not position.contract.whole
    )
    return (
        position.move.kind == "buy"
        and 0 <= len(position.hand) + 1 + 2 * buys - least < 2
        and buys > 0
    )


@claim("with CARD, # unseen cards? would help, against #")
def _(position, card, outs, fewer):
    counted = (position.outs([*position.hand, card]), position.outs(list(position.hand))) == (
        outs,
        fewer,
    )
    return position.favours(card) and counted and outs > fewer


@claim("CARD can be tabled with cards that you hold")
def _(position, card):
    hand = (*position.hand, card)
    rules = position.table.rules
    plays = most_laid(position.table.melds, hand, lambda held: 1 + 99 * (held == card), rules.swaps)
    free = position.table._replace(rules=rules._replace(must_discard=False))
    in_a_meld = any(card in meld.cards for meld in extra_melds_in(free, hand))
    return (
        position.favours(card)
        and position.down
        and (in_a_meld or card in [play.card for play in plays])
    )


@claim("(?:CARD|it) costs (only )?#(?: to hold)?, and the average unseen card #")
def _(position, card, cheap, cost, usual):
    dear = position.leaving and card in (None, position.card) and cost > usual
    leads = position.favours(card) and cost < usual if cheap else dear
    return leads and position.cost(position.card) == cost and abs(position.average() - usual) <= 0.5


@claim("CARD (would help|brings the contract no nearer)")
def _(position, card, does):
    nearer = position.short([*position.hand, card]) < position.short(position.hand)
    return card == position.card and not position.discarding and nearer == (does == "would help")


@claim("you hold the contract already")
def _(position):
    return position.short(position.hand) == 0


@claim("# of the # unseen cards would (help|fit)")
def _(position, some, total, do):
    unseen = position.unseen()
    fitting = sum(copies for card, copies in unseen.items() if position.fits(card))
    hand = less(position.hand, position.card) if position.discarding else list(position.hand)
    found = position.outs(hand) if do == "help" else fitting
    return position.move.kind != "take" and (found, unseen.total()) == (some, total)


@claim("# of the # unseen cards cost more than CARD")
def _(position, dearer, total, card):
    costs = [position.cost(other) for other in position.unseen().elements()]
    counted = (sum(cost > position.cost(card) for cost in costs), len(costs)) == (dearer, total)
    return position.favours(card) and counted


@claim("a buy brings a stock card too")
def _(position):
    return position.move.kind == "buy"


@claim("after three idle laps the draw must be from the stock")
def _(position):
    return position.move.kind == "draw" and position.table.idle >= 3 * position.table.seats


@claim("WHO is down, with # cards? left")
def _(position, seat, held):
    return (
        position.move.kind == "pass"
        and seat in position.table.owners
        and len(position.state.hands[seat]) == held
    )


@claim("a buy adds about # points to your hand")
def _(position, points):
    return (
        position.move.kind == "pass"
        and abs(position.cost(position.card) + position.average() - points) <= 0.5
    )


@claim("your melds would have to hold two more cards")
def _(position):
    return position.move.kind == "pass" and position.contract.whole


@claim("a buy is two more cards to get rid of(, and is your last)?")
def _(position, last):
    is_last = position.table.rules.buys == position.table.bought[position.seat] + 1
    return position.move.kind == "pass" and position.table.phase == "buy" and (is_last or not last)


# Tabling


@claim("CARD fits meld #, and calling it earns you a discard")
def _(position, card, number):
    return (
        position.move.kind == "call"
        and card == position.card
        and position.fits(card, number, swaps=False)
    )


def _tabled(position, moves):
    """Return the cards that those moves take out of the hand."""
    hands = (
        state.hands[position.seat]
        for state in (position.start, reduce(liverpool.apply, moves, position.start))
    )
    before, after = map(Counter, hands)
    return before - after


@claim("you hold the contract, and going down sheds # points")
def _(position, points):
    return (
        position.move.kind == "down"
        and position.cost(*_tabled(position, [position.move]).elements()) == points
    )


@claim("(?:tabling|laying off) (?:CARDS|# cards) sheds # points?")
def _(position, named, number, points):
    cards = _tabled(position, position.better[:1])
    if position.played:
        cards = _tabled(position, position.better[:-1]) - _tabled(position, position.played[:-1])
    same = Counter(named) == cards if named else number == cards.total()
    return same and position.cost(*cards.elements()) == points


@claim("that keeps a joker, which stands for any card")
def _(position):
    kept, fewer = (state.hands[position.seat].count(JOKER) for state in position.ends())
    return kept > fewer


@claim("that leaves (?:no card|# cards?) without a meld to go on, against #")
def _(position, left, more):
    def stuck(state):
        hand = state.hands[position.seat]
        table = state.table
        plays = most_laid(table.melds, hand, lambda card: 1, table.rules.swaps)
        return len(hand) - len(plays) + sum(play.swap for play in plays)

    return list(map(stuck, position.ends())) == [left or 0, more] and (left or 0) < more


@claim("that leaves you holding # points?, against #")
def _(position, points, more):
    return [position.cost(*end.hands[position.seat]) for end in position.ends()] == [
        points,
        more,
    ] and points < more


def _arguments(position, wording, match):
    """Return each group of the match as a card, cards, a seat, a number or just its words."""
    kinds = re.findall(r"CARDS|CARD|WHO|#|\((?!\?)", wording)
    readers = {
        "CARDS": lambda text: [find_card(word) for word in text.split()],
        "CARD": find_card,
        "WHO": position.seat_of,
        "#": int,
        "(": str,
    }
    pairs = zip(kinds, match.groups(), strict=True)
    return [None if text is None else readers[kind](text) for kind, text in pairs]


def clauses(reason):
    """Split a reason into its claims, with the card spelt out in "with it" or "without it"."""
    parts = re.split(r"; |, but ", reason)
    return parts[:1] + [
        re.sub(r"^(with|without) it\b", rf"\1 {before.split()[0]}", part)
        for before, part in pairwise(parts)
    ]


def wordings(reason):
    """Return the wording of each claim that a reason makes, with its blanks left open."""
    return [
        wording
        for part in clauses(reason)
        for wording, pattern, _ in _CLAIMS
        if pattern.fullmatch(part)
    ]


def faults(state, better, reason, played=None):
    """Return what is wrong with the reason for a hint or, given the plan `played`, a mark."""
    whole_turn = re.match("that |tabling |laying off |you hold the contract,|.*calling it", reason)
    discarding = better[-1].kind == "discard" and (played or len(better) == 1) and not whole_turn
    position = Position(state, better, played, discarding)
    found = []
    for clause in clauses(reason):
        verdicts = [
            check(position, *_arguments(position, wording, match))
            for wording, pattern, check in _CLAIMS
            if (match := pattern.fullmatch(clause))
        ]
        if not (verdicts and all(verdicts)):
            found.append(f"{'false' if verdicts else 'unknown'}: {clause}")
    if position.gives_up() and "gives up" not in reason:
        found.append("doesn't say that it gives up part of the contract")
    return found
