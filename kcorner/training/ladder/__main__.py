"""Choose the deals of a ladder's matches: python -m kcorner.training.ladder GAME [RUNG...]

It tries numbered sets of deals in order, so the same bots give the same choice. It replaces those
rungs' entries in kcorner/practice/ladder/deals.json.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.practice.ladder.rungs import DEALS_FILE, LADDERS, Rung
from kcorner.practice.par import SEAT
from kcorner.practice.schedule import LEVELS
from kcorner.training.ladder.trials import Trials, level_beside, wavering

SETS_FOR_A_RUNG = 2
_SETS_APART = 100_000  # Each rung's search starts at its own number, so no two share cards.
_FEWEST_TURNS_IN_A_HAND = 2
_TURNS_IN_A_MATCH = range(12, 25)  # At about 25 s a lap of the table, five to ten minutes.
_TURNS_UNDER_MUST_PLAY = range(9, 19)  # These are longer, and turns with no choice come between.


def _turns_by_hand(record: Record) -> list[int]:
    """Return how many turns with a choice in them the player's seat takes in each hand."""
    game = record.game
    turns = []
    for hand in record.hands:
        steps = zip(hand.positions(), hand.moves, strict=False)
        own_steps = [(state, move) for state, move in steps if move.seat == SEAT]
        starts = [state for state, move in own_steps if game.opens_turn(state, move)]
        turns.append(sum(len(game.legal_moves(state)) > 1 for state in starts))
    return turns


def _is_worth_playing(par: Record) -> bool:
    """Return whether par beats a rival, in the right time, with something to do in each hand."""
    turns = _turns_by_hand(par)
    wanted = _TURNS_UNDER_MUST_PLAY if par.chosen.get("must_play") else _TURNS_IN_A_MATCH
    if min(turns) < _FEWEST_TURNS_IN_A_HAND or sum(turns) not in wanted:
        return False
    totals = par.standing.totals
    worst = max(totals) if par.game.lowest_wins(par.rules) else min(totals)
    return totals[SEAT] != worst


class _Check(NamedTuple):
    """What a player must do on a set of deals: pass or fail, in all but a share of some matches."""

    levels: list[str]
    should_pass: bool
    share_missed: float
    matches: int


def _checks(rung: Rung) -> list[_Check]:
    """Return a rung's checks. They ask more than is promised, to leave room for other seeds."""
    checks = []
    if below := level_beside(rung, -1):
        checks.append(_Check([below], should_pass=False, share_missed=0.15, matches=20))
    checks.append(_Check([rung.level], should_pass=True, share_missed=0.2, matches=20))
    checks.append(_Check(wavering(rung), should_pass=True, share_missed=0.6, matches=10))
    if above := level_beside(rung, +1):  # Playing better must not be a way to fail.
        checks.append(_Check([above], should_pass=True, share_missed=0.4, matches=5))
    return checks


def _suits(rung: Rung, deals: int) -> bool:
    """Return whether a set of deals meets every check.

    The checks take turns, and the set is dropped as soon as one falls behind, to save work.
    """
    trials = Trials(rung, deals)
    if not _is_worth_playing(trials.par):
        return False
    checks = _checks(rung)
    missed = [0] * len(checks)
    grace = 1 if rung.level == LEVELS[-1] else 0  # Such sets are too rare to drop for one miss.
    for seed in range(1, max(check.matches for check in checks) + 1):
        for index, check in enumerate(checks):
            if seed <= check.matches:
                missed[index] += trials.passes(check.levels, seed) != check.should_pass
                allowed = round(check.share_missed * seed) + grace
                if missed[index] > min(allowed, round(check.share_missed * check.matches)):
                    return False
    return True


def search(rung: Rung) -> Iterator[int]:
    """Yield each set of deals that suits a rung, without end."""
    return (deals for deals in count(rung.number * _SETS_APART) if _suits(rung, deals))


def _store(rung: Rung, sets: list[int]) -> None:
    stored = json.loads(DEALS_FILE.read_bytes())
    stored[rung.game][str(rung.number)] = sets
    DEALS_FILE.write_text(json.dumps(stored, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=LADDERS)
    parser.add_argument("rungs", type=int, nargs="*", help="default: all")
    args = parser.parse_args()
    for rung in LADDERS[args.game]:
        if rung.number in args.rungs or not args.rungs:
            sets = []
            for deals in islice(search(rung), SETS_FOR_A_RUNG):
                print(f"Rung {rung.number}: {deals}", flush=True)
                sets.append(deals)
            _store(rung, sets)


if __name__ == "__main__":
    main()
