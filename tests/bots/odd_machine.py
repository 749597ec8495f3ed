"""The bots and the coach, in a process whose clocks race and whose `sum` refuses floats.

`python -m tests.bots.odd_machine GAME DAY HANDS` plays that many hands of a daily deal, and prints
`expert`'s score and the digest of the last. With GAME alone, it prints a survey of decisions.
"""

import builtins
import sys
import time
from datetime import date
from itertools import count

CLOCKS = ("monotonic", "perf_counter", "process_time", "thread_time", "time")
POSITIONS = {"kings": 2, "liverpool": 10}  # In a survey. Those of Kings take longer.


def make_the_machine_odd():
    """Call this before kcorner is imported, so that `from time import ...` gets a false clock."""
    hours = count(step=3600.0)
    for clock in CLOCKS:
        setattr(time, clock, lambda: next(hours))
    usual_sum = sum

    def sum_without_floats(numbers, start=0):
        total = usual_sum(numbers, start)
        caller = sys._getframe(1).f_globals["__name__"]
        if isinstance(total, float) and caller.startswith("kcorner."):
            raise TypeError("sum() rounds floats differently from Python 3.12 on: use add_up()")
        return total

    builtins.sum = sum_without_floats


def daily_hand(game_key, day, hands):
    from tests.benchmarks.daily_moves import digest, expert_session, play_hand

    session = expert_session(game_key, date.fromisoformat(day))
    for _ in range(int(hands)):
        hand = play_hand(session)
    print(hand.result.scores[0], digest(hand))


def survey(game_key):
    """Each level's hint and the coach's figures, to the last bit, from early to late in a hand."""
    from kcorner.bots import Thinking, brain_of
    from kcorner.coach.hints import hint
    from kcorner.coach.reviews import plans_of
    from kcorner.core.record import Record, bot, levels_for
    from kcorner.games.catalog import find_game
    from kcorner.live.session import Session
    from tests.benchmarks.daily_moves import play_hand

    game = find_game(game_key)
    players = tuple(map(bot, ("easy", "normal", "greedy", "hard"), count()))
    session = Session(Record.new(game, {}, players), seed=1)
    play_hand(session)  # So that the bots have a past to learn from.
    hand, brain = play_hand(session), brain_of(game)
    print(*hand.moves, sep="\n")
    states, past = hand.positions(), session.record.past(1)
    plans = plans_of(hand, states)
    for plan in plans[1 :: len(plans) // POSITIONS[game_key] + 1]:
        state, played = states[plan.start], hand.moves[plan]
        view = game.view(state, played[0].seat, past)
        for level in levels_for(game):
            print(level, hint(game, view, level))
        print(brain.judge(view, played, Thinking(0)))
        print(brain.chances(game.open_view(state), Thinking(0)))


if __name__ == "__main__":
    make_the_machine_odd()
    (survey if len(sys.argv) == 2 else daily_hand)(*sys.argv[1:])
