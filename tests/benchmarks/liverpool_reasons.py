"""Do Liverpool's reasons tell two moves apart? python -m tests.benchmarks.liverpool_reasons

Bots and a careless player play deals of every preset, at tables of 2 to 8. Hints of every level,
and the coach's marks, go to `tests.bots.liverpool.claims`. To show that the check can fail, each
reason is also offered for the other move. It exits with status 1 if a reason is wrong, or if one
passes for both moves.
"""

import argparse
import sys
from collections import Counter
from functools import reduce
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.coach import in_words
from kcorner.core.cards import by_suit, labels
from kcorner.games import liverpool
from kcorner.ui.draw.canvas import wrap
from tests.bots.liverpool import claims, wordings
from tests.rules.liverpool_positions import look, played_out, rules_of

TABLES = (
    ({"preset": "standard"}, 7),
    ({"preset": "family"}, 7),
    ({"preset": "shanghai"}, 10),
    ({"preset": "family", "extra_melds": True, "swaps": "any", "wild_limit": "half"}, 7),
    ({"wilds": "2", "costs": "A: 20, 2: 25", "joker_cost": 50, "buy_cards": 2, "out_bonus": 10}, 7),
)
HINT_COLUMNS = 22  # Inside the hint pane, in a window of 80 by 24.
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
    level: str = "expert"

    @property
    def compares(self):
        """Whether the reason claims a difference, and there is another move to differ from."""
        has_a_choice = claims.other_plans(self.state, self.better, self.reason)
        return claims.wording_of(self.reason) in wordings.REASONS and bool(has_a_choice)

    def passes_for_the_other_move(self):
        other = self.played or claims.other_plans(self.state, self.better, self.reason)[0]
        return not claims.faults(self.state, other, self.reason, self.better)

    def faults(self):
        return claims.faults(self.state, self.better, self.reason, self.played)

    def __str__(self):
        table = self.state.table
        seat = self.better[0].seat
        melds = " / ".join(labels(meld.cards) for meld in table.melds)
        hand = labels(sorted(self.state.hands[seat], key=by_suit))
        offer = f"; on offer {table.discards[-1]}" if table.phase in ("draw", "buy", "call") else ""
        rivals = ", ".join(
            f"{len(self.state.hands[rival])}{' (down)' * table.is_down(rival)}"
            for rival in table.seats_after(seat)
        )
        deal = f"{table.rules.preset}, {table.contract}{', down' * table.is_down(seat)}"
        lines = [f"{deal}: {hand}{offer}", f"Rivals: {rivals}"]
        lines += [f"Table:  {melds}"] * bool(melds)
        if self.played:
            lines.append(f"Played: {in_words(liverpool, self.played)} ({self.kind})")
        better = in_words(liverpool, self.better)
        lines.append(f"Better: {better}" if self.played else f"Hint:   {better} ({self.level})")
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
        level = rng.choice(HINTED)
        hinted = tuple(bots.plan(view, level, Thinking(0)))
        yield Advice(state, hinted, bots.explain(view, hinted), level=level)
        if len(hinted) > 1 and not bots.goes_out(view, hinted):  # As when asked again, once down.
            state = reduce(liverpool.apply, hinted[:-1], state)
            yield Advice(state, hinted[-1:], bots.explain(look(state), hinted[-1:]), level=level)
    elif mark := bots.judge(view, played, Thinking(0)):
        yield Advice(state, mark.better, mark.fault, tuple(played), mark.kind)


def advice(seed, thinning=1.0):
    """Yield hints and marks without end, from `thinning` of the usual share of positions."""
    for number in count():
        rng = Random(f"{seed} {number}")
        (given, deals) = TABLES[number % len(TABLES)]
        seats = rng.choice([2, 3, 3, 4, 4, 4, 5, 8])
        seats = max(seats, 3) if given.get("preset") == "shanghai" else seats
        rules = rules_of(seats, first_deal=rng.randint(1, deals), **given)

        def choose(state, rng=rng):
            return bots.plan(look(state), rng.choice(["easy", "normal"]), Thinking(rng.random()))

        for state in played_out(rules, seats, rng, choose):
            if rng.random() < thinning * ADVISED.get(state.table.phase, 0):
                played = _careless_plan(state, rng) if rng.random() < 0.6 else choose(state)
                yield from _advice_on(state, played, rng)


def _print_guesses(given):
    """Set the chances that were guessed about rivals beside what their cards really were."""
    for name, wording in (("wants", wordings.WANTED), ("is building for", wordings.LATER_FIT)):
        guessed = [each for each in given if claims.wording_of(each.reason) == wording]
        pairs = [claims.guesses(each.state, each.better, each.reason) for each in guessed]
        for card, guesses in zip(("kept card", "discard"), zip(*pairs, strict=True), strict=False):
            said, truths = zip(*guesses, strict=True)
            print(
                f"A rival {name} the {card}: said {fmean(said):.0f}%, "
                f"and so {fmean(truths):.0%} of {len(said)} times."
            )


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
    compared = [each for each in given if each.compares]
    two_faced = [each for each in compared if each.passes_for_the_other_move()]
    for each in two_faced:
        print(f"{each}\n  WRONG:  it passes for the other move too")
    unexplained = [each for each in given if each.reason.startswith(wordings.JUDGEMENT)]
    for each in unexplained:
        print(each)
    kinds = Counter(each.kind for each in given if each.played)
    print("Marks:", ", ".join(f"{number} {kind}" for kind, number in kinds.most_common()))
    _print_guesses(given)
    sorts = {claims.wording_of(each.reason) for each in compared}
    ties = sum(each.reason.startswith("there is little to choose") for each in given)
    lengths = sorted(len(each.reason) for each in given)
    rows = max(len(wrap(f"{each.reason}.", HINT_COLUMNS)) for each in given)
    print(
        f"{len(given) - kinds.total()} hints and {kinds.total()} marks: {len(compared)} compare "
        f"two moves, in {len(sorts)} wordings, {ties} are ties, {len(unexplained)} have no fact to "
        f"give, and the rest are cuts or forced moves. The median has "
        f"{lengths[len(lengths) // 2]} characters, and the longest {lengths[-1]}. "
        f"They take at most {rows} rows of the hint pane. "
        f"{len(wrong)} are wrong, and {len(two_faced)} pass for the other move."
    )
    return int(bool(wrong or two_faced))


if __name__ == "__main__":
    sys.exit(main())
