"""Sessions of bots, played and reviewed. They are slow to make, so each is kept in a file."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from kcorner.coach import review
from kcorner.coach.obvious import Decision, compare
from kcorner.core.game import Game
from kcorner.core.record import Record, bot
from kcorner.live.session import Session
from kcorner.practice.schedule import LEVELS


class Table(NamedTuple):
    """A session to play. The seats in `judged` are reviewed."""

    seed: int
    preset: str
    levels: list[str]
    judged: list[int]


class Sample(NamedTuple):
    """A table's session: each hand's scores, and each judged seat's decisions in each hand."""

    table: Table
    scores: list[list[int]]
    decisions: list[list[list[Decision]]]


def mixed_table(seed: int, preset: str, seats: int, judge_all: bool) -> Table:
    """Return a table of random levels. In one seat, which is judged, the seeds take turns."""
    rng = Random(f"table {seed}")
    levels = [rng.choice(LEVELS) for _ in range(seats)]
    seat = rng.randrange(seats)
    levels[seat] = LEVELS[seed % len(LEVELS)]
    return Table(seed, preset, levels, list(range(seats)) if judge_all else [seat])


def play(game: Game, table: Table) -> Record:
    """Play the table's whole session."""
    players = [bot(level, seat) for seat, level in enumerate(table.levels)]
    session = Session(Record.new(game, {"preset": table.preset}, players), seed=table.seed)
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            session.submit(seat, *session.planner(seat)(None))
    return session.record


def _sample(game: Game, table: Table) -> Sample:
    record = play(game, table)
    scores = [list(hand.result.scores) for hand in record.hands if hand.result]
    decisions = []
    for seat in table.judged:
        by_hand = []
        for index in range(len(record.hands)):
            marks = review(record, index, [seat], chart=False).marks
            by_hand.append(compare(record, index, seat, marks).decisions)
        decisions.append(by_hand)
    return Sample(table, scores, decisions)


def _read(line: str) -> Sample:
    table, scores, seats = json.loads(line)
    decisions = [[[Decision(*pair) for pair in hand] for hand in seat] for seat in seats]
    return Sample(Table(*table), scores, decisions)


def samples(game: Game, tables: Iterable[Table], folder: Path) -> Iterator[Sample]:
    """Yield each table's sample, from the folder if it is there, and otherwise adding it."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{game.KEY}.jsonl"
    kept = [_read(line) for line in path.read_text().splitlines()] if path.exists() else []
    for table in tables:
        sample = next((sample for sample in kept if sample.table == table), None)
        if sample is None:
            sample = _sample(game, table)
            with path.open("a") as file:
                print(json.dumps(sample), file=file)
        yield sample
