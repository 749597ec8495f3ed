"""A snapshot of each ordinary screen, taken by pytest-textual-snapshot.

`test_frames.py` has the pictures that need our own frames: other colour depths, and guests.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import pytest

from kcorner.clubs import codes
from kcorner.coach import obvious, reviews
from kcorner.coach.store import Reviews
from kcorner.core.record import Player as Seat
from kcorner.live.session import Session
from kcorner.practice import progress
from kcorner.practice.requests import LadderRequest
from kcorner.storage.settings import save_settings
from kcorner.ui.app import KcornerApp
from kcorner.ui.draw.look import Abilities
from kcorner.ui.history.sheet import SheetScreen
from kcorner.ui.preferences import Preferences
from kcorner.ui.review.coach import CoachScreen
from kcorner.ui.review.verdict import VerdictScreen
from kcorner.ui.table import verdicts
from tests.coach.marker import Marker
from tests.coach.test_verdict import Bookkeeper
from tests.practice.climbing import climb
from tests.ui import liverpool_driver as liverpool
from tests.ui.harness import UNHURRIED, Listener, Player, biggest_hand, dealt, started
from tests.ui.past_games import (
    Critic,
    exact_cut,
    fill_history,
    played,
    renamed,
    sample,
    save,
    unreviewed,
    with_live_hand,
)

SMALL, USUAL, LARGE, HUGE = (60, 20), (80, 24), (120, 40), (160, 48)
TO_WILDS = "n right end enter down down enter"
TWOS_WILD = f"{TO_WILDS} down right enter"


class Scene(NamedTuple):
    """What the app opens with, the keys then pressed, and any other step to take before them."""

    opening: Callable = lambda: None
    keys: str = ""
    size: tuple[int, int] = USUAL
    before: Callable | None = None


@pytest.fixture
def matches_snapshot(snap_compare):
    def compare(scene):
        app = KcornerApp(scene.opening(), Preferences(Abilities("truecolor", False)), Listener)
        app.run = partial(app.run, loop=Player.loop)  # On the false clock, pauses cost nothing.

        async def play(pilot):
            await pilot.pause(0.05)
            if scene.before:
                await scene.before(pilot)
            for key in scene.keys.split():
                await pilot.pause(UNHURRIED)
                await pilot.press(key)
            await pilot.pause(10)  # The pilot's own waits vary, so let every animation end.

        try:
            return snap_compare(app, terminal_size=scene.size, run_before=play)
        finally:
            app.current_game.close()

    return compare


def showing(page):
    async def push(pilot):
        pilot.app.call_later(lambda: pilot.app.push_screen(page()))

    return push


MENUS = {
    "home": Scene(),
    "setup": Scene(keys="n down"),
    "setup_small": Scene(keys="n", size=SMALL),
    "setup_huge": Scene(keys="n", size=HUGE),
    "setup_rules": Scene(keys="n right down left down left left end enter down down down right"),
    "setup_costs": Scene(keys=f"{TWOS_WILD}{' down' * 10} enter 2 0 up up right down down 2 5"),
    "setup_wilds": Scene(keys=f"{TO_WILDS} down right down right down right", size=SMALL),
    "setup_contracts": Scene(keys="n right down left end enter down enter end up up"),
    "settings": Scene(keys="s"),
    "settings_huge": Scene(keys="s", size=HUGE),
    "lobby": Scene(keys="f enter down"),
    "lobby_small": Scene(keys="f enter down", size=SMALL),
}


@pytest.mark.parametrize("name", MENUS)
def test_menu(matches_snapshot, name, monkeypatch):
    monkeypatch.setattr(codes, "secrets", Random(1))
    monkeypatch.setenv("LOGNAME", "ann")
    assert matches_snapshot(MENUS[name])


def table(name="chips-mid-turn", hand=1, moves=9):
    return started(sample(name).rewound(hand, moves))


def knockout_table():
    return table("knockout", len(sample("knockout").hands) - 1, 6)


def way_out():
    return dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")


def two_people():
    people = (Seat("Ann", "human"), Seat("Ben", "human"))
    return dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", players=people)


def summary(name="chips-finished", hand=0, **more):
    """The end of a sample's hand, whose last move a person makes in the name of its bot."""
    record = sample(name)
    *earlier, last = record.hands[hand].moves

    def opening():
        players = tuple(
            player._replace(level="human" if seat == last.seat else "easy")
            for seat, player in enumerate(record.players)
        )
        return started(replace(record, players=players).rewound(hand, len(earlier)))

    async def make_last_move(pilot):
        runner = pilot.app.current_game.running
        published = runner.published
        published._finished_part = replace(published._finished_part, players=record.players)
        await runner.seat(last.seat).submit(published.serial, [last])
        await pilot.pause(2)

    return Scene(opening, before=make_last_move, **more)


KINGS = {
    "table": Scene(table),
    "table_small": Scene(partial(table, "chips-must-move", 0, 40), size=SMALL),
    "table_large": Scene(partial(table, "typed", 0, 56), size=LARGE),
    "table_knockout": Scene(knockout_table),
    "too_small": Scene(table, size=(40, 12)),
    "help": Scene(table, "?"),
    "help_huge": Scene(table, "?", HUGE),
    "menu": Scene(table, "escape"),
    "piles": Scene(table, "v"),
    "refusal": Scene(table, "9 n"),
    "guide": Scene(keys="g enter"),
    "hand_over": Scene(two_people),
    "way_out": Scene(way_out, "h"),
    "big_hand": Scene(lambda: started(sample("chips-big-hand")), "q"),
    "big_hand_small": Scene(lambda: started(sample("chips-big-hand")), "q", SMALL),
    "biggest_hand_small": Scene(biggest_hand, size=SMALL),
    "summary": summary(),
    "summary_small": summary("chips-must-move", size=SMALL),
    "summary_large": summary(size=LARGE),
    "standings": summary(hand=1, keys="enter"),
    "replay": Scene(lambda: (sample("chips-finished"), 0), "down down down down right"),
    "replay_small": Scene(lambda: (sample("chips-must-move"), 0), "end up up", SMALL),
}


