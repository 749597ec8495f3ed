"""`kcorner review`: have the coach go over a finished hand, or a whole session."""

import argparse
from collections.abc import Callable, Sequence

from kcorner.cli.common import UsageError, finished_hand, load_played, print_json, print_table
from kcorner.cli.progress import progress_bar
from kcorner.cli.verdict import mark_json, print_mark, print_verdicts
from kcorner.coach import Review, review
from kcorner.coach.store import Reviews
from kcorner.core.record import Hand, Record
from kcorner.core.text import BARS, count, listing
from kcorner.storage.saves import find

_CHART_WIDTH = 40


def _seats(record: Record, hand: Hand, number: int | None) -> tuple[int, ...]:
    """Return the seats to review: the one asked for, or else the people, or else everybody."""
    dealt = record.game.dealt_in(record.rules, hand.standing)
    if number is None:
        return tuple(seat for seat in dealt if seat in record.humans) or dealt
    if number - 1 not in dealt:
        raise UsageError(f"seat {number} was knocked out before {record.game.HAND} {hand.number}")
    return (number - 1,)


def _as_json(hand: Hand, seats: Sequence[int], seed: int, found: Review) -> dict[str, object]:
    return {
        "hand": hand.number,
        "seats": [seat + 1 for seat in seats],
        "seed": seed,
        "marks": [mark_json(mark) for mark in found.marks],
        "chances": [
            {"at": at, "chances": [round(chance, 3) for chance in chances]}
            for at, chances in found.chances
        ],
    }


def _sparkline(chances: Sequence[float]) -> str:
    """Draw chances from 0 to 1 as a line of bars, sampled evenly if there are too many."""
    width = min(len(chances), _CHART_WIDTH)
    bars = []
    for column in range(width):
        index = column * (len(chances) - 1) // max(1, width - 1)
        height = min(int(chances[index] * len(BARS)), len(BARS) - 1)
        bars.append(BARS[height])
    return "".join(bars)


def _print_review(record: Record, hand: Hand, seats: Sequence[int], found: Review) -> None:
    game = record.game
    names = record.names
    marked = count(len(found.marks), "costly play") if found.marks else "no clear mistake"
    number = record.shown_number(hand.number)
    print(f"{game.HAND.title()} {number}, {listing(names[seat] for seat in seats)}: {marked}.")
    for mark in found.marks:
        print_mark(record, mark, f"Move {mark.at + 1}, {names[mark.seat]}")
    print("\nChances of going out first, with every card face up:")
    rows = []
    for seat in game.dealt_in(record.rules, hand.standing):
        own = [chances[seat] for _, chances in found.chances]
        rows.append((names[seat], f"{own[0]:.0%}", _sparkline(own), f"{own[-1]:.0%}"))
    print_table(("Player", "Start", "", "End"), rows, right={1, 3})


def _review(
    record: Record,
    index: int,
    seats: Sequence[int],
    seed: int,
    progress: Callable[[int, int], None],
) -> Review:
    """Return the review from the store, which holds only those of seed 0, or else a new one."""
    if seed:
        return review(record, index, seats, seed, progress)
    found = Reviews(record).judge(index, seats, progress=progress, chart=True)
    return Review(found.marks_of(seats), found.chances)


def run(args: argparse.Namespace) -> int:
    if args.session and (args.hand or args.seed):
        flag = "--hand" if args.hand else "--seed"
        raise UsageError(f"--session gives the verdict on the whole session, so it takes no {flag}")
    path = find(args.file)
    record = load_played(path)
    index = finished_hand(path, record, args.hand)
    if args.seat and args.seat > len(record.players):
        raise UsageError(f"there is no seat {args.seat}; --seat can be 1 to {len(record.players)}")
    if args.session:
        print_verdicts(record, args.seat, args.json)
        return 0
    hand = record.hands[index]
    seed = args.seed or 0
    seats = _seats(record, hand, args.seat)
    with progress_bar("positions") as progress:
        found = _review(record, index, seats, seed, progress)
    if args.json:
        print_json(_as_json(hand, seats, seed, found))
    else:
        _print_review(record, hand, seats, found)
    return 0
