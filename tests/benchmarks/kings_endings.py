"""The expert and the coach in two-player endings: `python -m tests.benchmarks.kings_endings`.

`--brute-force N` holds the solver to the real rules instead, and `--reach N` counts how many of the
positions in N endings between `hard` bots it solves.
"""

import argparse
import sys
from collections import Counter
from itertools import count, islice
from random import Random

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.endings import ending_of
from kcorner.bots.kings.turn_builder import way_out
from tests.bots.kings.brute_force import (
    any_ending,
    check_against_brute_force,
    check_pruning,
    ending,
    unpruned_solver,
    winner_unpruned,
)
from tests.bots.kings.positions import after, dealt, plan_for, played_out, seen

MOST_CARDS = 20
TURNS_JUDGED = 2


def held(state):
    return sum(map(len, state.hands))


def dry_states(seed, levels):
    """Play a hand, and return its states with no stock and no way out."""
    states = played_out(dealt(seed, 2), levels)[:-1]
    return [state for state in states if not state.stock and not way_out(seen(state))]


def fresh_endings(first_seed):
    """Yield endings, half from play and half set out at random under any rules."""
    for seed in count(first_seed):
        if small := [s for s in dry_states(seed, ["normal", "hoarder"]) if held(s) <= MOST_CARDS]:
            yield small[0]
            yield any_ending(seed, Random(seed).randint(12, MOST_CARDS))


def tally(state, seed):
    """Count faults as `expert` plays both seats and the coach judges other bots' turns."""
    counts = Counter()
    turn = 0
    while state.table.winner is None:
        seat = state.table.turn
        view = seen(state)
        won = winner_unpruned(state) == seat
        then = after(state, plan_for(state, "expert", seed))
        counts["won positions"] += won
        counts["FAULT: expert gave up a win"] += won and winner_unpruned(then) != seat
        levels = ("easy", "greedy", "hoarder") if turn < TURNS_JUDGED else ()
        for played in {plan_for(state, level, seed) for level in levels}:
            verdict = bots.judge(view, played, Thinking(seed))
            blamed = bool(verdict) and verdict.kind in ("gave up a forced win", "missed a way out")
            given_up = won and winner_unpruned(after(state, played)) != seat
            if view.table.rules.scoring != "corners":  # There a corner is worth more than a win.
                blamed = bool(verdict) and "either way" not in verdict.fault
                counts["wins given up by other bots"] += given_up
                counts["FAULT: one was not marked"] += given_up and not blamed
            counts["turns in lost positions"] += not won
            counts["FAULT: a turn was wrongly marked as losing"] += blamed and not won
        state = then
        turn = turn + 1
    return counts


def reach(hands):
    """Print how many endings of each size the solver gets to the bottom of."""
    solved = Counter()
    tried = Counter()
    for seed in range(hands):
        positions = {held(s): s for s in dry_states(seed, ["hard", "hard"])}
        for cards, state in positions.items():
            band = max(MOST_CARDS, -(-cards // 5) * 5)
            tried[band] += 1
            solved[band] += ending_of(seen(state), Thinking(0)).won is not None
    for band in sorted(tried):
        print(f"Up to {band} cards: {solved[band]} of {tried[band]} solved")


def main():
    parser = argparse.ArgumentParser()
    for flag, default in (
        ("--endings", 200),
        ("--seed", 9000),
        ("--brute-force", 0),
        ("--reach", 0),
    ):
        parser.add_argument(flag, type=int, default=default)
    args = parser.parse_args()
    if args.reach:
        return reach(args.reach)
    if args.brute_force:
        seeds = range(args.seed, args.seed + args.brute_force)
        checked = sum(check_against_brute_force(any_ending(s, 8 + s % 4), s) for s in seeds)
        print(f"{checked} positions agree with brute force.")
        checked = sum(check_pruning(ending(s, 14 + s % 5), s) for s in seeds)
        return print(f"{checked} bigger ones agree with a search that leaves no turn out.")
    counts = Counter()
    for seed, state in enumerate(islice(fresh_endings(args.seed), args.endings)):
        counts.update(tally(state, seed))
        unpruned_solver.cache_clear()
    for what, number in counts.items():
        print(f"{number:6}  {what}")
    return any(number for what, number in counts.items() if what.startswith("FAULT"))


if __name__ == "__main__":
    sys.exit(main())
