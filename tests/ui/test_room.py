"""Using the room that a window has, and no more."""

import re
import subprocess
import sys
from itertools import combinations

import pytest

from kcorner.core.cards import PACK
from kcorner.core.record import Player as Seat
from kcorner.core.record import Record, bot
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.ui.draw.canvas import Canvas, Rect, wrap
from kcorner.ui.draw.faces import Face
from kcorner.ui.kings.roomy import paint_fanned_pile
from kcorner.ui.table.board import TablePane
from kcorner.ui.table.ring import Seating, arrange_ring, seat_round
from kcorner.ui.table.roomy_seat import CardGroup, SeatDisplay
from tests.ui.harness import Player, dealt, moves_of, started, text_of
from tests.ui.liverpool_driver import (
    TO_LAYING_OFF,
    big_hand,
    full_table,
    seated,
    staged,
)

HAND, CROSS = "KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"
LONG = "Margarethe von Trapp"


def cells(rect):
    return {(x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom)}


@pytest.mark.parametrize("seats", range(2, 9))
def test_seats_go_clockwise_from_the_near_side_and_never_overlap(seats):
    felt = Rect(2, 1, 86, 28)
    areas, centre = seat_round(felt, seats, 1, 30, 7, 6)
    assert sorted(areas) == list(range(seats)) and areas[1].bottom == felt.bottom
    assert not any(cells(a) & cells(b) for a, b in combinations([*areas.values(), centre], 2))
    assert seats == 2 or areas[2].x < areas[0].x


def test_every_meld_of_eight_players_lies_round_the_table():
    screen = seated(full_table(), size=(120, 40)).screen
    felt = "\n".join(line[:90] for line in screen.split("\n")[2:30])
    assert "Melds" not in screen
    assert all(re.search(rf"[ ▶]{number}:? ", felt) for number in range(1, 25))


def test_crowded_melds_stay_cards_and_keep_clear_of_their_numbers():
    screen = seated(full_table()).screen
    assert " 1: K♠K♥K♣" in screen and " 0 ▶22 9♠9♥9♣" in screen and "…" not in screen


def test_a_click_lays_off_at_a_round_table():
    player = seated(staged(TO_LAYING_OFF), size=(120, 40)).press("8").click("▶4  ")
    assert moves_of(player.session)[-1] == "p1 lay 8C m4"


def test_a_table_that_is_resized_is_as_one_opened_at_that_size():
    small, large = (seated(staged(TO_LAYING_OFF), size=size) for size in ((80, 24), (200, 55)))
    before = small.screen, large.screen
    assert (large.resize(80, 24).screen, small.resize(200, 55).screen) == before


def test_a_long_name_is_whole_at_80_columns():
    players = (Seat("You", "human"), Seat(LONG, "easy"), bot("easy", 2))
    assert "…" not in Player(dealt(HAND, CROSS, players=players)).screen
    assert f"│ {LONG}" in seated(staged(TO_LAYING_OFF, players=players)).screen


def test_a_name_wider_than_a_line_is_broken_between_its_letters():
    assert wrap("日本語の名前 plays", 7, 2) == ("日本語", "  の名", "  前", "  plays")


def test_there_is_no_pool_without_a_pool_and_no_hand_for_a_watcher():
    record = Record.new(kings, {"preset": "points"}, [bot("easy", seat) for seat in range(2)])
    screen = Player(started(record)).screen
    assert "Scores" in screen and "Pool" not in screen and "Hand" not in screen


def test_a_small_table_imports_nothing_that_only_a_large_one_needs():
    code = (
        "import sys, kcorner.ui.kings.screen, kcorner.ui.liverpool.screen;"
        "print(*(name.rpartition('.')[2] for name in sys.modules if 'kcorner.ui' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "board" in loaded
    assert not {
        "roomy",
        "ring",
        "roomy_seat",
        "roomy_hand",
        "faces",
        "felt",
        "banner",
        "results",
    } & set(loaded)


def test_the_piles_keys_stand_apart_and_a_turn_moves_no_seat():
    player = seated(staged(), size=(120, 40))
    assert "Space draw  Enter take" in player.screen

    def plate(active):
        canvas, look = Canvas(39, 9, player.app.look.felt, False), player.app.look
        seat = SeatDisplay(
            "Otter", active, ("normal", "10 cards", "total 0"), "", CardGroup(backs=10)
        )
        arrange_ring(look, Seating({0: canvas.area}, canvas.area), [seat], 5).paint(canvas)
        return [(y, row) for y, row in enumerate(text_of(canvas).split("\n")) if "░" in row]

    assert plate(True) == plate(False) != []


def test_a_seat_says_when_its_hand_gives_way_to_its_melds():
    look = Player().app.look
    cards = tuple(map(Face, PACK[:4]))
    seat = SeatDisplay("Otter", False, (), "", CardGroup(cards), (CardGroup(cards, meld_index=0),))
    for height, shown in ((9, True), (4, False)):
        canvas = Canvas(24, height, look.felt, False)
        seating = Seating({0: canvas.area}, canvas.area)
        assert arrange_ring(look, seating, [seat], 5).shows_every_hand == shown


def test_a_big_hand_lies_in_two_rows_of_cards_that_can_be_clicked():
    player = seated(big_hand(30, first_deal=6), size=(120, 40))
    hand = player.page.board.hand
    spots = [button.rect for button in hand.canvas.buttons]
    assert len(spots) == 31 and len({rect.y for rect in spots}) == 2
    assert min(rect.h for rect in spots) > 2 and max(rect.right for rect in spots) < 90
    player.wait(1).click_at(hand.region.x + spots[-1].x + 1, hand.region.y + spots[-1].y + 1)
    assert player.controls.selected == player.controls.cards[-1]


def test_a_resize_drops_the_marks_of_the_other_layout():
    player = seated(big_hand(30, first_deal=6), size=(60, 20))
    assert "• new" in player.screen and "• new" not in player.resize(120, 40).screen


def test_a_large_replay_lists_the_hands_only_once_one_has_no_room_at_the_table():
    player = Player(dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C"), size=(120, 40))
    player.press("h enter").wait(3).press("r")
    assert "all face up" in player.screen and "─ Hands" not in player.screen
    assert "─ Hands" in player.resize(80, 24).screen
    assert "─ Hands" not in player.resize(120, 40).screen
    table = player.page.query_one(TablePane)
    player.do(table.note_crowding, table.outer_size).wait(0)
    assert "─ Hands" in player.screen


@pytest.mark.parametrize("depth", ["truecolor", "none"])
@pytest.mark.parametrize(("width", "size"), [(17, (7, 5)), (28, (7, 5)), (21, (11, 7))])
def test_each_card_of_a_pile_is_named_or_counted(width, size, depth):
    look = Player(depth=depth).app.look
    run = read_cards("KS QH JS 10H 9S 8H 7S 6H 5S 4H 3S 2H AS", "test")
    for length in range(1, len(run) + 1):
        canvas = Canvas(width, size[1], look.felt, False)
        paint_fanned_pile(canvas, look, canvas.area, Rect(0, 0, *size), run[:length], "plain")
        text = text_of(canvas)
        named = re.findall(r"10|[2-9AJQK]", text.split("\n")[not look.solid])
        between = sum(map(int, re.findall(r"\+(\d+)", text)))
        shown = (run[0], *run[1 + between : length])
        assert named == [str(card)[:-1] for card in shown] and between != 1
        assert len(named) >= min(3, length)
