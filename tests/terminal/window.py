"""The real program in a pty that is its controlling terminal, with pyte as the screen."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

KCORNER = (sys.executable, "-m", "kcorner")
PATIENCE = 30
"""Seconds before a wait fails. Only a failing test waits this long, even on a busy machine."""

KEYS = {
    "enter": "\r", "space": " ", "escape": "\x1b", "tab": "\t", "backspace": "\x7f",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
    "ctrl+l": "\x0c", "ctrl+c": "\x03", "ctrl+q": "\x11", "ctrl+z": "\x1a",
}  # fmt: skip
_AT_REST = frozenset({7, 25})  # Private modes: lines wrap and the cursor shows.
_MID_FRAME = 2026
_MODE = re.compile(rb"\x1b\[\?([\d;]+)([hl])")


def press_code(x, y):
    """A terminal's report of the left button. The first cell is 0, 0 here, and 1;1 in the code."""
    return f"\x1b[<0;{x + 1};{y + 1}M"


def move_code(x, y):
    return f"\x1b[<32;{x + 1};{y + 1}M"


def release_code(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}m"


def drag_codes(start, end):
    halfway = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
    return press_code(*start) + move_code(*halfway) + move_code(*end) + release_code(*end)


def write_settings(home, text='pace = "instant"\nguided = ["kings", "liverpool"]\n'):
    Path(home).mkdir(parents=True, exist_ok=True)
    (Path(home) / "settings.toml").write_text(text, encoding="utf-8")


def environment(**changes):
    """A plain 256-colour UTF-8 terminal, whatever runs the tests. None unsets a variable."""
    home = changes.get("KCORNER_HOME") or os.environ["KCORNER_HOME"]
    plain = {"PATH": os.environ.get("PATH", os.defpath), "TERM": "xterm-256color"}
    plain |= {"LANG": "C.UTF-8", "KCORNER_HOME": home, "HOME": home, "TMPDIR": home}
    plain["PYTHONPATH"] = os.environ.get("PYTHONPATH")  # It may say which copy is being tested.
    return {name: str(value) for name, value in (plain | changes).items() if value is not None}


def has_ended(pid):
    """Return whether a process that isn't our child has ended. A zombie counts as ended."""
    if not Path("/proc/self").exists():
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        return state.strip()[:1] in (b"", b"Z")
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except OSError:
        return True


class Window:
    """`Window("new", "--seed", "1")` runs kcorner. Use it in a `with`, which ends the process.

    `env` changes `environment()`, and `streams` may redirect stdin, stdout or stderr.
    """

    def __init__(
        self, *args, program=KCORNER, size=(80, 24), env=None, cwd=None, controlling=True, **streams
    ):
        self.master, self.slave = os.openpty()
        self.output = bytearray()
        self.screen = pyte.Screen(*size)
        self.modes = set(_AT_REST)
        self._stream = pyte.ByteStream(self.screen)
        self._fed = self._scanned = 0
        self.line_settings = termios.tcgetattr(self.slave)
        self.resize(*size)

        def prepare():
            for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTSTP):
                signal.signal(number, signal.SIG_DFL)  # A background job inherits them ignored.
            if controlling:
                fcntl.ioctl(self.slave, termios.TIOCSCTTY, 0)

        self.process = subprocess.Popen(
            [*map(str, program), *map(str, args)],
            env=environment(**env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=prepare,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave) | streams,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self.slave)

    def _feed(self):
        """pyte would print the end of kitty's code, which terminals pass over."""
        self._stream.feed(re.sub(rb"\x1b\[<\d*u", b"", self.output[self._fed :]))
        self._fed = len(self.output)

    @property
    def lines(self):
        self._feed()
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return ["".join(self.screen.buffer[y][x].data for x in columns).rstrip() for y in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def title(self):
        return self.lines[0].strip()

    @property
    def status(self):
        return self.lines[-2].strip()

    @property
    def footer(self):
        return self.lines[-1].strip()

    @property
    def restored(self):
        """Whether line settings, screen, cursor and mouse are all as they were at the start."""
        return self.modes == _AT_REST and termios.tcgetattr(self.slave) == self.line_settings

    @property
    def last_words(self):
        """What was printed on the ordinary screen, after the program left its own."""
        after = self.output.rpartition(b"\x1b[?1049l")[2]
        return re.sub(rb"\x1b\[[\d;?]*[a-zA-Z]", b"", after).decode().splitlines()

    def receive(self, wait):
        return os.read(self.master, 65536) if select.select([self.master], [], [], wait)[0] else b""

    def read(self, wait=0.0):
        """Take in all that has been sent, waiting that long for the first of it. Returns bytes."""
        before = len(self.output)
        while self.master is not None and (data := self.receive(wait)):
            self.output += data
            wait = 0
        for found in _MODE.finditer(self.output, self._scanned):
            change = self.modes.update if found[2] == b"h" else self.modes.difference_update
            change(map(int, found[1].split(b";")))
            self._scanned = found.end()
        return len(self.output) - before

    def forget_half_a_frame(self):
        """Leave out a frame that a kill cut short, as a terminal that draws whole frames would."""
        if _MID_FRAME in self.modes:
            del self.output[self.output.rindex(b"\x1b[?2026h") :]

    def wait_until(self, ready, what="a condition", patience=PATIENCE, pause=0.05):
        """Returns what `ready` gave. It is never asked about half a frame."""
        deadline = time.monotonic() + patience
        while True:
            ended = self.process.poll() is not None
            self.read()
            if _MID_FRAME not in self.modes and (answer := ready()):
                return answer
            if ended or time.monotonic() > deadline:
                why = f"ended with status {self.process.returncode}" if ended else "timed out"
                raise AssertionError(f"{why} waiting for {what}:\n{self.text}")
            self.read(pause)

    def wait_for(self, *texts):
        """Wait for any of these to be on the screen, and return the first that is."""

        def found():
            screen = self.text
            return next((text for text in texts if text in screen), None)

        return self.wait_until(found, texts)

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self.read(0.005) or time.sleep(0.001)
        self.read(0.02)
        return self.process.returncode

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            data = data[os.write(self.master, data) :]

    def press(self, keys):
        """Space-separated keys, all in one write."""
        self.send("".join(KEYS.get(key, key) for key in keys.split()))

    def act(self, keys):
        """Press keys and wait for the text to change.

        PgDn goes first. It is harmless, and tells the slip guard that the next key is meant.
        Esc needs none, and takes so long that a page turned would pass for its effect.
        """
        before = self.text
        self.press(keys if keys == "escape" else f"pagedown {keys}")
        self.wait_until(lambda: self.text != before, f"{keys} to do something")

    def cell_of(self, text):
        """The last place on the screen that shows this text."""
        y, line = [row for row in enumerate(self.lines) if text in row[1]][-1]
        return line.index(text), y

    def click(self, text):
        cell = self.cell_of(text)
        self.send(press_code(*cell) + release_code(*cell))

    def resize(self, columns, rows):
        self._feed()
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def quit(self):
        self.press("ctrl+q")
        return self.wait_for_exit()

    def hang_up(self):
        """Close the terminal's end, as when its window is closed."""
        if self.master is not None:
            with suppress(OSError):
                os.close(self.master)
            self.master = None
