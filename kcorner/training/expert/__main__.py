"""Learn the weights of Liverpool's `expert`: python -m kcorner.training.expert

It starts from random weights, and needs the `train` extra.
"""

import argparse
import json
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from random import Random

from kcorner.bots.liverpool.expert import (
    clues,
    faces,
    inference,
    inputs,
    plans,
    position,
    prospects,
)
from kcorner.bots.liverpool.expert.network import WEIGHTS
from kcorner.training.expert import actor, luck, melding, playing, rivals, table, watching
from kcorner.training.expert.compiling import compile_modules
from kcorner.training.expert.rounds import Choices, Lessons, play_round, varied_settings
from kcorner.training.expert.trainer import Trainer

TABLES = 4000
ROWS_A_ROUND = 60_000
ROUNDS_KEPT = 100  # About 4 GB.
ROUNDS_AT_ONCE = 2  # Each on a thread, while the round before them is fitted.
FIRST_RATE = 1.2e-3
READER_RATE = 3e-3


def compile_the_table() -> None:
    bot = [faces, position, plans, clues, inference, prospects, inputs]
    school = [melding, table, rivals, actor, luck, watching, playing]
    compile_modules([*bot, *school], entry=playing.play)


def save(school: Trainer, path: Path) -> None:
    reader, valuer = school.trained()
    stored = {"reader": reader._asdict(), "valuer": valuer._asdict()}
    path.write_text(json.dumps(stored, separators=(",", ":")) + "\n")


def train(rounds: int, path: Path) -> None:
    rng = Random(1)
    school = Trainer(1)
    settings = varied_settings(TABLES, rng)
    recent: deque[Choices] = deque(maxlen=ROUNDS_KEPT)
    coming: deque[Future[tuple[Choices, Lessons]]] = deque()
    with ThreadPoolExecutor(ROUNDS_AT_ONCE) as threads:
        for number in range(1, rounds + 1):
            while len(coming) <= ROUNDS_AT_ONCE:
                mind = school.mind(temperature=0.8 + 12 / (10 + number))
                seed = rng.getrandbits(31)
                coming.append(threads.submit(play_round, settings, mind, ROWS_A_ROUND, seed))
            choices, lessons = coming.popleft().result()
            recent.append(choices)
            left = 1 - (number - 1) / rounds
            misread = school.fit_reader(lessons, READER_RATE * left**2)
            error = school.fit_valuer(choices, FIRST_RATE * left)
            school.fit_valuer(rng.choice(recent), FIRST_RATE * left)
            if number % 50 == 0 or number == rounds:
                errors = f"the reader is out by {misread**0.5:.3f}, the critic by {error**0.5:.1f}"
                print(f"round {number}: {errors}", flush=True)
                save(school, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3000, help="of about 250 deals each")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="written every 50 rounds")
    given = parser.parse_args()
    compile_the_table()
    train(given.rounds, given.output)


if __name__ == "__main__":
    main()
