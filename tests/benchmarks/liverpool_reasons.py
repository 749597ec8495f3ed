"""Are Liverpool's reasons true? python -m tests.benchmarks.liverpool_reasons [--sample N]

Bots and a careless player play deals of every preset, at tables of 2 to 8. Hints of every level,
and the coach's marks, go to `tests.bots.liverpool.claims`. It exits with status 1 on a false claim.
"""

import argparse
import sys
from collections import Counter
from functools import reduce
from itertools import count, islice
from random import Random
from typing import NamedTuple

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.coach import in_words
from kcorner.core.cards import by_suit, labels
from kcorner.games import liverpool
from tests.bots.liverpool import claims
from tests.rules.liverpool_positions import look, played_out, rules_of

TABLES = (
    ({"preset": "standard"}, 7),
    ({"preset": "family"}, 7),
    ({"preset": "shanghai"}, 10),
    ({"preset": "family", "extra_melds": True, "swaps": "any", "wild_limit": "half"}, 7),
)
HINTED = ("expert",) * 6 + ("hard", "normal", "easy")
ADVISED = {"cut": 0.05, "buy": 0.12, "draw": 0.3, "play": 0.5, "call": 1}
"""The share of positions that get advice, since most are plain offers of a buy."""


class Advice(NamedTuple):
    """A hint, or with `played` a mark, and the reason that was given for it."""

    state: liverpool.State
    better: tuple
    reason: str
    played: tuple | None = None
    kind: str = ""

    def faults(self):
        return claims.faults(self.state, self.better, self.reason, self.played)

    def __str__(self):
        table = self.state.table
        seat = self.better[0].seat
        melds = " / ".join(labels(meld.cards) for meld in table.melds)
        hand = labels(sorted(self.state.hands[seat], key=by_suit))
        offer = f"; on offer {table.discards[-1]}" if table.phase in ("draw", "buy", "call") else ""
        lines = [f"{table.contract}{', down' * table.is_down(seat)}: {hand}{offer}"]
        lines += [f"Table:  {melds}"] * bool(melds)
        if self.played:
            lines.append(f"Played: {in_words(liverpool, self.played)} ({self.kind})")
        lines.append(
            f"{'Better:' if self.played else 'Hint:  '} {in_words(liverpool, self.better)}"
        )
        return "\n  ".join([*lines, f"Why:    {self.reason}"])


def _careless_plan(state, rng):
    """Return random legal moves, up to the first that ends a plan."""
    moves = []
    seat = state.table.to_act
    while True:
        moves.append(rng.choice(look(state).legal_moves()))
        closes = liverpool.ends_plan(state, moves[-1])
        state = liverpool.apply(state, moves[-1])
        if closes or state.table.to_act != seat:
            return moves


def _advice_on(state, played, rng):
    """Yield either a hint for the state, or the mark on `played` if it gets one."""
    view = look(state)
    if rng.random() < 0.5:
        hinted = tuple(bots.plan(view, rng.choice(HINTED), Thinking(0)))
        yield Advice(state, hinted, bots.explain(view, hinted))
        if len(hinted) > 1 and not bots.goes_out(view, hinted):  # As when asked again, once down.
            state = reduce(liverpool.apply, hinted[:-1], state)
            yield Advice(state, hinted[-1:], bots.explain(look(state), hinted[-1:]))
    elif mark := bots.judge(view, played, Thinking(0)):
        yield Advice(state, mark.better, mark.fault, tuple(played), mark.kind)


def advice(seed, thinning=1.0):
    """Yield hints and marks without end, from `thinning` of the usual share of positions."""
    for number in count():
        rng = Random(f"{seed} {number}")
        (given, deals) = TABLES[number % len(TABLES)]
        seats = rng.choice([2, 3, 3, 4, 4, 4, 5, 8])
        seats = max(seats, 3) if given["preset"] == "shanghai" else seats
        rules = rules_of(seats, first_deal=rng.randint(1, deals), **given)

        def choose(state, rng=rng):
            return bots.plan(look(state), rng.choice(["easy", "normal"]), Thinking(rng.random()))

        for state in played_out(rules, seats, rng, choose):
            if rng.random() < thinning * ADVISED.get(state.table.phase, 0):
                played = _careless_plan(state, rng) if rng.random() < 0.6 else choose(state)
                yield from _advice_on(state, played, rng)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reasons", type=int, default=1200, help="how many to check")
    parser.add_argument("--sample", type=int, default=0, help="how many of them to print")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    given = list(islice(advice(args.seed, thinning=0.6), args.reasons))
    for each in Random(args.seed).sample(given, min(args.sample, len(given))):
        print(each)
    wrong = [(each, faults) for each in given if (faults := each.faults())]
    for each, faults in wrong:
        print(f"{each}\n  WRONG:  {'; '.join(faults)}")
    made = Counter(wording for each in given for wording in claims.wordings(each.reason))
    kinds = Counter(each.kind for each in given if each.played)
    print("Marks:", ", ".join(f"{number} {kind}" for kind, number in kinds.most_common()))
    print(
        f"{len(given) - kinds.total()} hints and {kinds.total()} marks made {made.total()} claims "
        f"of {len(made)} sorts. The longest has {max(len(each.reason) for each in given)} "
        f"characters. {len(wrong)} reasons are wrong."
    )
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
