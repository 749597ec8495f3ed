"""What dealing has in common between games: the cut for deal, the dealer, and a whole pack."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from kcorner.core.cards import JOKER, Card, words
from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.game import Line, Standing
from kcorner.core.text import count, listing, says
from kcorner.core.values import check_length, read_card, read_seat

Cuts = tuple[tuple[int, Card], ...]
"""Each card cut for the first deal, with its seat, in the order cut."""


def left_of(seat: int, seats: Sequence[int]) -> int:
    """The next of `seats`, which are in order, going clockwise from `seat`."""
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
    """The deal passes left; the first goes to the `best` rank cut. Jokers and ties cut again."""
    if standing.last_dealer is not None:
        return left_of(standing.last_dealer, seats), ()
    naturals = [card for card in pack if card != JOKER]
    cuts: list[tuple[int, Card]] = []
    while len(seats) > 1:
        cut = list(zip(seats, rng.sample(naturals, len(seats)), strict=True))
        cuts += cut
        rank = best(card.rank for _, card in cut)
        seats = [seat for seat, card in cut if card.rank == rank]
    return seats[0], tuple(cuts)


def check_dealer(dealer: int, cuts: Cuts, standing: Standing, seats: Sequence[int]) -> None:
    for seat in (dealer, *(seat for seat, _ in cuts)):
        if seat not in seats:
            raise Illegal(f"seat {seat + 1} is not in this hand, so can't cut or deal")
    if standing.last_dealer is not None and dealer != (due := left_of(standing.last_dealer, seats)):
        raise Illegal(f"the deal passes left to seat {due + 1}, not to seat {dealer + 1}")


def check_hands(hands: Sequence[Sequence[Card]], sizes: Sequence[int]) -> None:
    if len(hands) != len(sizes):
        raise Illegal(f"deal has {count(len(hands), 'hand')} for {len(sizes)} players")
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True), 1):
        if len(hand) != size:
            raise Illegal(f"seat {seat} is dealt {count(len(hand), 'card')}, and needs {size}")


def check_pack(found: Sequence[Card], pack: Sequence[Card]) -> None:
    """A deal must be the whole pack. The message never says where a card is, which is secret."""
    if sorted(found) == sorted(pack):
        return
    have = Counter(found)
    want = Counter(pack)
    faults = []
    for card in list(have - want)[:3]:
        times = "twice" if have[card] == 2 else count(have[card], "time")
        fault = f"is dealt {times}" if want[card] else "is not in this game's pack"
        faults.append(f"{card.code} {fault}")
    clauses = [listing(faults)] if faults else []
    if missing := [card.code for card in want - have]:
        named = missing if len(missing) <= 6 else [*missing[:5], f"{len(missing) - 5} more"]
        clauses.append(f"{listing(named)} {'is' if len(missing) == 1 else 'are'} missing")
    raise Illegal(" but ".join(clauses))


def write_cuts(cuts: Cuts) -> dict[str, str]:
    text = ", ".join(f"p{seat + 1} {card.code}" for seat, card in cuts)
    return {"cut_for_deal": text} if cuts else {}


def read_cuts(table: Mapping[str, object]) -> Cuts:
    given = table.get("cut_for_deal", "")
    parts = None
    if isinstance(given, str):
        check_length(given, "cut_for_deal")
        parts = words(given)
    if parts is None or len(parts) % 2:
        raise Unreadable('cut_for_deal must be seats with their cards, such as "p1 QH, p2 4S"')
    return tuple(zip(map(read_seat, parts[::2]), map(read_card, parts[1::2]), strict=True))


def narrate_deal(dealer: int, cuts: Cuts, names: Sequence[str]) -> list[Line]:
    lines = [Line(seat, f"{says(names[seat], 'cut')} {card}.") for seat, card in cuts]
    return [*lines, Line(dealer, f"{says(names[dealer], 'deal')}.")]
