"""Keeping an app at whichever page a gathering has come to: the lobby, the table, a rematch's."""

from collections.abc import Callable
from typing import Any

from kcorner.clubs.visit import Visit
from kcorner.ui.games import screens_for
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.page import Page


async def follow(
    app: BaseApp,
    visit: Visit,
    lobby: Callable[[], Page[None]],
    start_over: Callable[[Page[Any]], None],
) -> None:
    shown = None
    async for _ in visit.changes():
        wanted = visit.game_number if visit.seat is None or visit.name else 0
        if wanted != shown and not wanted:
            start_over(lobby())
        elif wanted != shown:
            make = screens_for(visit.set_up.game).table
            start_over(make(visit.seats(), app.preferences, None))
        elif not wanted or len(app.screen_stack) > 2:  # A table keeps itself up to date.
            app.page.redraw()
        shown = wanted
