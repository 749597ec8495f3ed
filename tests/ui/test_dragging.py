"""Dragging with the mouse: what both games share, shown at the Kings table."""

import pytest

from kcorner.controls.kings.choices import STOCK
from kcorner.core.record import Player as Seat
from kcorner.games.kings.model import PLACES
from kcorner.storage.settings import save_settings
from tests.terminal.window import press_code, release_code
from tests.ui.emulator import Emulator
from tests.ui.friends import PEOPLE, Guest, open_room
from tests.ui.harness import Player, biggest_hand, dealt, moves_of
from tests.ui.liverpool_driver import TO_LAYING_OFF, seated, staged
from tests.ui.mouse import Mouse, spots_on

HAND, CROSS = "KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"
N, E, S, W, NW, NE, SE, SW = range(len(PLACES))
TITLE = (30, 0)


def sit(size=(80, 24), depth="truecolor", **more):
    player = Player(dealt(HAND, CROSS, **more), size, depth)
    return player, Mouse(player)


def bytes_sent(player, work):
    before = len(player.app.sent)
    work()
    return len("".join(player.app.sent[before:]).encode())


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
def test_cards_and_side_piles_go_where_they_are_dropped(size):
    player, mouse = sit(size)
    for source, target in (("KS", SE), (E, N), ("5C", E)):
        mouse.drag(source, target)
    assert moves_of(player.session) == ["p1 play KS SE", "p1 move E N", "p1 play 5C E"]


@pytest.mark.parametrize("depth", ["256", "none"])
def test_the_screen_shows_what_is_carried_and_where_it_may_land(depth):
    player, mouse = sit(depth=depth)
    terminal = Emulator(player)
    mouse.press("9D").move(STOCK)
    assert "[9♦]" in player.screen and "▲S" in player.screen
    assert player.status == "Drop 9♦ on S."
    mouse.move(S)
    assert "▶9♦◀" in player.screen and player.status == "Letting go plays 9♦ on 10♠ (S)."
    mouse.move(N)
    assert "[9♦]" in player.screen and "8♥" in player.status
    mouse.release(TITLE)
    assert "[9♦]" not in player.screen
    terminal.assert_fresh()


def test_a_step_of_a_drag_is_cheap_and_other_movement_is_free():
    player, mouse = sit(depth="256")
    assert bytes_sent(player, lambda: mouse.send("\x1b[<35;20;8M\x1b[<34;21;8M")) == 0
    assert bytes_sent(player, lambda: mouse.press(TITLE).move("9D").move(S).release(S)) == 0
    x, y = mouse.cell(STOCK)
    mouse.press("9D").move((x, y))
    assert 0 < bytes_sent(player, lambda: mouse.move((x + 1, y))) < 200


@pytest.mark.parametrize("target", [TITLE, STOCK, "QH", "9D", (60, 12), (500, 9), (-7, -2)])
def test_a_drop_anywhere_else_only_leaves_the_card_selected(target):
    player, mouse = sit()
    mouse.press("9D").release("9D")  # Another click would play it.
    mouse.press("9D").move(S).move(target).release(target)
    assert moves_of(player.session) == [] and player.app.mouse.drag is None
    assert player.status == "Enter plays 9♦ on 10♠ (S)."


@pytest.mark.parametrize("size", [(60, 20), (120, 40)])
def test_nothing_lies_at_the_windows_edge_where_a_pointer_outside_it_is_reported(size):
    width, height = size
    edge = [(x, y) for x in (0, width - 1) for y in range(height)]
    edge += [(x, y) for x in range(width) for y in (0, height - 1)]
    for player in (Player(biggest_hand(), size), seated(staged(TO_LAYING_OFF), size=size)):
        assert spots_on(player.page)
        for cell in edge:
            pane, region = player.page.get_widget_at(*cell)
            assert pane.spot_at(-region.offset + cell) is None


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("9D", NW, "king"),
        ("QH", S, "Q♥"),
        (W, S, "2♦"),
        (NW, S, "There is no pile at NW."),
        (STOCK, "9D", "The stock can't be dragged"),
    ],
)
def test_an_illegal_drag_says_why(source, target, reason):
    player, mouse = sit()
    mouse.drag(source, target)
    assert moves_of(player.session) == []
    assert player.page.refused and reason in player.page.notice
    assert player.page.notice in player.screen


def test_a_corner_cannot_be_dragged():
    _, mouse = sit()
    mouse.drag("KS", NW)
    assert "A corner never moves." in mouse.drag(NW, NE).screen


