"""What reaches the screen, on each kind of terminal."""

import re
import signal
import subprocess
import sys

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.terminal.patch import colour_at, patch
from tests.terminal.cells import cells
from tests.terminal.playing import MY_TURN
from tests.terminal.window import Window, environment

pytestmark = pytest.mark.slow

BLANK = Canvas(12, 3, Ink())


def _colour_codes(window):
    return set(re.findall(r"\x1b\[([\d;]+)m", window.output.decode()))


def _parameters(window):
    return {int(number) for codes in _colour_codes(window) for number in codes.split(";")}


def _cell(window, text):
    y, line = next(row for row in enumerate(window.lines) if text in row[1] and row[0] > 16)
    return window.screen.buffer[y][line.index(text)]


def _unlike_a_full_repaint(window):
    """The cells that differ, as they were patched and as they are repainted."""
    patched = cells(window.screen)
    window.screen.reset()
    window.press("ctrl+l")
    window.wait_until(lambda: window.footer)
    repainted = cells(window.screen)
    return {at: (seen, repainted[at]) for at, seen in patched.items() if seen != repainted[at]}


@pytest.mark.parametrize(
    ("env", "fits"),
    [
        ({"COLORTERM": "truecolor"}, lambda window: b"38;2;" in window.output),
        ({}, lambda window: b"38;5;" in window.output and b"38;2;" not in window.output),
        ({"TERM": "xterm"}, lambda window: not {38, 48} & _parameters(window)),
        ({"NO_COLOR": "1"}, lambda window: _parameters(window) <= {0, 1, 2, 4, 7, 39, 49}),
    ],
    ids=["true colour", "256", "16", "NO_COLOR"],
)
def test_colours_fit_the_terminal_and_patches_add_up_to_a_full_repaint(game, env, fits):
    with Window("resume", env=env) as window:
        window.wait_for(MY_TURN)
        red, black = _cell(window, "Q♥"), _cell(window, "9♠")
        assert (red.fg, red.reverse) != (black.fg, black.reverse)
        assert black.fg != black.bg or black.fg == "default"
        for key in ("q", "v", "escape", "4", "enter", "?", "escape", "u", "escape"):
            window.act(key)
            assert not _unlike_a_full_repaint(window), key
        assert fits(window), _colour_codes(window)


@pytest.mark.parametrize(
    ("env", "symbols"),
    [
        ({"LANG": "C"}, False),
        ({"LC_ALL": "C"}, False),
        ({"LANG": None}, False),
        ({"LANG": None, "LC_CTYPE": "C.UTF-8"}, True),
    ],
    ids=str,
)
def test_the_locale_decides_between_ascii_and_symbols(game, env, symbols):
    with Window("resume", env=env) as window:
        window.wait_for("Enter plays 4♠" if symbols else "Enter plays 4S")
        window.act("?")
        assert window.quit() == 0
        assert window.output.isascii() != symbols


@pytest.mark.parametrize(
    ("env", "symbols"),
    [
        ({"LANG": "POSIX"}, False),
        ({"LANG": "en_GB.ISO-8859-1"}, False),
        ({"LANG": "C", "PYTHONUTF8": "1"}, False),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, False),
        ({"LANG": "xx_YY.UTF-8"}, True),  # Sent by an SSH client, and not installed here.
        ({"LANG": None, "LC_CTYPE": "UTF-8"}, True),  # As macOS sends it.
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, True),
        ({"LANG": "C", "LC_ALL": "C.utf8"}, True),
    ],
    ids=str,
)
@pytest.mark.skipif(sys.platform != "linux", reason="reads the first environment from /proc")
def test_pythons_own_change_of_locale_is_seen_through(env, symbols):
    probe = "from kcorner.ui.terminal.abilities import *; print(detect(given_environment())[1])"
    ascii_only = subprocess.check_output([sys.executable, "-c", probe], env=environment(**env))
    assert ascii_only.strip() == str(not symbols).encode()


