"""How fast Liverpool's finder and bots are: python -m tests.benchmarks.liverpool_bots [PART]

`finder` climbs towards the slowest 30-card hands with six jokers, `turns` times each level in play,
and `chances` checks the replay's win chances against what happened. Times are CPU milliseconds.
"""

import argparse
import time
from collections import defaultdict
from contextlib import suppress
from random import Random
from statistics import mean, quantiles

from kcorner.ai import Thinking
from kcorner.ai import liverpool as bots
from kcorner.cards import JOKER, PACK, SUITS, codes
from kcorner.game import Illegal
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from tests.rules.liverpool_positions import look, played_out, position, rules_of

JOKERS, NATURALS = 6, 24
LEVELS = ("greedy", "easy", "normal", "hard", "expert")
RIVAL_MELDS = ("2S Jk 4S 5S / 9H 10H JH QH", "7S 8S 9S 10S / KC KC KD", "4D 5D 6D 7D / 3H 4H 5H 6H")
PRESETS = ("standard", "family")


def _timed(work, *args):
    started = time.process_time()
    result = work(*args)
    return result, (time.process_time() - started) * 1000


def _pick_everything(view):
    with suppress(Illegal):
        suggestions.go_down_with(view, view.hand)


JOBS = {
    "nearness": bookkeeping.progress,
    "ways down": suggestions.ways_down,
    "all picked": _pick_everything,
}


def _cost(job, deal, naturals, repeats=1):
    """Under `family`, whose longer melds are the most work, and with seven rivals down."""
    held = codes([*naturals, *[JOKER] * JOKERS])
    down = {seat: RIVAL_MELDS[seat % 3] for seat in range(2, 9) if deal < 7}
    view = look(position(held, *["2S"] * 7, deal=deal, down=down, preset="family"))
    return min(_timed(job, view)[1] for _ in range(repeats))


def _slowest(job, deal, steps, rng):
    """Start from hands of one to four suits, and keep any change of a card that slows the job."""
    worst = (0.0, [])
    for suits in range(1, len(SUITS) + 1):
        hand = rng.sample(PACK[: 13 * suits] * 3, NATURALS)
        cost = _cost(job, deal, hand, 2)
        for _ in range(steps):
            other = [
                *rng.sample(hand, NATURALS - 1),
                rng.choice(PACK[: 13 * rng.choice([suits, 4])]),
            ]
            if other.count(other[-1]) <= 3 and _cost(job, deal, other) > cost:
                cost, hand = max((cost, hand), (_cost(job, deal, other, 2), other))
        worst = max(worst, (_cost(job, deal, hand, 5), sorted(hand)))
    return worst


def finder(steps):
    print(f"{'job':12}", *(f"{f'deal {deal}':>7}" for deal in range(1, 8)), " slowest hand")
    for name, job in JOBS.items():
        found = [_slowest(job, deal, steps, Random(deal)) for deal in range(1, 8)]
        print(f"{name:12}", *(f"{cost:7.1f}" for cost, _ in found), "", codes(max(found)[1]))


def _deals(games, choose):
    """The states of each deal of that many games, under each preset and at 4 and 8 seats."""
    for game in range(games):
        for deal in range(1, 8):
            seats = 8 if game % 4 == 3 else 4
            rules = rules_of(seats, preset=PRESETS[(game + deal) % 2], first_deal=deal)
            yield list(played_out(rules, seats, Random(f"{game} {deal}"), choose))


def turns(games):
    print(f"{'':8} {'turn p95':>9} {'max':>7} {'buy p95':>9} {'max':>7}")
    for level in LEVELS:
        times = defaultdict(list)

        def choose(state, level=level, times=times):
            plan, cost = _timed(bots.plan, look(state), level, Thinking(len(state.events)))
            phase = state.table.phase
            times[phase].append(cost + (times["draw"][-1] if phase == "play" else 0))
            return plan

        for _ in _deals(games, choose):
            pass
        cells = (
            f"{quantiles(times[p], n=20)[-1]:9.1f} {max(times[p]):7.1f}" for p in ("play", "buy")
        )
        print(f"{level:8}", *cells)


def chances(games):
    bands, costs = defaultdict(list), []
    for states in _deals(games, lambda state: bots.plan(look(state), "normal", Thinking(0))):
        for state in states[2:-1:7]:
            said, cost = _timed(bots.chances, liverpool.open_view(state), Thinking(0))
            costs.append(cost)
            for seat, chance in enumerate(said):
                bands[min(4, int(chance * 5))].append((chance, seat == states[-1].table.winner))
    print(f"a call takes {mean(costs):.1f} ms, and at most {max(costs):.1f}")
    for _, pairs in sorted(bands.items()):
        said, happened = (mean(column) for column in zip(*pairs, strict=True))
        print(f"said {said:4.0%}, went out {happened:4.0%} ({len(pairs)} cases)")


def main():
    parts = {"finder": (finder, 150), "turns": (turns, 4), "chances": (chances, 40)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(parts))
    parser.add_argument("--size", type=int, help="steps of each climb, or games")
    given = parser.parse_args()
    for name, (part, size) in parts.items():
        if given.part in (None, name):
            part(given.size or size)


if __name__ == "__main__":
    main()
