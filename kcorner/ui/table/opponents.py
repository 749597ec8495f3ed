"""Who the bots at a table are, and how each plays."""

from kcorner.core.record import Record
from kcorner.core.text import listing
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask

_MOST_SPACED = 3  # More levels than this fit the lowest window only with no gaps between them.


def show_opponents(app: BaseApp, record: Record) -> None:
    by_level: dict[str, list[str]] = {}
    for player, name in zip(record.players, record.names, strict=True):
        if not player.human:
            by_level.setdefault(player.level, []).append(name)
    lines: list[str] = []
    for level, names in by_level.items():
        if lines and len(by_level) <= _MOST_SPACED:
            lines.append("")
        lines += [f"{listing(names)} · {level}", record.game.BOT_STYLES[level]]
    ask(app, "The bots", lines or ["There are only people at this table."])
