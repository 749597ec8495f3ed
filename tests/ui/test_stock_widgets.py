"""Textual's own widgets and test tools work on our pages, with nothing done to adapt them."""

import gc
import html
import re

import pytest
from textual.containers import VerticalScroll
from textual.strip import Strip
from textual.widgets import DataTable, Input, ProgressBar, Select, Static, Switch, Tabs

from kcorner.ui.app import KcornerApp
from kcorner.ui.draw.look import Abilities
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.internals import parse
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, ProgressView
from tests.ui.emulator import Emulator
from tests.ui.harness import Listener, Player, dealt

FRUITS = ["apple", "berry", "cherry"]


class StockPage(Page[None]):
    BINDINGS = [("tab", "app.focus_next")]  # noqa: RUF012
    DEFAULT_CSS = "StockPage DataTable { height: 2; }"

    def compose_body(self):
        yield Select.from_values(FRUITS, allow_blank=False, compact=True)
        yield Switch(animate=False)
        field = Input(compact=True)
        field.cursor_blink = False
        yield field
        yield Tabs("First", "Second")
        yield DataTable()
        yield ProgressBar(10, show_eta=False)
        yield VerticalScroll(Static("\n".join(f"line {number}" for number in range(99))))

    def on_mount(self):
        self.query_one(DataTable).add_columns("Fruit")
        self.query_one(DataTable).add_rows([["date"], ["elder"], ["fig"]])
        self.query_one(ProgressBar).advance(3.3)


def opened(**terminal):
    player = Player(**terminal)
    return player.do(player.app.push_screen, StockPage())


def test_a_burst_reaches_each_widget_in_turn_and_is_one_frame():
    player = opened()
    frames = len(player.app.sent)
    player.burst("enter down down enter tab space tab h i tab right tab down")
    page = player.page
    assert page.query_one(Select).value == "cherry"
    assert page.query_one(Switch).value is True
    assert page.query_one(Input).value == "hi"
    assert str(page.query_one(Tabs).active_tab.label) == "Second"
    assert page.query_one(DataTable).cursor_row == 1
    assert len(player.wait(2).app.sent) == frames + 1
    Emulator(player).assert_fresh()


def test_clicks_and_the_wheel_go_to_the_widget_under_the_pointer():
    player = opened()
    select = player.page.query_one(Select)
    assert player.click("apple").page.query_one(Select).expanded
    assert player.click("cherry").page.focused is select and select.value == "cherry"
    assert player.click("Second").page.query_one(Tabs).active == "tab-2"
    assert "line 0" in player.screen
    assert "line 0" not in player.send(*parse("\x1b[<65;5;20M")).screen


def test_nothing_is_sent_while_idle():
    player = opened().press("tab space tab")
    frames = len(player.app.sent)
    assert len(player.wait(10).app.sent) == frames


@pytest.mark.parametrize("depth", ["256", "16", "none"])
def test_they_keep_to_the_terminals_symbols_and_colours(depth):
    player = opened(depth=depth, ascii_only=True)
    player.app.sent.clear()
    sent = "".join(player.press("ctrl+l enter down enter tab space tab tab tab").app.sent)
    assert sent.isascii()
    assert not re.search(r"(?<!\x1b\[)\?", sent), "a symbol has no ASCII stand-in"
    too_rich = {"256": "[34]8;2", "16": "[34]8;[25]", "none": "(3|4|9|10)[0-8]"}[depth]
    assert not re.search(rf"\x1b\[(\d;)*{too_rich}[\d;]*m", sent)


def test_they_follow_a_change_of_theme():
    player = opened()
    player.do(lambda: player.app.change_settings(theme="light"))
    assert not player.app.current_theme.dark
    y = player.screen.split("\n").index(next(s for s in player.screen.split("\n") if "line 0" in s))
    assert player.app.frame.inks[y][0] == player.app.look.text


def test_textuals_own_screenshot_shows_a_table_and_a_box_over_it():
    def words_of(svg):
        return html.unescape(re.sub("<[^>]*>", "", svg)).replace("\xa0", " ")

    async def play():
        session = dealt("KS QH JC 9D 5C 3S AD", "8H 7C 10S 2D")
        app = KcornerApp(session, Preferences(Abilities()), Listener)
        async with app.run_test() as pilot:
            await pilot.pause(1)
            await pilot.press("k", "enter", "wait:1000")
            table = words_of(app.export_screenshot())
            await pilot.press("escape", "wait:1000")
            menu = words_of(app.export_screenshot())
        app.current_game.close()
        return table, menu

    with pytest.MonkeyPatch.context() as patch:  # Textual's wait for the CPU needs a real clock.
        patch.setattr("textual.app.wait_for_idle", lambda _: Player.loop.create_task(_no_wait()))
        table, menu = Player.loop.run_until_complete(play())
    assert "6 cards" in table and "Back to the table" not in table
    assert "Layout" in menu and "Back to the table" in menu


async def _no_wait():
    pass


@pytest.mark.parametrize(("depth", "track"), [("256", "╺" + "━" * 29), ("none", "")])
def test_a_bar_shows_how_far_slow_work_has_got_and_only_while_it_lasts(depth, track):
    progress = Progress(lambda: None)

    class Working(Page[None]):
        def compose_body(self):
            yield Pane(None, ProgressView(progress, "Reading [b]", "Only once."))

    player = Player(depth=depth)
    player.do(player.app.push_screen, Working())
    assert "Reading" not in player.screen
    progress.slow = True
    progress.steps = (500, 2000)
    words = player.do(player.page.redraw).words
    assert words.startswith(f"Reading [b] {'━' * 10}{track} 500 of 2,000 Only once.")
    frames = len(player.app.sent)
    assert len(player.wait(5).app.sent) == frames
    progress.slow = False
    assert "Reading" not in player.do(player.page.redraw).screen


def test_the_lines_that_a_table_draws_are_freed_without_the_garbage_collector():
    player = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")).press("right")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        player.press("right right left")
        gc.collect()
        strips = [found for found in gc.garbage if isinstance(found, Strip)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert strips == []