def test_with_assists_off_only_the_drop_tells_whether_it_fits():
    save_settings(assists="none")
    player, mouse = sit()
    mouse.press("9D").move(STOCK)
    assert player.status == "Drop 9♦ on a pile." and "▲" not in player.screen
    for place in (N, S):
        mouse.move(place)
        assert player.status == f"Letting go puts 9♦ on {PLACES[place]}, if it fits."
    assert mouse.release(N).page.refused
    assert moves_of(mouse.drag("9D", S).session) == ["p1 play 9D S"]


def test_a_click_may_wobble_and_a_drag_needs_no_reports_on_its_way():
    player, mouse = sit()
    x, y = mouse.cell("9D")
    for _ in range(2):
        mouse.press((x, y)).move((x + 1, y - 1)).release((x + 1, y - 1))
    mouse.press("7S").release(N)
    assert moves_of(player.session) == ["p1 play 9D S", "p1 play 7S N"]


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda player: player.press("escape"),
        lambda player: player.press("k"),
        lambda player: player.resize(81, 24),
        lambda player: Mouse(player).send("\x1b[<2;9;9M\x1b[<2;9;9m"),
    ],
    ids=["escape", "another key", "a resize", "the right button"],
)
def test_an_interrupted_drag_makes_no_move(interrupt):
    player, mouse = sit()
    mouse.press("9D").move(S)
    interrupt(player)
    assert "▶9♦◀" not in player.screen and "Menu" not in player.screen
    assert moves_of(mouse.release(S).session) == []


def test_a_drop_out_of_turn_or_from_an_earlier_turn_makes_no_move():
    player, mouse = sit()
    player.press("space")
    assert "It is not your turn." in mouse.drag("KS", SW, gap=0.1).screen
    mouse.press("KS", gap=0.1).move(SW)
    player.wait_until(lambda: player.my_turn).wait(1)
    assert "The table has changed since you picked that up." in mouse.release(SW).screen
    assert not any("KS" in move for move in moves_of(player.session))


def test_a_click_that_spans_a_change_of_position_only_selects():
    player, mouse = sit()
    player.press("space")
    mouse.press("KS", gap=0.1).release("KS")
    cell = mouse.cell("KS")
    mouse.press(cell, gap=0.1)
    player.wait_until(lambda: player.my_turn)
    mouse.release(cell)
    assert player.my_turn and "K♠" in player.status
    assert not any("KS" in move for move in moves_of(player.session))


def test_a_drag_that_begins_just_as_the_turn_does_is_a_slip():
    player, mouse = sit()
    player.press("space").wait_until(lambda: player.my_turn)
    made = moves_of(player.session)
    assert moves_of(mouse.drag("KS", SW, gap=0).session) == made
    assert moves_of(mouse.drag("KS", SW).session) == [*made, "p1 play KS SW"]


def test_a_double_click_on_the_stock_ends_one_turn():
    save_settings(pace="instant")
    player, mouse = sit()
    click = press_code(*mouse.cell(STOCK)) + release_code(*mouse.cell(STOCK))
    player.wait(1)
    made = moves_of(mouse.send(click).player.wait(0.1).session)
    assert made and player.my_turn
    assert moves_of(mouse.send(click).player.session) == made


def test_a_hint_stays_until_the_drop():
    player, mouse = sit()
    player.press("h")
    mouse.press("9D").move(S)
    assert "─ Hint" in player.screen
    assert "─ Hint" not in mouse.release(S).screen


def test_a_hand_over_shows_no_card_of_a_drag():
    player, mouse = sit(players=(Seat("Ann", "human"), Seat("Ben", "human")))
    player.press("enter")
    mouse.press("9D").move(S)
    player.do(player.page.action_end_turn)
    assert "Ben" in player.screen and "9♦" not in player.screen
    assert len(moves_of(mouse.release((20, 9)).session)) == 1


def test_a_guest_can_drag_and_a_watcher_cannot():
    room = open_room(dealt(HAND, CROSS, players=PEOPLE[:2]).record)
    ann, ben, watcher = (Guest(room, seat) for seat in (0, 1, None))
    assert "\x1b[?1002h" in "".join(ann.app.sent)
    Mouse(watcher).drag(E, N)
    Mouse(ann).drag("9D", S)
    assert "Ann plays 9♦ on 10♠." in ben.words and "moves" not in ben.words.partition("Log")[2]
