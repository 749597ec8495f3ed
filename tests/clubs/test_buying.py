"""Answering a buy while the player in turn thinks, and what the others can tell from that."""

import pytest

from kcorner.core.game import CHANCE
from kcorner.core.record import Player
from kcorner.games import liverpool
from kcorner.live.base_runner import TOO_LATE
from tests.clubs.evening import FAMILY, Evening
from tests.ui.liverpool_driver import DOWNER, IDLER, MINE, position, staged

PEOPLE = [Player(name, "human") for name in FAMILY]


def table(loop, record=None, **options):
    """Ann is to take or draw, and Ben and then Cy may buy."""
    evening = Evening.of_game(loop, record or staged(players=PEOPLE), **options)
    evening.come(*FAMILY)
    return evening


def test_early_answers_settle_it_the_moment_that_the_card_is_left(loop):
    evening = table(loop)
    assert evening.move("Cy", "buy") is evening.move("Ben", "pass") is None
    evening.move("Ann", "draw")
    assert evening.moves[-3:] == ["p1 draw", "p2 pass", "p3 buy"]


def test_an_answer_can_be_changed_until_then_and_not_after(loop):
    evening = table(loop)
    evening.move("Cy", "buy"), evening.move("Cy", "pass"), evening.move("Ann", "draw")
    assert evening.move("Cy", "buy") == TOO_LATE
    evening.move("Ben", "pass")
    assert evening.moves[-2:] == ["p2 pass", "p3 pass"]


def test_it_outlasts_a_take_that_is_taken_back_but_not_the_card(loop):
    evening = table(loop)
    evening.move("Ben", "buy"), evening.move("Ann", "take")
    ann = evening.seat("Ann")
    evening.do(ann.take_back, ann.latest.serial)
    assert evening.seat("Ben").latest.friends.answer.kind == "buy"
    evening.move("Cy", "buy"), evening.move("Ann", "take"), evening.move("Ann", "discard KH")
    assert evening.seat("Cy").latest.friends.answer is None
    evening.move("Ben", "draw")
    assert evening.moves[-1] == "p2 draw"


def test_an_answer_to_the_last_card_is_not_one_to_this(loop):
    evening = table(loop)
    cy = evening.seat("Cy")
    serial = cy.latest.serial
    evening.move("Ann", "take"), evening.move("Ann", "discard KH")
    assert evening.do(cy.submit, serial, [liverpool.read_move("p3 buy")]) == TOO_LATE


def test_a_buy_can_be_answered_while_others_may_still_call(loop):
    hands = [MINE.replace("JD", "7C"), IDLER, DOWNER, ""]
    moves = "p1 draw, p2 pass, p3 pass, p4 pass, p1 down 7S 7H 7D / 4C 5C 6C 7C, p1 discard KH,"
    moves += "p2 draw, p3 pass, p4 pass, p2 discard 7H"
    players = [*PEOPLE, Player("Di", "human")]
    evening = table(loop, position(hands, "QS", "JS 7H", moves, players, first_deal=2, calls=True))
    evening.come("Di")
    assert evening.move("Di", "buy") is None
    evening.move("Ann", "pass"), evening.move("Cy", "draw")
    assert evening.moves[-3:] == ["p1 pass", "p3 draw", "p4 buy"]


@pytest.mark.parametrize("answer", ["buy", "pass"])
def test_nobody_else_is_told_anything_by_an_answer(answer, loop):
    evening = table(loop)

    def known_to_others():
        return [evening.seat(name).latest for name in ("Ann", "Ben")]

    def shown(updates):
        return [(each.serial, each.view, each.to_act, each.friends) for each in updates]

    before = shown(known_to_others())
    evening.move("Cy", answer)
    assert shown(known_to_others()) == before
    evening.move("Ann", "draw")
    assert evening.seat("Ann").latest.to_act == CHANCE and evening.visits["Ann"].idlers is None


@pytest.mark.parametrize(("thinking", "waiting"), [(0, 10), (3, 7), (60, 5)])
def test_in_a_named_club_silence_passes_ten_seconds_after_the_discard(thinking, waiting, loop):
    evening = table(loop, name="Smiths")
    evening.wait(thinking)
    evening.move("Ann", "draw")
    evening.wait(waiting - 0.1)
    assert evening.moves[-1] == "p1 draw"
    evening.wait(0.2)
    assert evening.moves[-2:] == ["p2 pass", "p3 pass"]


def test_but_not_for_the_time_that_the_club_was_empty(loop):
    evening = table(loop, name="Smiths")
    evening.move("Ann", "draw")
    for name in FAMILY:
        evening.go(name)
    evening.wait(3600)
    evening.come("Ben")
    evening.wait(9)
    assert evening.move("Ben", "buy") is None and evening.moves[-1] == "p2 buy"
