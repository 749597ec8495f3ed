"""Measuring a program in a pty from the outside. Linux only."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from tests.terminal.window import PATIENCE

_QUIET = 0.02  # Seconds of silence that end an answer.
_BOTS_AT_WORK = ("skips ahead", "shows the score")


class Answer(NamedTuple):
    ms: float
    cpu_ms: float
    size: int


def cpu_ms(window):
    """All threads' CPU time so far, by the clock that clock_getcpuclockid would name."""
    return time.clock_gettime(~window.process.pid << 3 | 2) * 1000


def peak_mib(window):
    """Peak resident memory, summed over the program and any processes that it has started."""
    total = 0
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if (
                int((folder / "stat").read_text().rpartition(") ")[2].split()[3])
                == window.process.pid
            ):
                total += int(re.search(r"VmHWM:\s*(\d+)", (folder / "status").read_text())[1])
        except OSError:
            continue
    return total / 1024


def settle(window, quiet=0.2):
    while window.read(quiet):
        pass


def answer(window, keys, done=None):
    """Press keys, and measure until their answer ends, or until a frame makes `done` true."""
    size, cpu, start = len(window.output), cpu_ms(window), time.perf_counter()
    window.press(keys)
    while True:
        assert window.read(PATIENCE), f"no answer to {keys[:40]}:\n{window.text}"
        end = time.perf_counter()
        while not done and window.read(_QUIET):
            end = time.perf_counter()
        if not done or done():
            return Answer((end - start) * 1000, cpu_ms(window) - cpu, len(window.output) - size)


def seconds_until_at_rest(window, most=300):
    """Wait for any reviews in the background to end, and return how long that took."""
    start = time.perf_counter()
    while idle(window, 0.5)[1] > 50 and time.perf_counter() < start + most:
        pass
    return time.perf_counter() - start


def idle(window, seconds):
    """Bytes sent, and the percentage of a core used, while nobody presses anything."""
    settle(window)
    cpu, start = cpu_ms(window), time.perf_counter()
    time.sleep(seconds)
    return window.read(), (cpu_ms(window) - cpu) / (time.perf_counter() - start) / 10


def keeps_a_burst(window):
    """Whether 222 keys in one write end where the same keys would, one at a time."""
    window.press("end")
    settle(window)
    answer(window, "home")
    answer(window, "right")
    expected = window.lines[-7:]  # The hand and below. A legend above may grow on the way.
    answer(window, "right")
    window.press("right " * 20 + "home " + "right left " * 100 + "right")
    window.read(PATIENCE)
    settle(window, 1)
    return window.lines[-7:] == expected


def bots_at_work(window):
    return any(words in window.status for words in _BOTS_AT_WORK)


def next_key(window):
    """Wait for the person's part in either game. Returns a key, and whether it moves a card."""
    window.wait_until(lambda: window.footer and not bots_at_work(window), "a turn")
    status = window.status
    if re.match("Enter (plays|opens|puts|moves)", status):
        return "enter", True
    if "Space draws." in status:
        return "space", True
    if status.startswith("Enter"):
        return "enter", False
    if status.endswith("anyway."):
        settle(window)  # A refusal drops the keys that follow it at once.
    if "you must move" in window.text:
        return ("m" if "m pile" in window.footer else "right"), False
    return ("d" if "d discard" in window.footer else "space"), False


def play_to_a_card_move(window):
    """Returns its key, which is then past the slip guard."""
    while not (step := next_key(window))[1]:
        window.act(step[0])
    window.press("pagedown")
    settle(window, 0.05)
    return step[0]


def visit_every_screen(window):
    """Play the hand at a table out, and then open all that can be opened."""
    for key in ("v", "escape", "?", "escape"):
        window.act(key)
    while (step := next_key(window)) and "Summary" not in window.text:
        window.act(step[0])
    tour = (
        ("r", "Replay"), ("x", "Export"), ("enter", "Type a folder"), ("escape", "Next"),
        ("c", "Chance of going"), ("escape", "Hands"), ("escape", "Summary"), ("s", "Scores"),
        ("escape", "Summary"), ("escape", "Hand "), ("escape", "Menu"), ("up enter", "K C O R"),
        ("n", "Set up"), ("escape", "K C O R"), ("s", "Preview"), ("escape", "K C O R"),
        ("t", "You play like"), ("escape", "K C O R"), ("h", "1 session"), ("t", "Trash"),
    )  # fmt: skip
    for keys, shows in tour:
        settle(window, 0.3)
        window.press(keys)
        window.wait_for(shows)


def _take_a_step(window):
    """Press the person's next key, once any refusal has stopped dropping the keys after it."""
    settle(window, 0.1)
    window.act(next_key(window)[0])


def keys_while_bots_think(window, count):
    """Milliseconds for each cursor move. At the instant pace, bots at work are thinking."""

    def hand():
        return window.lines[-7:-3]

    def answered():
        return hand() != before or not bots_at_work(window)

    times = []
    while len(times) < count:
        if "skips ahead" not in window.status:
            _take_a_step(window)
            continue
        before = hand()
        if len(re.findall("[♠♥♣♦]", "".join(before))) > 3:  # The cursor has somewhere to go.
            times.append(answer(window, "right", answered).ms)
        window.read(0.03)
    return times


def ms_to_quit_while_bots_think(window):
    while "skips ahead" not in window.status:
        _take_a_step(window)
    start = time.perf_counter()
    window.press("ctrl+q")
    while window.process.poll() is None:
        window.read(0.001)
    assert window.process.returncode == 0
    return (time.perf_counter() - start) * 1000
