"""A picture of each screen that looks back."""

import pytest

from kcorner.coach import reviews
from kcorner.ui.history.sheet import SheetPage
from kcorner.ui.pages.coach import CoachPage
from tests.ui.harness import Player
from tests.ui.past_games import (
    Critic,
    exact_cut,
    fill_history,
    sample,
    showing,
    unreviewed,
    with_live_hand,
)
from tests.ui.snapshots import matches

SMALL = (60, 20)
PLAIN = {"size": SMALL, "depth": "none", "ascii_only": True}


def with_history(keys, **more):
    fill_history()
    return Player(**more).press(keys)


def coach(**more):
    return showing(CoachPage, unreviewed(sample("chips-finished")), 0, **more)


SCENES = {
    "history": lambda: with_history("h down"),
    "history_small_search": lambda: with_history("h / k i", size=SMALL),
    "history_empty": lambda: Player().press("h"),
    "statistics": lambda: with_history("t"),
    "sheet": lambda: with_history("h down enter down"),
    "sheet_liverpool_small": lambda: showing(SheetPage, with_live_hand(exact_cut()), size=SMALL),
    "sheet_chart_plain": lambda: showing(SheetPage, exact_cut(), **PLAIN).press("v"),
    "coach": coach,
    "coach_plain": lambda: coach(**PLAIN),
}


@pytest.mark.parametrize("scene", SCENES)
def test_past_screen(snap_compare, scene, monkeypatch):
    monkeypatch.setattr(reviews, "brain_of", lambda _: Critic())
    assert matches(snap_compare, SCENES[scene]())
