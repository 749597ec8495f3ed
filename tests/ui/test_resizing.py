"""Any size, at any moment. tests/ui/test_monkey.py tries the same at random."""

import sys
from random import Random

import pytest
from textual.app import App
from textual.screen import Screen

from kcorner.core.record import Player as Seat
from kcorner.core.record import Record, bot, default_players
from kcorner.games import kings
from kcorner.storage.settings import save_settings
from kcorner.ui.draw.canvas import Canvas, wrap
from kcorner.ui.table.log import LogPane
from kcorner.ui.terminal.remote import LARGEST
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.scrolling import LongList, TextView
from tests.ui import scenes
from tests.ui.emulator import Emulator
from tests.ui.harness import Player, dealt, key_event, started
from tests.ui.scenes import SCENES, WINNING_HAND

ODD_SIDES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 25, 40)


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    scenes.make_quick(monkeypatch, tmp_path)


def test_a_table_is_enlarged_as_a_key_arrives():
    player = SCENES["kings"].open().wait(2)
    terminal = Emulator(player)
    terminal.resize(160, 45)
    player.send(key_event("right")).wait(0.05)
    terminal.assert_fresh()


def test_a_pane_whose_height_changes_just_after_a_resize_gets_that_height():
    """The scores give way to a log that is scrolled, until it finds no more lines to show."""
    player = Player(started(Record.new(kings, {}, default_players(4))), (210, 55))
    terminal = Emulator(player)
    player.page.query_one(LogPane).step(-1)
    terminal.resize(100, 24)
    terminal.resize(100, 22)
    player.wait(player.RESIZE_TIME)
    terminal.assert_fresh()


@pytest.mark.slow
def test_a_window_is_dragged_smaller_with_the_menu_open():
    player = SCENES["menu"].open(size=(100, 40))
    terminal = Emulator(player)
    for height in range(39, 15, -1):
        terminal.resize(100, height)
        player.send(key_event("down"))
        player.wait(0.02)
    terminal.resize(100, 22)
    player.wait(0.02)
    terminal.assert_fresh()


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["menu", "export", "set_up"])
def test_a_window_may_be_too_narrow_for_a_list_or_a_field_to_have_any_width(scene):
    player = SCENES[scene].open()
    before = player.screen
    for width in (9, 2):
        assert player.resize(width, 24).resize(80, 24).screen == before


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["kings", "guest_table"])
@pytest.mark.parametrize(
    ("depth", "theme"), [("16", "felt"), ("none", "felt"), ("256", "terminal")]
)
def test_blanks_are_drawn_where_the_background_is_the_terminals_own(scene, depth, theme):
    player = SCENES[scene].open(depth=depth)
    player.do(lambda: player.app.change_settings(theme=theme))
    terminal = Emulator(player)
    terminal.resize(100, 30)
    player.wait(player.RESIZE_TIME)
    terminal.assert_fresh()
    for y in range(30):
        terminal.scribble(40, y)
    player.press("ctrl+l")
    terminal.assert_fresh()


@pytest.mark.parametrize("scene", ["kings", "guest_table"])
def test_a_resize_that_ends_where_it_began_restores_the_cells_that_were_lost(scene):
    player = SCENES[scene].open()
    terminal = Emulator(player)
    terminal.resize(40, 10)
    terminal.resize(80, 24)
    player.wait(player.RESIZE_TIME)
    terminal.assert_fresh()


def test_a_guests_terminal_is_cleared_beyond_the_largest_size_that_is_drawn():
    player = SCENES["guest_arrival"].open()
    terminal = Emulator(player)
    terminal.resize(LARGEST.width + 10, LARGEST.height + 5)
    terminal.scribble(LARGEST.width + 2, LARGEST.height + 2)
    player.wait(player.RESIZE_TIME)
    assert player.app.size == LARGEST
    terminal.assert_fresh()


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["home_dialog", "settings", "menu", "replay", "coach", "cut"])
def test_a_resized_page_is_as_one_opened_at_that_size(scene):
    small = SCENES[scene].open(size=(60, 20))
    large = SCENES[scene].open(size=(130, 42))
    small_picture = small.screen
    large_picture = large.screen
    assert small.resize(130, 42).screen == large_picture
    assert large.resize(60, 20).screen == small_picture


def test_long_names_are_cut_to_the_new_width_and_the_selection_stays():
    def table(size):
        players = (Seat("You", "human"), Seat("王" * 20, "easy"), bot("easy", 2))
        player = Player(dealt(*WINNING_HAND, players=players), size).press("k enter space")
        return player.wait_until(lambda: player.my_turn).press("right")

    def without_legends(player):
        """A legend keeps its marks in the order in which they came."""
        return [line for line in player.screen.split("\n") if "selected" not in line]

    save_settings(guided=["kings"])
    narrow = table((60, 24))
    assert narrow.controls.names[1] == "王" * 11 + "…"
    assert without_legends(narrow.resize(110, 30)) == without_legends(table((110, 30)))


@pytest.fixture
def window_out_of_bounds(monkeypatch):
    """Fails the test if kcorner asks for the size of the window while a pane is painted."""

    def guarded(size):
        def get(node):
            frame = sys._getframe(1)
            is_ours = frame.f_globals["__name__"].startswith("kcorner.")
            while is_ours and frame:
                assert frame.f_code.co_name not in ("paint", "paint_line"), "a painter asked"
                frame = frame.f_back
            return size.fget(node)

        return property(get)

    for kind in (App, Screen):
        monkeypatch.setattr(kind, "size", guarded(kind.size))


@pytest.mark.slow
@pytest.mark.parametrize("scene", SCENES)
def test_a_painter_knows_only_its_canvas_and_that_may_be_any_size(scene, window_out_of_bounds):
    rng = Random(scene)
    player = SCENES[scene].open(depth=rng.choice(["256", "none"]))
    look = player.app.look
    for window in ((80, 24), (116, 38)):  # A compact table, and a roomy one.
        player.resize(*window)
        for pane in player.page.query(Pane):
            if pane.region:
                sizes = [(rng.choice(ODD_SIDES), rng.choice(ODD_SIDES)) for _ in range(12)]
                for size in [(1, 1), (150, 1), (1, 50), (150, 50), *sizes]:
                    canvas = Canvas(*size, look.text)
                    pane.paint(canvas)
                    assert {len(row) for row in canvas.chars} == {size[0]}
        for view in player.page.walk_children():
            if isinstance(view, LongList | TextView) and view.virtual_size.height:
                for width in ODD_SIDES:
                    view.paint_line(Canvas(width, 1, look.text), 0)


def test_a_page_that_opens_as_the_player_quits_is_not_fitted_to_the_window():
    """Textual mounts no widgets once the app is exiting, so the page has none to fit."""
    player = Player()
    player.do(lambda: (player.app.on_show_help(), player.app.leave(0)))
    player.close()
    assert player.exit_status == 0 and not player.app.crash


def test_text_with_spare_spaces_wraps_on_a_canvas_narrower_than_its_margins():
    assert "".join(wrap(" a  b", -3)) == "ab"
