"""Train the networks of Liverpool's `expert` and `hard`: python -m kcorner.training.expert

It starts from random weights, and needs the `train` extra.
"""

import argparse
import json
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from random import Random

from kcorner.bots.liverpool.expert.weights import WEIGHTS
from kcorner.training.expert.compiling import compile_self_play
from kcorner.training.expert.rounds import Round, play_round, varied_settings
from kcorner.training.expert.samples import Decisions
from kcorner.training.expert.trainer import Trainer

SETTINGS = 4000  # How many sets of rules the deals are drawn from.
ROWS_PER_ROUND = 60_000
ROUNDS_KEPT = 100  # To be fitted again. They take about 4 GB.
PLAYING_THREADS = 2
ROUNDS_BETWEEN_SAVES = 50
# The learning rates start at these, and fall to zero by the last round.
VALUER_RATE = 1.2e-3
READER_RATE = 3e-3


def play_rounds(trainer: Trainer, rounds: int, rng: Random) -> Iterator[Round]:
    """Yield each round, while threads play the next ones with the trainer's latest weights."""
    settings = varied_settings(SETTINGS, rng)
    playing: deque[Future[Round]] = deque()
    with ThreadPoolExecutor(PLAYING_THREADS) as threads:
        for number in range(1, rounds + 1):
            policy = trainer.policy(temperature=0.8 + 12 / (10 + number))
            seed = rng.getrandbits(31)
            playing.append(threads.submit(play_round, settings, policy, ROWS_PER_ROUND, seed))
            if len(playing) > PLAYING_THREADS:
                yield playing.popleft().result()
        for future in playing:
            yield future.result()


def train(rounds: int, path: Path) -> None:
    """Play and fit that many rounds, writing the weights to the file from time to time."""
    rng = Random(1)
    trainer = Trainer(seed=1)
    recent: deque[Decisions] = deque(maxlen=ROUNDS_KEPT)
    for number, (decisions, hands) in enumerate(play_rounds(trainer, rounds, rng), 1):
        recent.append(decisions)
        share_left = 1 - (number - 1) / rounds
        reader_error = trainer.fit_reader(hands, READER_RATE * share_left**2) ** 0.5
        critic_error = trainer.fit_valuer(decisions, VALUER_RATE * share_left) ** 0.5
        trainer.fit_valuer(rng.choice(recent), VALUER_RATE * share_left)
        if number % ROUNDS_BETWEEN_SAVES == 0 or number == rounds:
            errors = f"the reader is out by {reader_error:.3f}, the critic by {critic_error:.1f}"
            print(f"round {number}: {errors}", flush=True)
            path.write_text(json.dumps(trainer.stored_weights(), separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3000, help="of about 250 deals each")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="written every 50 rounds")
    arguments = parser.parse_args()
    compile_self_play()
    train(arguments.rounds, arguments.output)


if __name__ == "__main__":
    main()
