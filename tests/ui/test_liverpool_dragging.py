"""What each drag means at the Liverpool table."""

import pytest

from kcorner.storage.settings import save_settings
from tests.ui.harness import moves_of
from tests.ui.liverpool_driver import (
    TO_GOING_DOWN,
    TO_LAYING_OFF,
    TO_THE_BUY,
    TO_THE_DRAW,
    seated,
    staged,
    to_call,
)
from tests.ui.mouse import Mouse

NINES, DIAMONDS, SEVENS, CLUBS = range(4)  # The melds, once seat 1 is down.


class Dragger(Mouse):
    def __init__(self, record, **more):
        super().__init__(seated(record, **more))
        self._earlier = len(moves_of(self.player.session))

    @property
    def made(self):
        """The person's moves since they sat down."""
        moves = moves_of(self.player.session)[self._earlier :]
        return [move.removeprefix("p1 ") for move in moves if move.startswith("p1")]

    @property
    def hand(self):
        return " ".join(str(slot.card) for slot in self.player.controls.cards)


@pytest.mark.parametrize("size", [(60, 20), (120, 40)])
@pytest.mark.parametrize(
    ("moves", "source", "target", "words", "move"),
    [
        (TO_THE_DRAW, "stock", "9H", "draws from the stock", "draw"),
        (TO_THE_DRAW, "discard", "9H", "takes K♠", "take"),
        (TO_THE_BUY, "discard", "9H", "buys 7♣, with a stock card", "buy"),
        (TO_LAYING_OFF, "2D", "discard", "discards 2♦", "discard 2D"),
        (TO_LAYING_OFF, "9H", NINES, "lays 9♥ on meld 1", "lay 9H"),
    ],
    ids=["draw", "take", "buy", "discard", "lay off"],
)
def test_a_drop_does_what_the_status_line_said(size, moves, source, target, words, move):
    mouse = Dragger(staged(moves), size=size)
    mouse.press(source).move(target)
    assert mouse.made == [] and mouse.player.status.startswith(f"Letting go {words}")
    mouse.release(target)
    assert len(mouse.made) == 1 and mouse.made[0].startswith(move)


def test_the_status_line_names_where_a_card_may_go():
    mouse = Dragger(staged(TO_LAYING_OFF), size=(60, 20))
    mouse.press("9H").move((30, 0))
    assert mouse.player.status == "Drop 9♥ on meld 1, on the discard or along your hand."
    assert "▶1" in mouse.player.screen


def test_a_swap_asks_where_the_joker_goes():
    mouse = Dragger(staged(TO_LAYING_OFF))
    player = mouse.drag("JD", DIAMONDS)
    assert mouse.made == [] and "other ways" in player.words
    player.press("enter")
    assert "J♦" not in mouse.hand and len(mouse.made) == 1


def test_a_discard_is_called_by_dragging_it_to_its_meld():
    mouse = Dragger(to_call())
    mouse.drag("discard", "9H")
    assert mouse.drag("discard", 1).page.refused and mouse.made == []
    mouse.drag("discard", 0)
    assert mouse.made[0].startswith("call")


def test_only_the_dragged_card_is_laid_off_whatever_is_picked():
    mouse = Dragger(staged(TO_LAYING_OFF))
    mouse.player.press("2 space")
    mouse.drag("9H", NINES)
    assert "9♥" not in mouse.hand and "2♦" in mouse.hand


@pytest.mark.parametrize("assists", ["all", "none"])
@pytest.mark.parametrize(
    ("moves", "source", "target", "reason"),
    [
        (TO_THE_DRAW, "9H", "discard", "Draw from the stock or take the discard first."),
        (TO_GOING_DOWN, "9H", NINES, "Go down with 1 book and 1 run before laying off."),
        (TO_LAYING_OFF, "9H", SEVENS, "That doesn't fit meld 3."),
        (TO_LAYING_OFF, "JD", CLUBS, "That doesn't fit meld 4."),
        (TO_LAYING_OFF, "2D", DIAMONDS, "2♦"),
        (TO_LAYING_OFF, "stock", "9H", "The draw is done"),
        (TO_LAYING_OFF, "discard", "9H", "The draw is done"),
        (TO_LAYING_OFF, NINES, "9H", "A meld stays where it is"),
    ],
    ids=range(8),
)
def test_an_illegal_drag_says_why(assists, moves, source, target, reason):
    save_settings(assists=assists)
    mouse = Dragger(staged(moves))
    player = mouse.drag(source, target)
    assert mouse.made == [] and player.page.refused and reason in player.page.notice


def test_with_assists_off_only_the_drop_tells_whether_it_fits():
    save_settings(assists="none")
    mouse = Dragger(staged(TO_LAYING_OFF))
    mouse.press("9H")
    for meld in (SEVENS, NINES):
        mouse.move(meld)
        assert mouse.player.status == f"Letting go lays 9♥ on meld {meld + 1}, if it fits."
        assert "▶1" not in mouse.player.screen
    mouse.release(NINES)
    assert "9♥" not in mouse.hand


def test_a_doubtful_discard_takes_a_second_drag():
    mouse = Dragger(staged(TO_LAYING_OFF))
    assert "9♥ fits meld 1" in mouse.drag("9H", "discard").screen and mouse.made == []
    mouse.drag("9H", "discard")
    assert mouse.made == ["discard 9H"]


def test_a_card_takes_the_place_of_the_one_that_it_is_dropped_on_or_nearest_to():
    save_settings(assists="none")
    mouse = Dragger(staged())
    mouse.player.press("s")
    first, second, *middle, last = mouse.hand.split()
    cards = mouse.player.controls.cards
    mouse.drag(cards[0], cards[1])
    assert mouse.hand.split() == [second, first, *middle, last]
    _, y = mouse.cell(cards[0])
    mouse.drag(mouse.player.controls.cards[0], (78, y))
    assert mouse.hand.split() == [first, *middle, last, second]
    mouse.drag(mouse.player.controls.cards[-1], (1, y))
    assert mouse.hand.split() == [second, first, *middle, last] and mouse.made == []


def test_a_card_joins_the_group_that_it_is_dropped_in():
    mouse = Dragger(staged(TO_GOING_DOWN))
    mouse.drag("JD", "7H")
    groups = mouse.player.controls.holding.arrangement.groups
    assert sorted(map(str, groups[0])) == ["7♠", "7♥", "7♦", "J♦"]


def test_the_hand_can_be_arranged_while_others_play():
    mouse = Dragger(staged(TO_LAYING_OFF))
    player = mouse.drag("2D", "discard")
    first, *_, last = player.controls.cards
    serial = player.controls.update.serial
    mouse.press(last, gap=0.1).move(first)
    player.wait_until(lambda: player.controls.update.serial != serial)
    mouse.release(first)
    assert player.controls.cards[0] == last
