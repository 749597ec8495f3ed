"""Playing the ladder's matches, for tests."""

import asyncio
from contextlib import closing

from kcorner.practice.ladder.matches import RungHistory
from kcorner.practice.ladder.rungs import LADDERS

FIRST_RUNG = LADDERS["kings"][0]


def begin(rung=FIRST_RUNG):
    """The rung's next match, with its par worked out, and the player's session of it."""
    history = RungHistory.read(rung)
    match = history.next_match()
    session = match.open(history.next_path)
    with closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(match.work_out_par(lambda: None))
    session.advance()
    return match, session


def play_hand(session, level, by_bot=False):
    """Finish the hand, with the person playing as that level would."""
    submit = session.submit_for_bot if by_bot else session.submit
    session.advance()
    while (seat := session.record.to_act) is not None:
        submit(seat, *session.planner(seat, level if seat == 0 else None)(None))


def finish(session, level):
    while not session.record.finished:
        play_hand(session, level)
    session.file.close()
    return session.record


def climb(rung=FIRST_RUNG):
    """Pass a rung by playing just as the bot that sets par does."""
    return finish(begin(rung)[1], rung.level)


def fall(rung=FIRST_RUNG):
    """Fail a rung of Kings by passing whenever that is allowed."""
    _, session = begin(rung)
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            legal = session.record.game.legal_moves(session.record.hands[-1].state)
            laziest = max(legal, key=lambda move: move.kind == "end")
            plan = [laziest] if seat == 0 else session.planner(seat, "greedy")(None)
            session.submit(seat, *plan)
    session.file.close()
    return session.record
