import shutil

import pytest

from tests.terminal.playing import MID_TURN, MY_TURN
from tests.terminal.window import Window, write_settings


@pytest.fixture(autouse=True)
def quick_bots(home):
    write_settings(home)


@pytest.fixture
def game(home):
    """A saved game in mid-turn. The person holds Q♥ 9♠ 8♣ 4♠ 4♥ A♣, and only the 4♠ plays."""
    (home / "saves").mkdir()
    return shutil.copyfile(MID_TURN, home / "saves" / MID_TURN.name)


@pytest.fixture
def table(game):
    with Window("resume") as window:
        window.wait_for(MY_TURN)
        yield window
