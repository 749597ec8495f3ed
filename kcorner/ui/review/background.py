"""Reviewing a game's hands while it is played, so that its verdict is ready when it ends."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain

from kcorner.core.record import Record
from kcorner.live.background import in_thread
from kcorner.live.published import PublishedState

_HANDS_CAUGHT_UP = 20  # Any before these wait until a verdict is asked for.


async def review_as_played(published: PublishedState) -> None:
    """Review each hand once it ends, and at first the latest of those that have ended already.

    The last hand is begun while it is played, since the verdict waits for it.
    """
    if not published.record.humans:
        return
    reviewed = 0
    async for _ in published.changes.watch():
        record = published.record
        finished = len(record.finished_hands)
        if finished > reviewed:
            await _in_spare_time(
                partial(_review, record, max(reviewed, finished - _HANDS_CAUGHT_UP))
            )
            reviewed = finished
        if _is_in_last_hand(record):
            await _in_spare_time(partial(_start_on_last_hand, record))


async def _in_spare_time(work: Callable[[Callable[[], bool]], None]) -> None:
    # A fault of the coach's must not stop the game. It shows when a review is asked for.
    with suppress(Exception):
        await in_thread(work, "spare time")


def _is_in_last_hand(record: Record) -> bool:
    hand = record.current_hand
    return bool(hand and hand.moves and hand.number == record.game.session_length(record.rules))


def _start_on_last_hand(record: Record, cancelled: Callable[[], bool]) -> None:
    # Imported late for the same reason as in `_review`.
    from kcorner.coach.reviews import get_a_head_start

    get_a_head_start(record, cancelled)


def _review(record: Record, first_hand: int, cancelled: Callable[[], bool]) -> None:
    # The coach costs start-up time and memory, and a first hand doesn't need it.
    from kcorner.coach.store import Reviews
    from kcorner.coach.verdict import own_steps, rivals_steps

    reviews = Reviews(record)
    people = record.humans
    own = own_steps(reviews, people, first_hand)
    for step in chain(own, rivals_steps(reviews, people, first_hand)):
        step(cancelled)
