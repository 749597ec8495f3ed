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
    """CARD, CARDS, WHO and # stand for the arguments of the check that follows."""
    pattern = re.compile(re.sub("CARDS|CARD|WHO|#", lambda blank: _BLANKS[blank[0]], wording))
    return lambda check: _CLAIMS.append((wording, pattern, check))


# Any move


@claim("cutting exactly # cards takes # off your score")
def _(at, depth, bonus):
    return (depth, bonus) == (at.table.seats * at.contract.cards + 1, at.table.rules.cut_bonus)


@claim("that empties your hand")
def _(at):
    return not reduce(liverpool.apply, at.better, at.start).hands[at.seat]


@claim("a joker stands for any card")
def _(at):
    return at.favours(JOKER)


@claim("CARD goes with your CARDS")
def _(at, card, mates):
    others = less(at.hand, card, at.card) if at.discarding else at.hand
    return at.favours(card) and Counter(mates) <= Counter(others) and at.could_meld(card, *mates)


@claim("CARD can go on meld #( once you are down)?")
def _(at, card, number, later):
    only_it = at.wanting or not at.fits(at.card)
    return at.favours(card) and at.fits(card, number) and only_it and bool(later) != at.down


@claim("CARD can go on meld # after CARD")
def _(at, card, number, first):
    meld = at.table.melds[number - 1]
    ends = ((meld.high + 1, meld.high + 2), (meld.low - 1, meld.low - 2))
    ranks = [[(place - 1) % 13 + 1 for place in end] for end in ends if 1 <= end[1] <= 14]
    in_suit = card.suit == first.suit == meld.suit
    return at.favours(card) and in_suit and [first.rank, card.rank] in ranks


@claim("CARD fits (no|a) meld")
def _(at, card, some):
    return card == at.card and not at.wanting and at.fits(card) == (some == "a")


# Discards


@claim("(the second )?CARD is spare")
def _(at, second, card):
    same = not at.sets_back(card) and at.helpers(less(at.hand, card)) == at.helpers(list(at.hand))
    return at.discarding and card == at.card and same and (not second or at.hand.count(card) == 2)


@claim("you are just as near without CARD")
def _(at, card):
    return at.discarding and card == at.card and not at.down and not at.sets_back(card)


@claim("a card must go")
def _(at):
    return at.discarding


@claim("CARD gives up part of the contract(?: to shed # points?)?")
def _(at, card, points):
    return card == at.card and at.gives_up() and points in (None, at.cost(card))


@claim("no card is spare, so any discard sets you back")
def _(at):
    return all(map(at.sets_back, set(at.hand) - {JOKER}))


@claim("(?:it|CARD) sheds # points?(?:, and CARD only #)?")
def _(at, card, points, kept, fewer):
    cheaper = kept is None or (at.keeps(kept) and at.cost(kept) == fewer < points)
    return at.discarding and card in (None, at.card) and at.cost(at.card) == points and cheaper


@claim("without CARD you are # cards? short, not #")
def _(at, kept, worse, short):
    found = (at.short(less(at.hand, kept)), at.short(less(at.hand, at.card)))
    return at.keeps(kept) and found == (worse, short) and worse > short


@claim("with CARD kept, # unseen cards? would help, against #")
def _(at, kept, outs, fewer):
    left, instead = less(at.hand, at.card), less(at.hand, kept)
    counted = (at.outs(left), at.outs(instead)) == (outs, fewer)
    return at.keeps(kept) and at.short(left) == at.short(instead) and counted and outs > fewer


@claim("CARD is the only card that can go without setting you back")
def _(at, card):
    harmless = [held for held in set(at.hand) - {JOKER} if not at.sets_back(held)]
    return at.discarding and harmless == [card] == [at.card]


@claim("the stock is down to #")
def _(at, left):
    return len(at.state.stock) == left and at.table.remade == at.table.rules.remakes


@claim("a rival holds only #")
def _(at, held):
    return held in [len(at.state.hands[seat]) for seat in at.table.owners if seat != at.seat]


@claim("CARD goes with your CARDS, and CARD (?:only with CARDS|with nothing)")
def _(at, kept, mates, gone, fewer):
    left, fewer = less(at.hand, gone), fewer or []
    rank = [card for card in left if card.rank == gone.rank and at.contract.books]
    near = {card for card in left if at.contract.runs and in_one_run([gone, card], 4)}
    sides = [{c for c in near if in_one_run([gone, c, edge], 4) or c == edge} for edge in near]
    beyond = (
        len(rank) > len(fewer)
        or (not fewer and near)
        or any(len(side) > len(fewer) and in_one_run([gone, *side], 4) for side in sides)
    )
    held = Counter(mates) <= Counter(less(left, kept)) and Counter(fewer) <= Counter(left)
    melds = at.could_meld(kept, *mates) and (not fewer or at.could_meld(gone, *fewer))
    return at.keeps(kept) and gone == at.card and held and melds and not beyond


