"""Keeping an app at whichever page its room has come to: the lobby, the table, or a rematch's."""

from collections.abc import Callable
from typing import Any

from kcorner.clubs.visit import Visit
from kcorner.ui.games import screens_for
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.page import Page

_LOBBY = 0  # In place of a game's number.


async def follow_room(
    app: BaseApp,
    visit: Visit,
    make_lobby: Callable[[], Page[None]],
    show: Callable[[Page[Any]], None],
) -> None:
    """Watch the room for ever, and pass `show` each page that the visitor should be moved to."""
    shown = None
    async for _ in visit.changes():
        needs_name = visit.seat is not None and not visit.name
        wanted = _LOBBY if needs_name else visit.game_number
        if wanted != shown:
            show(make_lobby() if wanted == _LOBBY else _make_table(app, visit))
            shown = wanted
        elif shown == _LOBBY or _is_covered(app):  # A table in sight watches its own seat.
            app.page.redraw()


def _make_table(app: BaseApp, visit: Visit) -> Page[None]:
    return screens_for(visit.set_up.game).table(visit.seats(), app.preferences)


def _is_covered(app: BaseApp) -> bool:
    """Return whether anything lies over the first page. Textual's blank screen lies under it."""
    return len(app.screen_stack) > 2
