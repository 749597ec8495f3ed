"""A deal of Liverpool in the real program, by keys alone."""

import pytest

from kcorner.live.session import Session
from kcorner.storage.saves import GameFile
from tests.terminal.playing import SUMMARY, saved_moves
from tests.terminal.window import Window
from tests.ui.liverpool_driver import staged

pytestmark = pytest.mark.slow


def answer(window, status, keys):
    window.wait_until(lambda: status in window.status, status)
    window.act(keys)


def test_a_deal_is_played_resumed_at_a_buy_and_replayed(home):
    record = staged(deals=1)
    file = GameFile.create(record)
    Session(record, file).save()
    file.close()

    with Window("resume") as window:
        answer(window, "Space draws", "space")
        answer(window, "d discards", "k d")
        window.wait_for("b buys 7♣")
        assert window.quit() == 0

    with Window("resume") as window:
        answer(window, "b buys 7♣", "b")
        answer(window, "Space draws", "space")
        answer(window, "Enter goes down with 7s", "enter")
        answer(window, "d discards Q♣", "d")
        answer(window, "Space draws", "space")
        answer(window, "d discards", "9 enter")
        answer(window, "d discards", "j enter")
        answer(window, "Enter swaps J♦", "enter")
        answer(window, "d discards", "l")
        answer(window, "d discards 2♦, and you are out", "d")
        window.wait_for(SUMMARY)
        assert "You go out!" in window.text and window.quit() == 0

    moves = saved_moves(home)
    assert {"buy", "down", "lay", "swap"} <= {m.split()[1] for m in moves if m.startswith("p1")}

    with Window("replay") as window:
        for at in range(len(moves)):
            window.wait_for(f"move {at} of {len(moves)}")
            window.press("right")
        window.wait_for("End of the deal. You go out.")
        assert window.quit() == 0
    assert saved_moves(home) == moves