@pytest.mark.parametrize("name", KINGS)
def test_kings(matches_snapshot, name):
    assert matches_snapshot(KINGS[name])


THEMES = {
    "dark": {"theme": "dark"},
    "light": {"theme": "light"},
    "contrast": {"theme": "contrast"},
    "terminal": {"theme": "terminal"},
    "four_colours": {"theme": "felt", "four_colour": True},
}


@pytest.mark.parametrize("name", THEMES)
def test_theme(matches_snapshot, name):
    save_settings(**THEMES[name])
    assert matches_snapshot(Scene(table))


def staged(moves):
    return lambda: Session(liverpool.staged(moves), seed=1)


def cutting():
    return Session(liverpool.played_until(lambda view: view.table.phase == "cut"), seed=1)


async def buy_and_draw(pilot):
    controls = pilot.app.screen.controls
    for key, next_phase in (("b", "draw"), ("space", "play")):
        await pilot.pause(UNHURRIED)
        await pilot.press(key)
        for _ in range(100):
            if controls.phase != next_phase:
                await pilot.pause(0.5)
        assert controls.phase == next_phase


def finished_deal():
    session = Session(liverpool.staged(liverpool.TO_LAYING_OFF))
    Player(session).press("l d").close()
    return session.record, 0


LIVERPOOL = {
    "cut": Scene(cutting),
    "buy": Scene(staged(liverpool.TO_THE_BUY)),
    "contract": Scene(staged(liverpool.TO_GOING_DOWN)),
    "ten_card_run": Scene(lambda: Session(liverpool.ten_card_run(), seed=1), before=buy_and_draw),
    "swap": Scene(staged(liverpool.TO_LAYING_OFF), "j enter"),
    "wild_twos": Scene(lambda: Session(liverpool.twos_wild(), seed=1), "j enter"),
    "wild_twos_large": Scene(lambda: Session(liverpool.twos_wild(), seed=1), size=LARGE),
    "eight_players": Scene(lambda: Session(liverpool.full_table(), seed=1)),
    "thirty_cards_small": Scene(
        lambda: Session(liverpool.big_hand(30, first_deal=6), seed=1), size=SMALL
    ),
    "pickups": Scene(staged(liverpool.TO_LAYING_OFF), "v"),
    "guide_small": Scene(keys="g down enter", size=SMALL),
    "replay": Scene(finished_deal, "end left"),
    "large": Scene(staged(liverpool.TO_LAYING_OFF), size=LARGE),
}


@pytest.mark.parametrize("name", LIVERPOOL)
def test_liverpool(matches_snapshot, name):
    save_settings(guided=("liverpool",))
    assert matches_snapshot(LIVERPOOL[name])


def with_history():
    fill_history()


def with_progress():
    fill_history()
    save("long", played(count=20, hands=20), 10)
    progress.change(lambda so_far: so_far.note_rung("kings", 3))


def with_friends():
    save("over", renamed(sample("knockout"), "Zoë", "Ben", people=2))


PAST_GAMES = {
    "history": Scene(with_history, "h down"),
    "history_small_search": Scene(with_history, "h / k i", SMALL),
    "history_empty": Scene(keys="h"),
    "statistics": Scene(with_progress, "t"),
    "statistics_huge": Scene(with_progress, "t", HUGE),
    "wins": Scene(with_history, "t v"),
    "opponents_small": Scene(with_friends, "t left", SMALL),
    "sheet": Scene(with_history, "h down enter down"),
    "sheet_liverpool_small": Scene(
        size=SMALL, before=showing(lambda: SheetScreen(with_live_hand(exact_cut())))
    ),
}


@pytest.mark.parametrize("name", PAST_GAMES)
def test_past_games(matches_snapshot, name, monkeypatch):
    Marker().stand_in(monkeypatch)
    assert matches_snapshot(PAST_GAMES[name])


def test_coach(matches_snapshot, monkeypatch):
    monkeypatch.setattr(reviews, "brain_of", lambda _: Critic())
    page = showing(lambda: CoachScreen(unreviewed(sample("chips-finished")), 0))
    assert matches_snapshot(Scene(before=page))


def test_verdict(matches_snapshot, monkeypatch):
    monkeypatch.setattr(verdicts, "Reviews", Reviews)
    record = unreviewed(played(count=6, hands=6))
    for module in (reviews, obvious):
        monkeypatch.setattr(module, "brain_of", lambda _: Bookkeeper(record))
    page = showing(lambda: VerdictScreen(record))
    assert matches_snapshot(Scene(before=page, keys="down"))


def one_rung_up():
    climb()
    return LadderRequest("kings")


LADDER = {
    "rungs": Scene(one_rung_up),
    "rungs_small": Scene(lambda: LadderRequest("liverpool"), size=SMALL),
    "lesson": Scene(one_rung_up, "enter"),
    "result": Scene(one_rung_up, "down r enter"),
}


@pytest.mark.parametrize("name", LADDER)
def test_ladder(matches_snapshot, name):
    assert matches_snapshot(LADDER[name])
