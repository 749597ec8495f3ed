"""How often bots pass each rung: python -m tests.benchmarks.ladder [GAME...]

Each set of deals is played with 20 seeds that the search never saw. It exits with status 1 if a
rung's own level passes under three times in five, or the level below over three in ten.
"""

import sys

from kcorner.practice.ladder.rungs import LADDERS
from kcorner.training.ladder.trials import Trials, level_beside, wavering

SEEDS = range(1001, 1021)


def measure(rung, deals):
    """Print how often each player passes these deals, and return whether the promise holds."""
    trials = Trials(rung, deals)
    below = level_beside(rung, -1)
    own = trials.count_passes([rung.level], SEEDS)
    lower = trials.count_passes([below], SEEDS) if below else 0
    mixed = trials.count_passes(wavering(rung), SEEDS)
    holds = own >= 0.6 * len(SEEDS) and lower <= 0.3 * len(SEEDS)
    print(
        f"{rung.game} rung {rung.number:2} deals {deals:7}: {rung.level:6} {own:2}, "
        f"below {lower if below else '-':>2}, wavering {mixed:2} of {len(SEEDS)}",
        "" if holds else "MISSED",
        flush=True,
    )
    return holds


def main(games):
    rungs = [rung for game in games or LADDERS for rung in LADDERS[game]]
    held = [measure(rung, deals) for rung in rungs for deals in rung.sets_of_deals]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
