"""The page that shows round a box is as up to date as if nothing covered it."""

import pytest

from tests.ui import scenes
from tests.ui.emulator import Emulator
from tests.ui.friends import PEOPLE, Guest, open_room
from tests.ui.harness import dealt
from tests.ui.scenes import SCENES, WINNING_HAND

LARGE = (130, 42)  # Much of the page then shows round a box.
BOXES = [name for name, scene in SCENES.items() if scene.is_box and name != "later_copy"]


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    scenes.make_quick(monkeypatch, tmp_path)


def test_a_solved_puzzle_shows_its_last_card_played_and_the_new_rating():
    player = SCENES["puzzle"].open(size=LARGE)
    assert "Rating 1000" in player.screen
    *first, last = player.page.flow.goal._challenge.solution
    player.do(player.page.submit, first)
    assert "0 cards" not in player.screen
    player.do(player.page.submit, [last])
    assert "Solved!" in player.screen and "0 cards" in player.screen
    assert "Rating 1032" in player.screen.split("\n")[0]
    Emulator(player).assert_fresh()


@pytest.mark.slow
@pytest.mark.parametrize("scene", BOXES)
def test_a_change_to_the_page_shows_round_any_box(scene):
    player = SCENES[scene].open(size=LARGE)
    below = player.app.pages[-2]
    pane = next(pane for pane in below.query("Pane") if pane.region and pane.region.y == 0)
    pane.paint = lambda canvas: canvas.text(0, 0, "Changed", player.app.look.text)
    assert player.do(below.redraw).screen.startswith("Changed")


@pytest.mark.parametrize("keys", ["escape", "p", "c"], ids=["menu", "people", "chat"])
def test_a_friends_move_shows_round_any_box_at_a_hosted_table(keys):
    table = open_room(dealt(*WINNING_HAND, players=PEOPLE[:2]).record)
    ann = Guest(table, 0)
    ben = Guest(table, 1, LARGE).press(keys)
    assert ben.page.is_modal and "Ann corners K♠" not in ben.words
    ann.press("k enter")
    assert ben.page.is_modal and "Ann corners K♠" in ben.words


def test_it_follows_a_resize_that_came_while_the_box_too_was_covered():
    player = SCENES["best_line"].open()
    terminal = Emulator(player)
    terminal.resize(*LARGE)
    assert "Verdict" in player.press("escape").screen
    terminal.assert_fresh()
