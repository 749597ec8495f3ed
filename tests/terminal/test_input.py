"""Keys, clicks and line noise, through a real pty."""

import pytest

from tests.terminal.playing import MY_TURN, saved_moves
from tests.terminal.window import Window, move_code, press_code, release_code, write_settings

pytestmark = pytest.mark.slow


def test_line_noise_neither_crashes_nor_moves(table, home):
    before = saved_moves(home)
    for noise in (
        b"\xff\xfe\xc3",  # Not UTF-8.
        b"\x1b[M \xff\xff\x1b[M#\xff\xff",  # An old-style click, far to the right.
        b"\x1b[115;5u\x1b[1;2;3s\x1b[?62;4c",  # Sequences that end in keys of the table.
        b"\x1b[200~4\r s\x1b[201~",  # A paste.
    ):
        table.send(b"4" + noise + b"q")
        table.wait_for("Q♥ needs")
        table.press("9")
        table.wait_for("9♠ needs")
    assert saved_moves(home) == before
    assert table.quit() == 0


def test_an_arrow_key_split_by_a_slow_link_does_nothing_final(table, home):
    before = saved_moves(home)
    for rest in ("[A", "[B", "[C", "[D", "OA", "[M ~~"):
        table.press("escape")
        table.wait_for("Menu")
        table.send(rest)
        table.press("escape")
        table.wait_until(lambda: "Menu" not in table.text)
    assert table.status == "Enter plays 4♠ on 5♦ (S)."
    assert saved_moves(home) == before


def test_a_burst_is_kept_in_order(table, home):
    before = saved_moves(home)
    table.press("q " + "right left right " * 63 + "enter u 4 enter u 4 enter a")
    table.wait_until(lambda: "A♣ needs" in table.status and "5 cards" in table.text)
    assert saved_moves(home) == [*before, "p1 play 4S S"]


def test_a_refusal_drops_the_rest_of_the_burst(table, home):
    before = saved_moves(home)
    table.press("q enter space ctrl+q")
    assert table.wait_for_exit() == 0
    assert saved_moves(home) == before


def test_esc_and_a_letter_are_two_keys_unless_alt_is_bound(game, home):
    write_settings(home, '[keys]\n"table.view" = "alt+p"\n')
    with Window("resume") as window:
        window.wait_for(MY_TURN)
        window.send("\x1bp")
        window.wait_until(lambda: "Layout" not in window.text)
        window.send("\x1bq")
        window.wait_for("Q♥ needs")


def test_the_mouse_selects_plays_and_scrolls(table, home):
    table.act("9")  # A click counts as final, so the slip guard would drop one made at once.
    table.click("Q♥")
    table.wait_for("Q♥ needs")
    row = next(y for y, line in enumerate(table.lines, 1) if "→S  " in line)
    column = table.lines[row - 1].index("→S") + 1
    for button in (32, 35):  # Down and up, in the codes that tmux may send once reattached.
        table.send(b"\x1b[M" + bytes([button, 32 + column, 32 + row]))
    table.wait_for("Enter plays 4♠")
    table.click("5♦  ")
    table.wait_for("│   5♦. ")  # The end of the log.
    assert "You play Q♠ on K♥ and 4♠ on" in table.text
    assert saved_moves(home)[-1] == "p1 play 4S S"
    table.send("\x1b[<64;60;10M")
    table.wait_until(lambda: "│   5♦. " not in table.text)


def test_a_card_is_dragged_and_the_terminal_reports_no_other_movement(table, home):
    assert 1002 in table.modes and 1003 not in table.modes
    before = saved_moves(home)
    table.act("9")  # A press counts as final, so the slip guard would drop one made at once.
    south = table.cell_of("S [s]")
    for end in ((-4, -2), south):  # Some terminals follow the pointer out of the window.
        table.send(press_code(*table.cell_of("→S  ")) + move_code(*south))
        table.wait_for("Letting go plays 4♠ on 5♦ (S).")
        assert "▶4♠◀" in table.text and saved_moves(home) == before
        table.send(move_code(*end) + release_code(*end))
        table.wait_until(lambda: "Letting go" not in table.status)
    table.wait_for("5 cards")
    assert saved_moves(home) == [*before, "p1 play 4S S"]
    assert table.quit() == 0 and table.restored
