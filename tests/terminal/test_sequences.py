"""Reading the terminal's bytes, however they are split or garbled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from kcorner.ui.terminal.internals import parse
from kcorner.ui.terminal.sequences import Splitter


def Click(x, y):
    return "click", x, y


def Paste(text):
    return "paste", text


class Keyboard:
    """Reads as the driver does, and names each event in brief."""

    def __init__(self):
        self._splitter = Splitter()

    @property
    def timeout(self):
        return self._splitter.timeout

    def feed(self, data):
        return self._named(self._splitter.feed(data))

    def give_up(self):
        return self._named(self._splitter.give_up())

    def _named(self, pieces):
        names = []
        for event in (event for piece in pieces for event in parse(piece)):
            match event:
                case events.Key():
                    names.append(event.key)
                case events.Paste():
                    names.append(Paste(event.text))
                case events.MouseDown():
                    names.append(Click(event.x, event.y))
                case events.MouseScrollDown():
                    names.append("wheel_down")
        return names


READINGS = {
    b"q": ["q"],
    b" ": ["space"],
    b"\r": ["enter"],
    b"\x1bOM": ["enter"],
    b"\x7f": ["backspace"],
    b"\x11": ["ctrl+q"],
    "é王".encode(): ["é", "王"],
    b"\x1b[D": ["left"],
    b"\x1bOC": ["right"],
    b"\x1b[1;5A": ["ctrl+up"],
    b"\x1b[1~": ["home"],
    b"\x1b[6~": ["pagedown"],
    b"\x1b[3;2~": ["shift+delete"],
    b"\x1b[Z": ["shift+tab"],
    b"\x1bOP": ["f1"],
    b"\x1b[[A": ["f1"],
    b"\x1b[24~": ["f12"],
    b"\x1bx": ["alt+x"],
    b"\x1b\r": ["escape", "enter"],
    b"\x1b\x1b[B": ["escape", "down"],
    b"\x1b[<0;12;5M\x1b[<0;12;5m": [Click(11, 4)],
    b"\x1b[<32;-3;5M": [],
    b"\x1b[<0;0;-25M": [Click(0, 0)],
    b"\x1b[<65;1;1M": ["wheel_down"],
    b"\x1b[M \xc8%\x1b[M#\xc8%": [Click(167, 4)],
    b"\x1b[200~a \r\x1b[D\x1b[201~": [Paste("a \r[D")],
    b"\xff": [],
    b"\x00": ["ctrl+@"],
    b"\x1b[I": [],
    b"\x1b[13;2u": ["shift+enter"],
    b"\x1b[13;1:2u": [],
    b"\x1b[99;5u": ["ctrl+c"],
    b"\x1bOn": ["full_stop"],
    b"\x1bOd": ["ctrl+left"],
    b"\x1bOx": ["8"],
    b"\x1bOe": [],
    b"\x1b[27;5;13~": ["ctrl+\r"],
    b"\x1b[?2026;2$y": [],
    b"\x1b[3$": ["shift+delete"],
    b"\x1b[<35;12;5M": [],
    b"\x1b[<0;" + b"9" * 5000 + b";5M": [],
}


@pytest.mark.parametrize("data", READINGS, ids=lambda data: repr(data[:20]))
def test_each_sequence(data):
    keyboard = Keyboard()
    assert keyboard.feed(data) == READINGS[data]
    assert keyboard.timeout is None


@given(st.lists(st.sampled_from([data for data in READINGS if len(data) < 99])), st.integers(1, 7))
def test_a_burst_reads_the_same_however_it_is_split(sent, step):
    keyboard, data = Keyboard(), b"".join(sent)
    pieces = (data[at : at + step] for at in range(0, len(data), step))
    read = [found for piece in pieces for found in keyboard.feed(piece)]
    assert read == [found for data in sent for found in READINGS[data]]


CODES = [data for data in READINGS if data[:2] in (b"\x1b[", b"\x1bO") and data.count(b"\x1b") == 1]


@pytest.mark.parametrize("code", [*CODES, b"\x1b[M nn"], ids=lambda data: repr(data[:20]))
def test_no_part_of_a_code_is_typed_however_late_the_rest_comes(code):
    for cut in range(1, min(len(code), 12)):
        keyboard = Keyboard()
        read = keyboard.feed(code[:cut])
        while keyboard.timeout is not None:
            read += keyboard.give_up()
        read += keyboard.feed(code[cut:])
        assert read == (["escape"] if cut == 1 else Keyboard().feed(code))
        assert keyboard.feed(b"q") == ["q"]


def test_a_code_may_come_a_byte_at_a_time_after_its_esc_has_counted():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b") + keyboard.give_up() == ["escape"]
    assert keyboard.feed(b"O") + keyboard.feed(b"d") + keyboard.feed(b"d") == ["d"]


def test_a_capital_o_long_after_an_esc_is_a_key():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b") + keyboard.give_up() + keyboard.give_up() == ["escape"]
    assert keyboard.feed(b"O") == ["O"]


@pytest.mark.parametrize("reply", [b"\x1b]11;rgb:2e2e/3434/3636\x07", b"\x1bP>|tmux 3.3\x1b\\"])
def test_a_reply_meant_for_another_program_is_dropped(reply):
    assert Keyboard().feed(reply + b"\r\n") == ["enter"]


@given(st.lists(st.sampled_from([*READINGS, b"\x1b[200~", b"\x1b[", b"\x1b"]) | st.binary()))
def test_no_noise_disables_the_quit_key(noise):
    keyboard = Keyboard()
    keyboard.feed(b"".join(noise))
    while keyboard.timeout is not None:
        keyboard.give_up()
    assert keyboard.feed(b"\x11") == ["ctrl+q"]


@pytest.mark.parametrize(
    ("delay", "seconds"), [("300", 0.3), ("", 0.1), ("soon", 0.1), ("-5", 0.1)]
)
def test_escdelay_sets_the_wait_after_a_lone_esc(monkeypatch, delay, seconds):
    monkeypatch.setenv("ESCDELAY", delay)
    keyboard = Keyboard()
    keyboard.feed(b"\x1b")
    assert keyboard.timeout == seconds