@claim("WHO could (call|lay off) CARD(?:, with # cards? left)?")
def _(at, seat, how, kept, held):
    calling = how == "call"
    may = at.table.rules.calls and at.table.phase == "play" if calling else seat == at.taker
    fits = at.fits(kept, swaps=not calling) and not at.fits(at.card, swaps=not calling)
    counted = held in (None, len(at.state.hands[seat]))
    return at.keeps(kept) and may and seat in at.table.owners and fits and counted


def _alike(at, seat, card):
    held = at.picked_up(seat).elements()
    return [other for other in held if at.could_meld(card, other, places=3)]


@claim("WHO may want CARD(?:, having picked up CARDS)?")
def _(at, seat, kept, named):
    limit = at.table.rules.buys
    may_buy = at.state.stock and (limit is None or at.table.bought[seat] < limit)
    reaches = seat not in at.table.owners and (seat == at.taker or may_buy)
    like = _alike(at, seat, kept)
    return at.keeps(kept) and reaches and like and Counter(named or ()) <= Counter(like)


@claim("WHO may table a (book|run) for CARD(?:, having picked up CARDS)?")
def _(at, seat, meld, kept, named):
    alike = _alike(at, seat, kept)
    like = [card for card in alike if (card.rank == kept.rank) == (meld == "book")]
    may = seat not in at.table.owners and not at.contract.whole
    only_it = kept.rank != at.card.rank if meld == "book" else kept != at.card
    return at.keeps(kept) and may and like and only_it and Counter(named or ()) <= Counter(like)


# The discard on offer


@claim(
    "CARD (?:goes with your CARDS, and )?"
    "(?:leaves you # cards? short|(completes the contract)|has a place in your melds)"
)
def _(at, card, mates, short, completes):
    hand, grows = [*at.hand, card], at.contract.whole and at.move.kind == "buy"
    goes = not mates or (Counter(mates) <= Counter(at.hand) and at.could_meld(card, *mates))
    counted = (
        grows if short is None and not completes else at.short(hand) == (short or 0) and not grows
    )
    return at.favours(card) and goes and counted and at.short(hand) < at.short(at.hand)


@claim("your hand is too small to go down without # more buys?")
def _(at, buys):
    least = at.contract.size + (at.table.rules.must_discard and not at.contract.whole)
    return at.move.kind == "buy" and 0 <= len(at.hand) + 1 + 2 * buys - least < 2 and buys > 0


@claim("with CARD, # unseen cards? would help, against #")
def _(at, card, outs, fewer):
    counted = (at.outs([*at.hand, card]), at.outs(list(at.hand))) == (outs, fewer)
    return at.favours(card) and counted and outs > fewer


@claim("CARD can be tabled with cards that you hold")
def _(at, card):
    hand, rules = (*at.hand, card), at.table.rules
    plays = most_laid(at.table.melds, hand, lambda held: 1 + 99 * (held == card), rules.swaps)
    free = at.table._replace(rules=rules._replace(must_discard=False))
    in_a_meld = any(card in meld.cards for meld in extra_melds_in(free, hand))
    return at.favours(card) and at.down and (in_a_meld or card in [play.card for play in plays])


@claim("(?:CARD|it) costs (only )?#(?: to hold)?, and the average unseen card #")
def _(at, card, cheap, cost, usual):
    dear = at.leaving and card in (None, at.card) and cost > usual
    leads = at.favours(card) and cost < usual if cheap else dear
    return leads and at.cost(at.card) == cost and abs(at.average() - usual) <= 0.5


@claim("CARD (would help|brings the contract no nearer)")
def _(at, card, does):
    nearer = at.short([*at.hand, card]) < at.short(at.hand)
    return card == at.card and not at.discarding and nearer == (does == "would help")


@claim("you hold the contract already")
def _(at):
    return at.short(at.hand) == 0


@claim("# of the # unseen cards would (help|fit)")
def _(at, some, total, do):
    unseen = at.unseen()
    fitting = sum(copies for card, copies in unseen.items() if at.fits(card))
    hand = less(at.hand, at.card) if at.discarding else list(at.hand)
    found = at.outs(hand) if do == "help" else fitting
    return at.move.kind != "take" and (found, unseen.total()) == (some, total)


@claim("# of the # unseen cards cost more than CARD")
def _(at, dearer, total, card):
    costs = [at.cost(other) for other in at.unseen().elements()]
    counted = (sum(cost > at.cost(card) for cost in costs), len(costs)) == (dearer, total)
    return at.favours(card) and counted


