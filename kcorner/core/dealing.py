"""The parts of dealing that both games share: choosing the dealer, and checking a deal."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from kcorner.core.cards import JOKER, Card, words
from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.game import Line, Standing
from kcorner.core.text import count, listing, with_verb
from kcorner.core.values import check_length, read_card, read_seat

Cuts = tuple[tuple[int, Card], ...]
"""The (seat, card) of each cut for the first deal, in the order cut."""


def left_of(seat: int, seats: Sequence[int]) -> int:
    """Return the next of `seats` clockwise from `seat`. `seats` must be in ascending order."""
    for other in seats:
        if other > seat:
            return other
    return seats[0]


def next_dealer(
    standing: Standing,
    seats: Sequence[int],
    pack: Sequence[Card],
    rng: Random,
    best: Callable[[Iterable[int]], int],
) -> tuple[int, Cuts]:
    """Return (the next dealer, the cards that were cut to choose them).

    After the first hand the deal passes left, and nobody cuts. For the first, everybody cuts a
    card other than a joker, and `best` (`min` or `max`) picks the rank that deals. Ties cut again.
    """
    if standing.last_dealer is not None:
        return left_of(standing.last_dealer, seats), ()
    naturals = [card for card in pack if card != JOKER]
    all_cuts: list[tuple[int, Card]] = []
    while len(seats) > 1:
        cuts = list(zip(seats, rng.sample(naturals, len(seats)), strict=True))
        all_cuts += cuts
        best_rank = best(card.rank for _, card in cuts)
        seats = [seat for seat, card in cuts if card.rank == best_rank]
    return seats[0], tuple(all_cuts)


def check_dealer(dealer: int, cuts: Cuts, standing: Standing, seats: Sequence[int]) -> None:
    """Raise Illegal unless the dealer and cutters are among `seats`, and the deal passed left."""
    cutters = [seat for seat, _ in cuts]
    for seat in (dealer, *cutters):
        if seat not in seats:
            raise Illegal(f"seat {seat + 1} is not in this hand, so can't cut or deal")
    if standing.last_dealer is None:
        return
    expected = left_of(standing.last_dealer, seats)
    if dealer != expected:
        raise Illegal(f"the deal passes left to seat {expected + 1}, not to seat {dealer + 1}")


def check_hands(hands: Sequence[Sequence[Card]], sizes: Sequence[int]) -> None:
    """Raise Illegal unless each seat is dealt the number of cards that `sizes` gives it."""
    if len(hands) != len(sizes):
        raise Illegal(f"deal has {count(len(hands), 'hand')} for {len(sizes)} players")
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True), 1):
        if len(hand) != size:
            raise Illegal(f"seat {seat} is dealt {count(len(hand), 'card')}, and needs {size}")


def check_pack(found: Sequence[Card], pack: Sequence[Card]) -> None:
    """Raise Illegal unless the cards found in a deal are exactly the pack.

    The message names surplus and missing cards, but never says where a card is, which is secret.
    """
    if sorted(found) == sorted(pack):
        return
    dealt = Counter(found)
    expected = Counter(pack)
    clauses = []
    if surplus := list(dealt - expected):
        faults = [_describe_surplus(card, dealt[card], pack) for card in surplus[:3]]
        clauses.append(listing(faults))
    if missing := list(expected - dealt):
        clauses.append(_describe_missing(missing))
    raise Illegal(" but ".join(clauses))


def _describe_surplus(card: Card, copies: int, pack: Sequence[Card]) -> str:
    if card not in pack:
        return f"{card.code} is not in this game's pack"
    times = "twice" if copies == 2 else count(copies, "time")
    return f"{card.code} is dealt {times}"


def _describe_missing(cards: Sequence[Card]) -> str:
    names = [card.code for card in cards]
    if len(names) > 6:
        names = [*names[:5], f"{len(names) - 5} more"]
    verb = "is" if len(cards) == 1 else "are"
    return f"{listing(names)} {verb} missing"


def write_cuts(cuts: Cuts) -> dict[str, str]:
    """Return the `cut_for_deal` entry of a hand's TOML table, or no entry if nobody cut."""
    if not cuts:
        return {}
    return {"cut_for_deal": ", ".join(f"p{seat + 1} {card.code}" for seat, card in cuts)}


def read_cuts(table: Mapping[str, object]) -> Cuts:
    """Parse the optional `cut_for_deal` entry of a hand's TOML table. Raises Unreadable."""
    usage = 'cut_for_deal must be seats with their cards, such as "p1 QH, p2 4S"'
    given = table.get("cut_for_deal", "")
    if not isinstance(given, str):
        raise Unreadable(usage)
    check_length(given, "cut_for_deal")
    parts = words(given)
    if len(parts) % 2:
        raise Unreadable(usage)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return tuple((read_seat(seat), read_card(card)) for seat, card in pairs)


def narrate_deal(dealer: int, cuts: Cuts, names: Sequence[str]) -> list[Line]:
    """Return the first lines of a hand's log: who cut which card, and who deals."""
    lines = [Line(seat, f"{with_verb(names[seat], 'cut')} {card}.") for seat, card in cuts]
    lines.append(Line(dealer, f"{with_verb(names[dealer], 'deal')}."))
    return lines
