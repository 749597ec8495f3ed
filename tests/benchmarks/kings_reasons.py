"""Whether the coach's reasons are true: `python -m tests.benchmarks.kings_reasons [HOW MANY]`.

It prints each false reason, and how often each sort was given. `--show` prints them all.
"""

import sys
from collections import Counter
from itertools import count, islice
from random import Random

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.coach import hint, in_words
from kcorner.core.cards import by_rank, labels
from kcorner.games import kings
from kcorner.games.kings.model import PLACES
from tests.bots.kings.advice import Advice
from tests.bots.kings.claims import CLAIMS, check
from tests.bots.kings.positions import after, any_deal, dealt, plan_for, played_out, seen


def advice_from(seed):
    """Yield hints and marks from one hand. Even seeds have two players, to reach endings."""
    rng = Random(seed)
    if seed % 2:
        start = any_deal(seed)
        levels = rng.choices(["easy", "normal", "greedy", "hoarder"], k=len(start.hands))
        states = played_out(start, levels)[:-1]
    else:
        start = dealt(seed, 2, preset=rng.choice(["chips", "chips", "points", "boxed", "corners"]))
        states = played_out(start, ["normal", "hoarder"])[:-1][-16:]
    for state in rng.sample(states, min(len(states), 4)):
        played = plan_for(state, rng.choice(["easy", "greedy", "hoarder"]), seed)
        if verdict := bots.judge(seen(state), played, Thinking(seed)):
            yield Advice(state, verdict.better, played), verdict.fault
        if rng.random() < 0.6:
            state = after(state, played[: rng.randrange(len(played))])
            given = hint(kings, seen(state), rng.choice(["expert", "expert", "normal"]), seed)
            yield Advice(state, given.moves), given.reason


def describe(advice, reason):
    piles = zip(PLACES, advice.table.piles, strict=True)
    layout = ", ".join(
        f"{place} {'…'.join(map(str, dict.fromkeys((p[0], p[-1]))))}" for place, p in piles if p
    )
    lines = [
        f"{advice.rules.preset}, {advice.view.stock_size} in stock, hands of {advice.view.counts}",
        f"  Piles:  {layout}",
        f"  Hand:   {labels(sorted(advice.hand, key=by_rank))}",
        f"  Played: {in_words(kings, advice.played)}" if advice.played else "",
        f"  {'Better:' if advice.played else 'Hint:  '} {in_words(kings, advice.plan)}",
        f"  Why:    {reason}",
    ]
    return "\n".join(filter(None, lines))


def main(wanted=1000, show=False, first_seed=0):
    sorts = Counter()
    marks = 0
    false = 0
    everything = (advice for seed in count(first_seed) for advice in advice_from(seed))
    for advice, reason in islice(everything, wanted):
        claim, true = check(advice, reason)
        sorts[claim] += 1
        marks += bool(advice.played)
        false += not true
        if show or not true:
            print("" if true else "FALSE: ", describe(advice, reason), "\n", sep="", flush=True)
    for claim in CLAIMS:
        print(f"{sorts[claim]:5}  {claim[:90]}")
    print(f"\n{wanted - marks} hints and {marks} marks, of which {false} gave a false reason.")
    return false


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word != "--show"]
    sys.exit(bool(main(*numbers[:1], show="--show" in sys.argv)))
