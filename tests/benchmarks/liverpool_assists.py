"""Whether the assists agree with the coach: python -m tests.benchmarks.liverpool_assists

A bot plays a person's seat in sessions of every preset: `normal` at odd seeds, `expert` at even.
At each choice, the line over the hand, the dull cards, the status line, the cursor and the stop for
a buy are held against the hint and the marks. It fails if any is at odds with them. `--no-hints`
checks the plain assists of a table without hints instead, which shows what the check can catch.
"""

import argparse
import sys
from collections import Counter

from kcorner.core.cards import codes
from kcorner.games import liverpool
from tests.controls.one_voice import Hearing, choices


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1, help="of each preset")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--no-hints", action="store_true")
    args = parser.parse_args()
    faults = Counter[str]()
    for preset in liverpool.PRESETS:
        counts = Counter[str]()
        for seed in range(args.seed, args.seed + args.games):
            for record in choices(preset, seed, "normal" if seed % 2 else "expert"):
                heard = Hearing(record, hints=not args.no_hints)
                counts.update(hints=1, marks=heard.marks, at_odds=bool(heard.at_odds))
                for fault in heard.at_odds:
                    faults[fault] += 1
                    if faults[fault] <= 2:
                        print(f"  {fault}: {codes(heard.view.hand)} | {heard.line}")
                        print(f"    {heard.status} | {', '.join(map(str, heard.plan))}")
        print(
            f"{preset}: {counts['hints']} hints and {counts['marks']} marks; "
            f"{counts['at_odds']} positions have an assist at odds with them",
            flush=True,
        )
    for fault, number in faults.most_common():
        print(f"{number:5} {fault}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
