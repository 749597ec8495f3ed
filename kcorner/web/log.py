"""A hand's log in the page's three forms: entries to read, a line to glance at, lines to hear."""

from collections.abc import Sequence
from itertools import islice

from kcorner.core.game import Line
from kcorner.live.seat import Remark
from kcorner.presentation.log import first_new_line, newest_first, with_remarks

_LONGEST_GLANCE = 48  # Characters, which fit across a narrow phone.
_MOST_LINES_SPOKEN = 8


class Log:
    def __init__(
        self, lines: Sequence[Line], remarks: Sequence[Remark], viewer: int | None
    ) -> None:
        self._game_lines = lines
        # Nobody needs to read that they have come, or have taken a move back.
        others = [remark for remark in remarks if remark.is_chat or not remark.is_own]
        self._lines = with_remarks(lines, others)
        self._viewer = viewer

    def entries(self, most: int) -> list[tuple[str, bool]]:
        """Return the last entries, oldest first, each with whether it is new to the viewer."""
        first_new = first_new_line(self._lines, self._viewer)
        entries = list(islice(newest_first(self._lines), most))
        return [(entry.text, entry.last_line >= first_new) for entry in reversed(entries)]

    @property
    def latest(self) -> str:
        """The last turn so far, or only its last move if that is too long."""
        turn = next(newest_first(self._lines)).text
        last_line = self._lines[-1]
        return last_line.text if len(turn) > _LONGEST_GLANCE and last_line.clause else turn

    @property
    def spoken(self) -> list[tuple[int, str]]:
        """The game's last lines, each after its number, so that a screen reader says it once."""
        first = max(0, len(self._game_lines) - _MOST_LINES_SPOKEN)
        return [(at, line.text) for at, line in enumerate(self._game_lines[first:], first)]
