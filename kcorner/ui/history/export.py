"""Writing one finished hand to a file of the player's choosing."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from kcorner.history import export_hand, transcript
from kcorner.record import Record
from kcorner.saves import SaveFailed, dumps, write_new
from kcorner.ui.pages.dialogs import Dialog, Prompt
from kcorner.ui.shell import Shell


def _unused_name(folder: str, stem: str, suffix: str) -> str:
    names = (f"{stem}{f'-{copy}' * (copy > 1)}{suffix}" for copy in count(1))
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


def offer_export(shell: Shell, record: Record, index: int) -> None:
    word, number = record.game.HAND, record.hands[index].number
    title, stem = f"Export {word} {number}", f"{record.game.KEY}-{word}-{number}"

    def write(text: str, suffix: str, typed: str) -> str | None:
        if not typed.strip():
            return "type a folder, or a name for the file"
        try:
            path = _target(typed.strip(), stem, suffix)
            write_new(path, text)
        except SaveFailed as error:
            return f"not written: {error}"
        shell.swap(Dialog(shell, "Exported", [f"{word.title()} {number} is in", str(path)]))
        return None

    def ask_where(text: str, suffix: str) -> None:
        lines = ["Type a folder, or a name for the file.", "Ctrl+U clears the line."]
        offered = f"~/{_unused_name(os.path.expanduser('~'), stem, suffix)}"
        shell.swap(Prompt(shell, title, lines, offered, partial(write, text, suffix)))

    def as_game() -> None:
        ask_where(dumps(export_hand(record, index)), ".toml")

    choices = [
        ("A game file, which kcorner can replay", as_game),
        ("A transcript, to read or send", lambda: ask_where(transcript(record, index), ".txt")),
    ]
    shell.open(Dialog(shell, title, ["Either shows every player's cards."], choices))
