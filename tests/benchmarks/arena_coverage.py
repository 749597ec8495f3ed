"""How often the intervals of a 200-hand arena run hold the truth, taken as the mean of all runs."""

from kcorner.arena.contest import Contest
from kcorner.arena.running import Arena

RUNS = 100
HANDS = 200
TABLES = {
    "chips": ("hoarder", "greedy", "greedy", "greedy"),
    "knockout": ("easy", "greedy", "greedy"),
}


def first_bot(preset, seed):
    arena = Arena(Contest("kings", {"preset": preset}, (TABLES[preset],), HANDS, seed))
    arena.run()
    return arena.report().bots[0]


def main():
    for preset in TABLES:
        rows = [first_bot(preset, seed) for seed in range(1000, 1000 + RUNS)]
        for figure in ("score", "wins", "session_wins"):
            estimates = [getattr(row, figure) for row in rows]
            truth = sum(estimate.mean for estimate in estimates) / RUNS
            held = sum(estimate.low <= truth <= estimate.high for estimate in estimates)
            print(f"{preset} {figure}: {held} of {RUNS} hold {truth:.3f}", flush=True)


if __name__ == "__main__":
    main()
