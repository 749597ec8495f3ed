"""Liverpool's guided deal."""

import pytest

from kcorner.games.liverpool import suggestions
from kcorner.ui.liverpool.guide import guided_hand
from tests.rules.liverpool_positions import layable
from tests.ui.harness import Player


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
def test_the_guided_deal_can_be_followed_to_the_letter(size):
    player = Player(size=size).press("g down enter")
    player.table = player.page
    steps = [
        "enter",
        "k d",
        "b",
        "space",
        "enter",
        "q d",
        "space",
        "9 enter",
        "j enter enter",
        "l",
        "d",
    ]
    for keys in steps:
        player.wait_until(lambda: player.table.my_turn)
        assert "┃" not in player.screen, "the words must fit without scrolling"
        assert player.status.startswith("Follow the guide") == (keys == "l")
        assert not player.press(keys).table.refused
    assert "lowest wins" in player.words
    assert player.press("enter").page is not player.table


def test_no_move_that_the_guide_allows_leaves_it_stuck():
    lesson = guided_hand()

    def endings(record):
        if record.to_act is None:
            return 1
        view = record.view(record.to_act)
        moves = {*view.legal_moves(), *filter(None, [suggestions.lay_off_all(view)])}
        if view.seat == 0 and view.table.phase == "play":
            moves.update(suggestions.ways_down(view))
            if suggestions.lay_off_all(view):
                moves.update(
                    m for card in layable(view) for m in suggestions.lay_offs(view, [card])
                )
        allowed = [move for move in moves if lesson.at(record).allows([move])]
        assert allowed, [str(move) for move in record.hands[0].moves[-3:]]
        allowed = allowed if view.seat == 0 else [lesson.at(record).move]
        return sum(endings(record.play(move)) for move in allowed)

    assert endings(lesson.record) > 1
