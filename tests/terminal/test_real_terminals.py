"""What real terminals, multiplexers and links do, through a real pty."""

import re
import termios

import pytest

from kcorner.storage.saves import dumps
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.terminal.abilities import detect
from kcorner.ui.terminal.patch import patch
from tests.terminal.cells import cells
from tests.terminal.playing import MY_TURN, saved_moves
from tests.terminal.window import Window
from tests.ui.liverpool_driver import staged

pytestmark = pytest.mark.slow


def test_the_keypad_and_rxvts_arrows_are_not_letters_whole_or_split(home):
    """As letters, ESC O d would discard, and ESC O n would turn buying off."""
    (home / "saves").mkdir()
    (home / "saves" / "deal.toml").write_text(dumps(staged("p1 take")), encoding="utf-8")
    before = saved_moves(home)
    with Window("resume") as window:
        window.wait_for(MY_TURN)
        window.act("2")
        window.send("\x1bOd\x1bOd\x1bOy")  # The last is the keypad's 9.
        window.wait_for("d discards 9♥")
        for tail in ("Od", "On", "OM", "[13u"):
            window.press("escape")
            window.wait_for("Menu")
            window.send(tail + "\x1b[B")
            window.wait_for("▶ Score sheet")
            window.act("escape")
        assert "No more buys" not in window.output.decode()
    assert saved_moves(home) == before


def test_kittys_ctrl_c_quits_and_its_mode_is_reset_both_ways(table):
    assert table.output.count(b"\x1b[<99u") == 1
    table.send("\x1b[13;1:2u\x1b[99;5u")
    assert table.wait_for_exit() == 0 and table.restored
    assert table.output.count(b"\x1b[<99u") == 2
    assert not re.search(rb"\x1b\[>\d+u|\$p|\?100[34]h", table.output)
    assert table.output.rindex(b"?1002h") < table.output.rindex(b"?1002l")  # It is for drags.


def test_ctrl_l_repaints_what_another_program_wrote_over(table):
    before = table.text, cells(table.screen)
    table.output += b"\x1b[5;1H\x1b[41mBroadcast message from root"
    assert table.text != before[0]
    table.press("ctrl+l")
    table.wait_until(lambda: (table.text, cells(table.screen)) == before)


@pytest.mark.parametrize(
    "env",
    [
        {"TERM": "screen", "STY": "1.pts-0", "COLORTERM": "truecolor"},
        {"TERM": "screen.xterm-256color", "STY": "1.pts-0", "COLORTERM": "24bit"},
        {"TERM": "tmux"},
    ],
    ids=str,
)
def test_screen_and_tmux_get_256_colours(env):
    assert detect(env).depth == "256"


def test_a_wheel_that_is_still_turning_leaves_nothing_for_the_shell(table):
    wheel = "\x1b[<64;60;10M"
    table.send(wheel)
    table.press("ctrl+q")
    table.wait_until(lambda: 1000 not in table.modes)
    table.send(wheel * 3)  # They were on their way.
    assert table.wait_for_exit() == 0 and table.restored
    assert b"[<64" not in table.output, "the shell's line echoed them"
    termios.tcflush(table.slave, termios.TCOFLUSH)
    table.send("ls\r")
    with open(table.slave, "rb", buffering=0, closefd=False) as shell:
        assert shell.read(100) == b"ls\n"


@pytest.mark.parametrize("name", ["किरण", "Ελένη", "Zoë", "தமிழ்"])
@pytest.mark.parametrize("width", [0, 1, 2])
def test_the_rest_of_a_row_stays_put_however_wide_the_terminal_draws_a_name(name, width):
    old, new = Canvas(30, 1, Ink()), Canvas(30, 1, Ink())
    old.text(0, 0, "│ Somebody else       7   -7 │", Ink())
    new.text(0, 0, "│                     7   -7 │", Ink())
    new.text(2, 0, name, Ink())
    row, x = list(old.chars[0]), 0
    for numbers, final, text in re.findall(r"\x1b\[([\d;]*)(.)([^\x1b]*)", patch(old, new, "256")):
        if final != "m":
            x = x + int(numbers) if final == "C" else int(numbers.partition(";")[2] or 1) - 1
        for char in text:
            size = 1 if char.isascii() or char == "│" else width
            row[x : x + size], x = "?" * size if char in name else char, x + size
    assert "".join(row).replace("?", " ") == "│                     7   -7 │"
