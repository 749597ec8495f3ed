"""Writing one finished hand to a file of the player's choosing."""

import os
from itertools import count
from pathlib import Path

from kcorner.core.record import Record
from kcorner.history import export_hand, transcript
from kcorner.storage.saves import SaveFailed, dumps, write_new
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.prompt import Prompt


def _unused_name(folder: str, stem: str, suffix: str) -> str:
    names = (f"{stem}{f'-{copy}' if copy > 1 else ''}{suffix}" for copy in count(1))
    return next(name for name in names if not os.path.lexists(os.path.join(folder, name)))


def _target(typed: str, stem: str, suffix: str) -> Path:
    try:
        place = str(Path(typed).expanduser().absolute())
    except (RuntimeError, ValueError):
        raise SaveFailed("there is no such home folder") from None
    except OSError:
        raise SaveFailed("the current folder is missing") from None
    if os.path.isdir(place) or typed.endswith("/"):
        return Path(place, _unused_name(place, stem, suffix))
    path = Path(place if Path(place).suffix else place + suffix)
    if os.path.lexists(path):
        raise SaveFailed("a file has that name already")
    return path


def offer_export(app: BaseApp, record: Record, index: int) -> None:
    word = record.game.HAND
    number = record.listed(record.hands[index].number)
    title = f"Export {word} {number}"
    stem = f"{record.game.KEY}-{word}-{number}"

    def ask_where(text: str, suffix: str) -> None:
        written: list[Path] = []

        def write(typed: str) -> str | None:
            if not typed.strip():
                return "type a folder, or a name for the file"
            try:
                path = _target(typed.strip(), stem, suffix)
                write_new(path, text, readers="anybody")
            except SaveFailed as error:
                return f"not written: {error}"
            written.append(path)
            return None

        def report(_: object) -> None:
            if written:
                ask(app, "Exported", [f"{word.title()} {number} is in", str(written[0])])

        lines = ["Type a folder, or a name for the file.", "Ctrl+U clears the line."]
        offered = f"~/{_unused_name(os.path.expanduser('~'), stem, suffix)}"
        app.push_screen(Prompt(title, lines, offered, write), report)

    def as_game() -> None:
        ask_where(dumps(export_hand(record, index)), ".toml")

    choices = {
        "A game file, which kcorner can replay": as_game,
        "A transcript, to read or send": lambda: ask_where(transcript(record, index), ".txt"),
    }
    ask(app, title, ["Either shows every player's cards."], choices)
