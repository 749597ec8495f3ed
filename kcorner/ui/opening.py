"""The ways to a table or a replay, from the command line or from another page."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from kcorner.ui.shell import Shell

if TYPE_CHECKING:
    from kcorner.game import Game
    from kcorner.record import Record
    from kcorner.saves import BadFile
    from kcorner.session import Session

Opening: TypeAlias = "Session | tuple[Record, int] | BadFile | None"


def begin(shell: Shell, opening: Opening) -> None:
    if opening is None:
        shell.go_home()
    elif isinstance(opening, tuple):
        from kcorner.ui.pages.replay import ReplayPage

        shell.start_over(ReplayPage(shell, *opening))
    elif isinstance(opening, Exception):
        offer_recovery(shell, opening, declined=lambda: shell.host.leave(1))
    else:
        sit_down(shell, opening)
    if shell.problems:
        from kcorner.ui.pages.dialogs import Dialog

        shell.open(Dialog(shell, "Settings", shell.problems))


def sit_down(shell: Shell, session: "Session") -> None:
    from kcorner.ui.games import screens_for

    shell.start_over(screens_for(session.record.game).table(shell, session))


def play_new(shell: Shell, record: "Record") -> None:
    """Play a record that has no file yet."""
    from kcorner.saves import GameFile
    from kcorner.session import Session

    sit_down(shell, Session(record, GameFile.create(record)))


def resume(shell: Shell, path: Path) -> None:
    from kcorner.saves import BadFile, GameFile
    from kcorner.session import Session

    try:
        file, record = GameFile.open(path)
    except BadFile as error:
        offer_recovery(shell, error)
    else:
        sit_down(shell, Session(record, file))


def offer_recovery(
    shell: Shell, error: "BadFile", declined: Callable[[], None] | None = None
) -> None:
    from kcorner.saves import GameFile
    from kcorner.session import Session
    from kcorner.ui.pages.dialogs import Dialog

    def recover() -> None:
        file, record = GameFile.recover(error)
        sit_down(shell, Session(record, file))

    lines, choices = [str(error)], []
    if error.good:
        lines += ["", "You can go on from the last good move, in a copy. This file stays as it is."]
        choices = [("Go on in a copy", recover), ("Leave it", declined or shell.back)]
    shell.open(Dialog(shell, "This game can't be opened", lines, choices, declined))


def start_guide(shell: Shell, game: "Game") -> None:
    """The guided hand goes on top of whatever is open, and is never saved."""
    from kcorner.session import Session
    from kcorner.ui.games import screens_for

    screens = screens_for(game)
    lesson = screens.guided_hand()
    stop_offering_guide(shell, game)
    shell.open(screens.table(shell, Session(lesson.record, seed=0), lesson))


def stop_offering_guide(shell: Shell, game: "Game") -> None:
    if game.KEY not in shell.settings.guided:
        shell.change_settings(guided=(*shell.settings.guided, game.KEY))