def test_hostile_names_stay_text(game):
    names = ("x[/][b]{0}", r"\u001b]0;pwned\u0007\u001b[2J\u009b\r\n", "王" * 300 + r"\u202e")
    text = game.read_text()
    for seat, name in enumerate(names, 2):
        text = text.replace(f"Bot {seat}", name)
    game.write_text(text, encoding="utf-8")
    with Window("resume") as window:
        window.wait_for(MY_TURN)
        assert "x[/][b]{0}" in window.text and "王王" in window.text
        for key in ("pageup", "enter", "escape"):
            window.act(key)
            assert not _unlike_a_full_repaint(window)
        assert {window.screen.buffer[y][79].data for y in range(1, 22)} <= set("│╮╯┤▕█┃")
        assert window.quit() == 0
        assert not re.search("\x1b]|\x1b\\[2J|[\x07\x9b\u202e]", window.output.decode())


def test_resizing_keeps_the_selection_and_a_small_window_says_what_it_needs(game):
    with Window("resume", env={"COLUMNS": "100", "LINES": "30"}) as window:
        window.wait_for(MY_TURN)
        assert "? help" in window.footer
        window.act("q")
        first = cells(window.screen)
        for size in ((120, 40), (40, 10), (60, 20), (80, 24)):
            window.screen.reset()
            window.resize(*size)
            if size == (40, 10):
                window.wait_for("Needs 60×20")
            else:
                window.wait_until(lambda: window.status.startswith("Q♥ needs"))
                assert len(window.lines[1]) == size[0]
        assert cells(window.screen) == first


@pytest.mark.parametrize("env", [{"TERM": "xterm"}, {"NO_COLOR": "1"}], ids=["16", "NO_COLOR"])
def test_a_fresh_drawing_leaves_nothing_of_what_the_terminal_showed(game, env):
    with Window("resume", env=env) as window:
        window.wait_for(MY_TURN)
        window.act("q")
        picture = cells(window.screen)
        ways = {
            "Ctrl+L": lambda: window.press("ctrl+l"),
            "a resize to the same size": lambda: window.process.send_signal(signal.SIGWINCH),
            "coming back from Ctrl+Z": lambda: window.press("ctrl+z"),
        }
        for name, ask_for_it in ways.items():
            window.screen.alignment_display()  # It fills every cell with an E.
            ask_for_it()
            window.wait_until(lambda: window.text and cells(window.screen) == picture, name)


_colours = st.sampled_from(["default", "red", "bright_red", "#105030"])
_inks = st.builds(Ink, _colours, _colours, *[st.booleans()] * 4)
_texts = st.lists(st.sampled_from([" ", "  ", "a", "♠", "王", "様", "é"])).map("".join)
_strokes = st.tuples(st.integers(-2, 12), st.integers(0, 2), _texts, _inks)


def _cell_by_cell(canvas, depth):
    """The plainest way to draw a canvas, sharing nothing with `patch` but the colours."""
    for y, row in enumerate(canvas.chars):
        for x, char in enumerate(row):
            ink = canvas.inks[y][x]
            codes = [code for code, on in zip("1247", ink[2:], strict=True) if on]
            codes += colour_at(ink.fg, depth).get_ansi_codes(foreground=True)
            codes += colour_at(ink.bg, depth).get_ansi_codes(foreground=False)
            yield f"\x1b[{y + 1};{x + 1}H\x1b[0;{';'.join(codes)}m{char}"


def _terminal():
    screen = pyte.Screen(BLANK.area.w, BLANK.area.h)
    stream = pyte.Stream(screen)
    stream.feed("\x1b[?7l")
    return screen, stream


@settings(max_examples=60)
@given(st.lists(_strokes, max_size=10), st.sampled_from(["truecolor", "256", "16"]))
def test_a_patch_gives_the_same_screen_as_drawing_every_cell(strokes, depth):
    (patched, stream), old = _terminal(), BLANK
    for count in [*range(1, len(strokes) + 1), len(strokes) // 2]:
        new = Canvas(BLANK.area.w, BLANK.area.h, Ink())
        for stroke in strokes[:count]:
            new.text(*stroke)
        stream.feed(patch(old, new, depth))
        whole, plain = _terminal()
        plain.feed("".join(_cell_by_cell(new, depth)))
        assert cells(patched) == cells(whole)
        assert patch(new, new, depth) == ""
        old = new
