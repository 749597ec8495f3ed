"""Speed and memory of the Kings bots: `python -m tests.benchmarks.kings_bots`.

Times are the process's own CPU time, so other work on the machine matters little.
"""

import resource
import sys
from itertools import count, islice, pairwise
from math import ceil
from random import Random
from statistics import median
from time import process_time

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.turn_builder import way_out
from kcorner.games import kings
from kcorner.games.kings import BOT_LEVELS
from tests.bots.kings.positions import any_state, dealt, played_out, reshuffled, seen


def peak_mib():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def plain_rate(starts, each=40):
    """Return the play-outs a second of the rules engine, taking the first legal move."""
    began = process_time()
    for start in starts:
        for seed in range(each):
            state = reshuffled(start, seed)
            while moves := kings.legal_moves(state):
                state = kings.apply(state, moves[0])
    return len(starts) * each / (process_time() - began)


def search_rate(starts, deals=2560):
    """Return the greedy play-outs a second of the search, with dealing and scoring counted."""
    from kcorner.bots.kings.candidates import Candidates
    from kcorner.bots.kings.opponent_model import read_rivals
    from kcorner.bots.kings.trials import Trial, try_out
    from kcorner.bots.kings.worlds import Worlds

    began = process_time()
    played = 0
    for view in map(seen, starts):
        rivals = {s: rival._replace(odds={"greedy": 1}) for s, rival in read_rivals(view).items()}
        trials = [Trial(option, "greedy") for option in Candidates(view).first(5)]
        try_out(view, trials, Worlds(view, rivals, deals, Thinking(0)), range(deals), 2, int)
        played += len(trials) * deals
    return played / (process_time() - began)


def holding(size, seed, **rules):
    """Return a two-player deal whose leader has drawn up to that many cards."""
    state = dealt(seed, 2, **rules)
    seat = state.table.turn
    drawn = size - 7
    hands = [*state.hands]
    hands[seat] += state.stock[:drawn]
    return state._replace(hands=tuple(hands), stock=state.stock[drawn:])


def without_way_out(states, wanted):
    open_states = (state for state in states if state.table.winner is None)
    return [*islice((state for state in open_states if not way_out(seen(state))), wanted)]


def in_session(levels, hands):
    """Play some hands, and return seat 1's views, each with the hands before it."""
    views = []
    past = ()
    for seed in range(hands):
        *states, end = played_out(dealt(seed, len(levels)), levels)
        views += [seen(state, past) for state in states if state.table.turn == 0]
        past += (kings.open_view(end),)
    return views


def report(label, views, think):
    """Print one row of times for calling `think` on each view."""
    times = []
    gaps = [0.0]
    for seed, view in enumerate(views):
        marks = [process_time()]
        think(view, Thinking(seed, lambda marks=marks: marks.append(process_time())))
        marks.append(process_time())
        times.append(marks[-1] - marks[0])
        gaps += [then - now for now, then in pairwise(marks)]
    p95 = sorted(times)[ceil(0.95 * len(times)) - 1]
    figures = (median(times), p95, max(times), max(gaps))
    print(f"{label:42}{len(times):6}", *(f"{1000 * figure:9.1f}" for figure in figures))


def playing(level):
    return lambda view, thinking: bots.plan(view, level, thinking)


def reviewing(view, thinking):
    bots.judge(view, bots.plan(view, "easy", thinking), thinking)


def main():
    usual = in_session(["normal"] * 4, 24)
    long = Random(0).sample(in_session(["normal", "hoarder", "hoarder", "hoarder"], 6), 40)
    hard_cases = {
        "against three hoarders": long,
        "any rules, 2 to 6 players": map(seen, without_way_out(map(any_state, count()), 60)),
    }
    for label, size, rules in (
        ("24 cards", 24, {}),
        ("24 cards, corners", 24, {"preset": "corners"}),
        ("41 cards, until-playable", 41, {"draw": "until-playable"}),
    ):
        states = (holding(size, seed, **rules) for seed in count())
        hard_cases[label] = map(seen, without_way_out(states, 20))
    before = peak_mib()

    print(f"{'ms':42}{'turns':>6}{'median':>10}{'p95':>10}{'longest':>10}{'unchecked':>10}")
    for level in BOT_LEVELS:
        report(f"{level}, four players", usual, playing(level))
    report("normal, against three hoarders", long, playing("normal"))
    for label, views in hard_cases.items():
        report(f"expert, {label}", views, playing("expert"))
    report("review of a turn", usual, reviewing)
    shown = [
        kings.open_view(s) for seed in range(4) for s in played_out(dealt(seed), ["normal"] * 4)
    ]
    report("chances", shown, bots.chances)
    print("\n'unchecked' is the longest stretch without asking whether to stop.")
    print(
        f"Peak memory: {peak_mib():.1f} MiB, of which the search added {peak_mib() - before:.1f}."
    )

    starts = without_way_out(map(dealt, count()), 20)
    plain = plain_rate(starts)
    fast = search_rate(starts)
    print(
        f"Play-outs a second, four players: rules engine {plain:,.0f}, search {fast:,.0f}", end=""
    )
    print(f" ({fast / plain:,.0f} times).")


if __name__ == "__main__":
    main()
