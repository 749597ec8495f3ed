"""A hint shares the side of the table with the log, and shows whole."""

import pytest

import kcorner.coach
from kcorner.core.record import default_players
from kcorner.ui.table.log import LogPane
from tests.ui.emulator import Emulator
from tests.ui.harness import Player, dealt, text_of
from tests.ui.liverpool_driver import TO_GOING_DOWN, seated, staged

SHORT = "it is safe"
LONG = (
    "it keeps the nine of diamonds back for the ten of spades, which Otter is three times as "
    "likely to need as the eight of hearts, and leaves you two ways to go out"
)


def at_kings(size, seats=4):
    session = dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", players=default_players(seats))
    return Player(session, size).press("9 enter")


def at_liverpool(size):
    return seated(staged(TO_GOING_DOWN), size=size)


@pytest.fixture
def ask(monkeypatch):
    """Ask for a hint that has that reason, and return the words in the Log pane."""
    real_hint = kcorner.coach.hint

    def ask(player, reason):
        def hint(*args, **more):
            return real_hint(*args, **more)._replace(reason=reason)

        monkeypatch.setattr(kcorner.coach, "hint", hint)
        return pane_words(player.press("h"))

    return ask


def pane_words(player):
    text = text_of(player.page.query_one(LogPane).canvas)
    return " ".join(text.replace("│", " ").replace("┃", " ").split())


@pytest.mark.parametrize(
    ("sit", "size", "reason", "last_move"),
    [
        (at_kings, (80, 24), SHORT, "You play 9♦ on 10♠."),
        (at_kings, (120, 40), LONG, "You play 9♦ on 10♠."),
        (at_liverpool, (100, 30), SHORT, "You draw Q♣."),
        (at_liverpool, (120, 40), LONG, "You draw Q♣."),
    ],
    ids=range(4),
)
def test_the_log_stays_where_there_is_room_for_both(ask, sit, size, reason, last_move):
    words = ask(sit(size), reason)
    assert last_move in words and reason[1:] in words


@pytest.mark.parametrize("sit", [at_kings, lambda size: at_kings(size, seats=6), at_liverpool])
def test_a_long_reason_shows_whole_at_80_by_24_and_the_table_is_then_as_it_was(ask, sit):
    player = sit((80, 24))
    terminal = Emulator(player)
    regions = [pane.region for pane in player.page.board.walk_children()]
    assert len(LONG) >= 160 and LONG[1:] in ask(player, LONG)
    assert "─ Piles" in player.screen or "─ Pool" in player.screen
    terminal.assert_fresh()
    player.press("escape")
    assert [pane.region for pane in player.page.board.walk_children()] == regions


def test_paging_scrolls_a_hint_that_is_cut_short_and_the_next_hint_starts_at_its_top(ask):
    player = at_liverpool((60, 20))
    first = ask(player, LONG)
    assert "go out" not in first and "go out" in pane_words(player.press("pagedown pagedown"))
    assert ask(player.press("escape"), LONG) == first


def test_paging_scrolls_the_log_above_a_hint(ask):
    player = at_liverpool((100, 30))
    assert "deals." not in ask(player, SHORT)
    words = pane_words(player.press("pageup pageup pageup pageup"))
    assert "deals." in words and SHORT[1:] in words
