"""The main job, by keys alone, in the real program at 80×24."""

import re

import pytest

from kcorner.storage import saves
from tests.terminal.playing import (
    MY_TURN,
    STANDINGS,
    await_turn,
    play_hand,
    play_into_turn,
    saved_game,
    saved_moves,
)
from tests.terminal.window import Window


def _step_through(window, hand):
    window.wait_for(f"hand {hand.number} of 2")
    window.press("home")
    for move in range(len(hand.moves)):
        window.wait_for(f"move {move} of {len(hand.moves)}")
        assert "End of the hand" not in window.status
        window.press("right")
    window.wait_for("End of the hand")
    assert window.title.endswith(f"move {len(hand.moves)} of {len(hand.moves)}")


def without_legends(window):
    """The two edges above the hand explain the marks afresh in each run."""
    at = next(y for y, line in enumerate(window.lines) if "─ Hand ─" in line)
    return window.lines[: at - 1] + window.lines[at + 1 :]


def test_play_two_hands_quit_in_mid_turn_resume_and_replay(home):
    with Window("new", "--rule", "hands=2", "--seed", "3") as window:
        play_hand(window)
        window.act("enter")
        play_into_turn(window)
        assert "hand 2 of 2" in window.title
        left = without_legends(window)
        assert window.quit() == 0 and window.restored

    with Window() as window:
        window.wait_for("Continue")
        window.press("enter")
        window.wait_for(MY_TURN)
        assert without_legends(window) == left
        play_hand(window)
        window.act("enter")
        assert await_turn(window) == STANDINGS
        record = saves.load(saved_game(home))
        assert record.finished and len(record.hands) == 2
        for name, total in zip(record.names, record.standing.totals, strict=True):
            assert re.search(rf"{name} .* \+?{total} ", window.text)

        written = saved_game(home).read_bytes()
        window.act("r")
        window.act("p")
        _step_through(window, record.hands[0])
        window.act("n")
        _step_through(window, record.hands[1])
        assert window.quit() == 0 and window.restored
    assert saved_game(home).read_bytes() == written


def test_enter_alone_seats_a_newcomer(home):
    (home / "settings.toml").unlink()
    with Window() as window:
        window.wait_for("K C O R N E R")
        window.press("enter")
        window.wait_for("Layout")
        assert all(pane in window.text for pane in ("Hand", "Pool", "Log"))


@pytest.mark.slow
def test_the_newer_of_two_windows_takes_the_game_over(table, home):
    before = saved_moves(home)
    with Window("resume") as newer:
        newer.wait_for(MY_TURN)
        newer.act("enter")
        table.press("pagedown space")
        table.wait_for("Another window has taken over")
        assert table.quit() == 0
        assert saved_moves(home) == [*before, "p1 play 4S S"]
        newer.act("space")
        assert newer.quit() == 0
    assert saved_moves(home)[len(before) :][:2] == ["p1 play 4S S", "p1 end"]


@pytest.mark.slow
def test_an_idle_older_window_says_so_unasked(table):
    with Window("resume") as newer:
        newer.wait_for(MY_TURN)
        table.wait_for("Another window has taken over")
        assert "Another window" not in newer.text
