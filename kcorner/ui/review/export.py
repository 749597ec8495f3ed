"""Writing one finished hand to a file of the player's choosing."""

import os
from pathlib import Path

from kcorner.core.record import Record
from kcorner.history import export_hand, transcript
from kcorner.storage.saves import SaveFailed, dumps, write_new
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.prompt import Prompt


def _unused_name(folder: str, stem: str, suffix: str) -> str:
    """Return a file name that is free in the folder, with a number after the stem if need be."""
    name = stem + suffix
    copy = 1
    while os.path.lexists(os.path.join(folder, name)):
        copy += 1
        name = f"{stem}-{copy}{suffix}"
    return name


def _target_path(typed: str, stem: str, suffix: str) -> Path:
    """Return the new file for a typed folder or name. Raise SaveFailed if there can be none."""
    try:
        absolute = str(Path(typed).expanduser().absolute())
    except (RuntimeError, ValueError):
        raise SaveFailed("there is no such home folder") from None
    except OSError:
        raise SaveFailed("the current folder is missing") from None
    if os.path.isdir(absolute) or typed.endswith("/"):
        return Path(absolute, _unused_name(absolute, stem, suffix))
    path = Path(absolute if Path(absolute).suffix else absolute + suffix)
    if os.path.lexists(path):
        raise SaveFailed("a file has that name already")
    return path


def offer_export(app: BaseApp, record: Record, index: int) -> None:
    """Ask in which form to export the hand at `index`, and then where to write it."""
    number = record.shown_number(record.hands[index].number)
    hand_name = f"{record.game.HAND} {number}"
    stem = f"{record.game.KEY}-{record.game.HAND}-{number}"

    def as_game_file() -> None:
        _ask_where(app, hand_name, dumps(export_hand(record, index)), stem, ".toml")

    def as_transcript() -> None:
        _ask_where(app, hand_name, transcript(record, index), stem, ".txt")

    choices = {
        "A game file, which kcorner can replay": as_game_file,
        "A transcript, to read or send": as_transcript,
    }
    ask(app, f"Export {hand_name}", ["Either shows every player's cards."], choices)


def _ask_where(app: BaseApp, hand_name: str, text: str, stem: str, suffix: str) -> None:
    """Ask for a folder or a file name until `text` has been written there, and then say where."""
    written: Path | None = None

    def write(typed: str) -> str | None:
        """Write the file, or return why that can't be done."""
        nonlocal written
        if not typed.strip():
            return "type a folder, or a name for the file"
        try:
            path = _target_path(typed.strip(), stem, suffix)
            write_new(path, text, readers="anybody")
        except SaveFailed as error:
            return f"not written: {error}"
        written = path
        return None

    def report(_: object) -> None:
        if written:
            ask(app, "Exported", [f"{hand_name.capitalize()} is in", str(written)])

    lines = ["Type a folder, or a name for the file.", "Ctrl+U clears the line."]
    suggestion = f"~/{_unused_name(os.path.expanduser('~'), stem, suffix)}"
    app.push_screen(Prompt(f"Export {hand_name}", lines, suggestion, write), report)
