"""Whether Kings' reasons tell two turns apart, and whether the table and the coach back the hint.

`python -m tests.benchmarks.kings_reasons [HOW MANY [FIRST SEED]]` prints each fault, and how often
each claim was made. `--show` prints every reason, with its position.
"""

import sys
from collections import Counter
from itertools import count, islice
from random import Random
from textwrap import wrap

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.bots.kings.endings import ending_of
from kcorner.bots.kings.reasons import best_turn
from kcorner.coach import in_words
from kcorner.core.cards import by_rank, labels
from kcorner.games import kings
from kcorner.games.kings.model import PLACES
from tests.bots.kings.advice import Advice
from tests.bots.kings.assists import at_odds, following_hints, is_marked
from tests.bots.kings.claims import check
from tests.bots.kings.positions import after, any_deal, dealt, plan_for, played_out, seen

# At 80×24 the hint panel has this much room under the move.
PANEL_COLUMNS = 28
PANEL_ROWS = 7


def hinted(state):
    """Return the table's hint as advice, with the turn that it is compared with, and its reason."""
    view = seen(state)
    thinking = Thinking(0).for_hint()
    ending = ending_of(view, thinking)
    plan, (reason, other, _) = best_turn(view, ending, thinking)
    return Advice(state, plan, other), reason


def advice_from(seed):
    """Yield hints and marks from one hand. Every third seed has two players, to reach endings."""
    rng = Random(seed)
    if seed % 3:
        start = any_deal(seed)
        levels = rng.choices(["easy", "normal", "greedy", "hoarder"], k=len(start.hands))
        states = played_out(start, levels)[:-1]
    else:
        start = dealt(seed, 2, preset=rng.choice(["chips", "chips", "points", "boxed", "corners"]))
        states = played_out(start, ["normal", "hoarder"])[:-1][-16:]
    for state in rng.sample(states, min(len(states), 4)):
        played = plan_for(state, rng.choice(["easy", "greedy", "hoarder"]), seed)
        if verdict := bots.judge(seen(state), played, Thinking(seed)):
            yield Advice(state, verdict.better, played, is_mark=True), verdict.fault
        if rng.random() < 0.6:
            made = rng.choice([0, rng.randrange(len(played))])
            yield hinted(after(state, played[:made]))


def hint_fault(advice, reason, seed):
    """Return how the panel, the table or the coach lets a hint down, or ""."""
    state = advice.state
    moves = advice.better.moves
    if len(wrap(f"{reason}.", PANEL_COLUMNS)) > PANEL_ROWS:
        return "too long for the panel"
    turns = {tuple(moves), tuple(following_hints(state))}
    if any(is_marked(state, turn, seed) for turn in turns):
        return "the coach marks the hint's turn"
    return at_odds(state, moves[0], reason)


def describe(advice, reason):
    view = seen(advice.state)
    table = view.table
    layout = ", ".join(
        f"{place} {'…'.join(map(str, dict.fromkeys(pile[:1] + pile[-1:]))) or 'empty'}"
        for place, pile in zip(PLACES, table.piles, strict=True)
    )
    rules = f"{table.rules.preset}{', must play' * table.rules.must_play}"
    when = ", in mid-turn" if table.moved else ""
    known = not view.stock_size and len(table.seats) == 2
    better, other = ("Better:", "Played:") if advice.is_mark else ("Hint:  ", "Versus:")
    lines = [
        f"{rules}, {view.stock_size} in stock, hands of {view.counts}{when}",
        f"  Piles:  {layout}",
        f"  Hand:   {labels(sorted(view.hand, key=by_rank))}",
        f"  Rival:  {labels(sorted(view.unseen(), key=by_rank))}" if known else "",
        f"  {better} {in_words(kings, advice.better.moves)}",
        f"  {other} {in_words(kings, advice.other.moves)}" if advice.other else "",
        f"  Why:    {reason}",
    ]
    return "\n".join(filter(None, lines))


def main(wanted=1000, first_seed=0, show=False):
    claims = Counter()
    sorts = Counter()
    faults = Counter()
    everything = (advice for seed in count(first_seed) for advice in advice_from(seed))
    for number, (advice, reason) in enumerate(islice(everything, wanted)):
        finding = check(advice, reason)
        claims.update(finding.claims)
        sorts[f"{'marks' if advice.is_mark else 'hints'}: {finding.sort}"] += 1
        fault = finding.fault or ("" if advice.is_mark else hint_fault(advice, reason, number))
        if fault:
            faults[fault] += 1
            print(f"FAULT, {fault}:")
        if show or fault:
            print(describe(advice, reason), end="\n\n", flush=True)
    for counts in (claims, sorts, faults):
        for what, number in counts.most_common():
            print(f"{number:5}  {what}")
        print()
    print(f"{faults.total()} of {wanted} hints and marks had a fault.")
    return faults.total()


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word != "--show"]
    sys.exit(bool(main(*numbers, show="--show" in sys.argv)))