@claim("a buy brings a stock card too")
def _(at):
    return at.move.kind == "buy"


@claim("after three idle laps the draw must be from the stock")
def _(at):
    return at.move.kind == "draw" and at.table.idle >= 3 * at.table.seats


@claim("WHO is down, with # cards? left")
def _(at, seat, held):
    return at.move.kind == "pass" and seat in at.table.owners and len(at.state.hands[seat]) == held


@claim("a buy adds about # points to your hand")
def _(at, points):
    return at.move.kind == "pass" and abs(at.cost(at.card) + at.average() - points) <= 0.5


@claim("your melds would have to hold two more cards")
def _(at):
    return at.move.kind == "pass" and at.contract.whole


@claim("a buy is two more cards to get rid of(, and is your last)?")
def _(at, last):
    is_last = at.table.rules.buys == at.table.bought[at.seat] + 1
    return at.move.kind == "pass" and at.table.phase == "buy" and (is_last or not last)


# Tabling


@claim("CARD fits meld #, and calling it earns you a discard")
def _(at, card, number):
    return at.move.kind == "call" and card == at.card and at.fits(card, number, swaps=False)


def _tabled(at, moves):
    hands = (state.hands[at.seat] for state in (at.start, reduce(liverpool.apply, moves, at.start)))
    before, after = map(Counter, hands)
    return before - after


@claim("you hold the contract, and going down sheds # points")
def _(at, points):
    return at.move.kind == "down" and at.cost(*_tabled(at, [at.move]).elements()) == points


@claim("(?:tabling|laying off) (?:CARDS|# cards) sheds # points?")
def _(at, named, number, points):
    cards = _tabled(at, at.better[:1])
    if at.played:
        cards = _tabled(at, at.better[:-1]) - _tabled(at, at.played[:-1])
    same = Counter(named) == cards if named else number == cards.total()
    return same and at.cost(*cards.elements()) == points


@claim("that keeps a joker, which stands for any card")
def _(at):
    kept, fewer = (state.hands[at.seat].count(JOKER) for state in at.ends())
    return kept > fewer


@claim("that leaves (?:no card|# cards?) without a meld to go on, against #")
def _(at, left, more):
    def stuck(state):
        hand, table = state.hands[at.seat], state.table
        plays = most_laid(table.melds, hand, lambda card: 1, table.rules.swaps)
        return len(hand) - len(plays) + sum(play.swap for play in plays)

    return list(map(stuck, at.ends())) == [left or 0, more] and (left or 0) < more


@claim("that leaves you holding # points?, against #")
def _(at, points, more):
    return [at.cost(*end.hands[at.seat]) for end in at.ends()] == [points, more] and points < more


def _arguments(at, wording, match):
    """Each group of the match as a card, cards, a seat, a number or just its words."""
    kinds = re.findall(r"CARDS|CARD|WHO|#|\((?!\?)", wording)
    readers = {
        "CARDS": lambda text: [find_card(word) for word in text.split()],
        "CARD": find_card,
        "WHO": at.seat_of,
        "#": int,
        "(": str,
    }
    pairs = zip(kinds, match.groups(), strict=True)
    return [None if text is None else readers[kind](text) for kind, text in pairs]


def clauses(reason):
    """With each "with it" or "without it" spelt out as the card that the clause before it names."""
    parts = re.split(r"; |, but ", reason)
    return parts[:1] + [
        re.sub(r"^(with|without) it\b", rf"\1 {before.split()[0]}", part)
        for before, part in pairwise(parts)
    ]


def wordings(reason):
    """The claims that a reason makes, with their blanks left open."""
    return [
        wording
        for part in clauses(reason)
        for wording, pattern, _ in _CLAIMS
        if pattern.fullmatch(part)
    ]


def faults(state, better, reason, played=None):
    """What is wrong with the reason for a hint or, given the plan `played`, for a mark."""
    whole_turn = re.match("that |tabling |laying off |you hold the contract,|.*calling it", reason)
    discarding = better[-1].kind == "discard" and (played or len(better) == 1) and not whole_turn
    at, found = Position(state, better, played, discarding), []
    for clause in clauses(reason):
        verdicts = [
            check(at, *_arguments(at, wording, match))
            for wording, pattern, check in _CLAIMS
            if (match := pattern.fullmatch(clause))
        ]
        if not (verdicts and all(verdicts)):
            found.append(f"{'false' if verdicts else 'unknown'}: {clause}")
    if at.gives_up() and "gives up" not in reason:
        found.append("doesn't say that it gives up part of the contract")
    return found
