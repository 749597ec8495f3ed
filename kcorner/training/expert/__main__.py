"""Learn the weights of Liverpool's `expert`: python -m kcorner.training.expert

It starts from random weights, and needs the `train` extra.
"""

import argparse
import json
from collections import deque
from pathlib import Path
from random import Random

from kcorner.ai.liverpool.expert import faces, inference, inputs, plans, position, prospects
from kcorner.ai.liverpool.expert.network import WEIGHTS
from kcorner.training.expert import melding, playing, pupil, rivals, table, watching
from kcorner.training.expert.compiling import compile_modules
from kcorner.training.expert.school import Round, School, varied_settings

TABLES, ROWS_A_ROUND = 4000, 60_000
ROUNDS_KEPT = 100  # About 3 GB.
FIRST_RATE = 1.5e-3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1200, help="of about 300 deals each")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    bot = [faces, position, plans, inference, prospects, inputs]
    compile_modules([*bot, melding, table, rivals, pupil, watching, playing], entry=playing.play)
    rng = Random(1)
    school = School(1, varied_settings(TABLES, rng), ROWS_A_ROUND)
    recent: deque[Round] = deque(maxlen=ROUNDS_KEPT)
    for number in range(1, given.rounds + 1):
        rate = FIRST_RATE * (1 - (number - 1) / given.rounds)
        recent.append(school.play(rate=4 * rate, warmth=0.8 + 12 / (10 + number)))
        error = school.fit(recent[-1], rate)
        school.fit(rng.choice(recent), rate)
        if number % 50 == 0:
            print(f"round {number}: the critic is out by {error**0.5:.1f} points", flush=True)
    given.output.write_text(json.dumps(school.trained()._asdict(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
