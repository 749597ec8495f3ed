"""The lines of a finished hand's log that say when a bot played for a person."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from kcorner.core.game import Line
from kcorner.core.record import Hand
from kcorner.core.text import with_verb


class Takeover(NamedTuple):
    """A point at which a stand-in took a person's seat, or gave it back."""

    moves_before: int
    lines_before: int  # Of the hand's own log.
    text: str


def takeovers(hand: Hand, names: Sequence[str]) -> list[Takeover]:
    """Return every takeover in a finished hand, in order."""
    if not hand.stand_in_moves:
        return []
    game = hand.game
    states = hand.positions()
    whole_log = game.narrate(hand.open_view, names)

    def lines_before(index: int) -> int:
        # A move may add to the last line so far, and then the takeover belongs above that line.
        pairs = zip(game.narrate(game.open_view(states[index]), names), whole_log, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    found = []
    played_by_bot: set[int] = set()
    for index, move in enumerate(hand.moves):
        by_bot = index in hand.stand_in_moves
        if by_bot == (move.seat in played_by_bot):
            continue
        played_by_bot ^= {move.seat}
        name = names[move.seat]
        if by_bot:
            text = f"{with_verb(name, 'hand')} over to a bot."
        else:
            text = f"{with_verb(name, 'take')} over from the bot."
        found.append(Takeover(index, lines_before(index), text))
    return found


def with_takeovers(log: Sequence[Line], found: Sequence[Takeover], moves_made: int) -> list[Line]:
    """Return a log of that many moves, with a line for each takeover up to there."""
    lines = list(log)
    for takeover in reversed(found):
        if takeover.moves_before < moves_made:
            lines.insert(takeover.lines_before, Line(None, takeover.text))
    return lines
