"""The bots and the coach, in a process whose clocks race and whose `sum` refuses floats.

Run it as `python -m tests.bots.odd_machine FUNCTION ARGUMENT...`, where the function is
`daily_hand`, `survey` or `reviewed_hand`.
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
    """Play that many hands of a daily deal, and print `expert`'s score and digest for the last."""
    from tests.benchmarks.daily_moves import digest, expert_session, play_hand

    session = expert_session(game_key, date.fromisoformat(day))
    for _ in range(int(hands)):
        hand = play_hand(session)
    print(hand.result.scores[0], digest(hand))


def survey(game_key):
    """Print each level's hint and the coach's figures, to the last bit, at points in a hand."""
    from kcorner.bots import Thinking, brain_of
    from kcorner.coach.hints import hint
    from kcorner.coach.reviews import plans_of
    from kcorner.core.record import Record, bot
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
        for level in game.BOT_LEVELS:
            print(level, hint(game, view, level))
        print(brain.judge(view, played, Thinking(0)))
        print(brain.chances(game.open_view(state), Thinking(0)))


def reviewed_hand(game_key):
    """Print a hand between all four levels, and the marks on the weaker two, to the last bit."""
    from kcorner.coach.reviews import review
    from kcorner.core.record import Record, bot
    from kcorner.games.catalog import find_game
    from kcorner.live.session import Session
    from tests.benchmarks.daily_moves import play_hand

    players = tuple(map(bot, ("easy", "normal", "hard", "expert"), count()))
    session = Session(Record.new(find_game(game_key), {}, players), seed=1)
    print(*play_hand(session).moves, sep="\n")
    print(*review(session.record, 0, seats=[0, 1]).marks, sep="\n")


if __name__ == "__main__":
    make_the_machine_odd()
    _, function, *arguments = sys.argv
    globals()[function](*arguments)
