"""`kcorner review --session`: the coach's verdict on all of a session's finished hands."""

from kcorner.cli.common import print_json
from kcorner.cli.progress import progress_bar
from kcorner.coach import Mark, in_words
from kcorner.coach.obvious import Find
from kcorner.coach.store import Reviews
from kcorner.coach.verdict import (
    COSTLIEST,
    SessionVerdict,
    own_steps,
    rivals_steps,
    seats_to_judge,
    verdict_on,
)
from kcorner.coach.verdict_words import amount, grounds, headline, luck_and_play, place_of
from kcorner.core.record import Record
from kcorner.core.text import count


def mark_json(mark: Mark) -> dict[str, object]:
    return {
        "at": mark.at,
        "seat": mark.seat + 1,
        "played": list(map(str, mark.played)),
        "better": list(map(str, mark.better)),
        "cost": round(mark.cost, 2),
        "reason": mark.reason,
        "kind": mark.kind,
    }


def print_mark(record: Record, mark: Mark, title: str) -> None:
    print(f"\n{title}: cost about {amount(record, mark.cost)}")
    print(f"  Played: {in_words(record.game, mark.played)}.")
    print(f"  Better: {in_words(record.game, mark.better)}.")
    print(f"  Why:    {mark.reason}.")


def _find_json(record: Record, index: int, find: Find) -> dict[str, object]:
    return {
        "hand": record.hands[index].number,
        "at": find.at,
        "played": list(map(str, find.played)),
        "obvious": list(map(str, find.obvious)),
        "gain": round(find.gain, 2),
    }


def _as_json(record: Record, verdict: SessionVerdict) -> dict[str, object]:
    split = verdict.split
    return {
        "seat": verdict.seat + 1,
        "played_like": verdict.played_like,
        "hands": verdict.hands,
        "decisions": verdict.decisions,
        "cost_per_hand": round(verdict.cost_per_hand, 2),
        "obvious_cost_per_hand": round(verdict.obvious_cost_per_hand, 2),
        "result": round(split.result, 2) if split else None,
        "play": round(split.play, 2) if split else None,
        "luck": round(split.luck, 2) if split else None,
        "best": _find_json(record, *verdict.best) if verdict.best else None,
        "marks": [
            {"hand": record.hands[index].number, **mark_json(mark)}
            for index, mark in verdict.costliest
        ],
    }


def _print_verdict(record: Record, verdict: SessionVerdict) -> None:
    print(f"{headline(record, verdict)}.")
    print(grounds(record, verdict))
    if verdict.split:
        print(luck_and_play(record, verdict, verdict.split))
    if verdict.best:
        index, find = verdict.best
        gain = amount(record, find.gain)
        print(f"\nBest, {place_of(record, index, find.at)}: gained about {gain}")
        print(f"  Played:  {in_words(record.game, find.played)}.")
        print(f"  Obvious: {in_words(record.game, find.obvious)}.")
    for index, mark in verdict.costliest[:COSTLIEST]:
        print_mark(record, mark, f"Costly, {place_of(record, index, mark.at)}")


def print_verdicts(record: Record, seat_number: int | None, as_json: bool) -> None:
    """Print the verdict on the seat with that number, or else on each person, or else on all."""
    seats = (seat_number - 1,) if seat_number else seats_to_judge(record)
    reviews = Reviews(record)
    steps = [*own_steps(reviews, seats), *rivals_steps(reviews, seats)]
    with progress_bar("reviews") as progress:
        for done, step in enumerate(steps):
            progress(done, len(steps))
            step(None)
    verdicts = [verdict_on(reviews, seat, most_marks=None) for seat in seats]
    if as_json:
        print_json({"verdicts": [_as_json(record, verdict) for verdict in verdicts]})
        return
    hands = count(len(record.finished_hands), record.game.HAND)
    print(f"{record.game.TITLE}, {record.rules.preset}: {hands}.")
    for verdict in verdicts:
        print()
        _print_verdict(record, verdict)
