"""`expert`'s say at the Liverpool table: when it is asked, and what changes when it answers."""

from pathlib import Path

import pytest

from kcorner.controls.liverpool import advice
from kcorner.controls.liverpool.advice import advise
from kcorner.live.base_runner import BEATS
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from kcorner.ui.liverpool.screen import LiverpoolTable
from tests.ui.harness import Player, text_of
from tests.ui.liverpool_driver import DOWNER, IDLER, MINE, position, seated, staged
from tests.ui.test_liverpool_table import my_moves

CASE = Path(__file__).parents[1] / "bots" / "liverpool" / "cases" / "line-against-the-hint.toml"
BEAT = BEATS["normal"]
TWO_PAIRS = "7S 7H 4C 5C 6C QC QD 9H 2D KH"


@pytest.fixture(autouse=True)
def no_offer_of_a_guide(home):
    save_settings(guided=("liverpool",))


def offered(card, hand=MINE):
    moves = (
        f"p1 draw, p2 pass, p3 pass, p1 discard KH, p2 draw, p3 pass, p2 discard {card}, p3 draw"
    )
    return seated(position([hand, DOWNER, IDLER], "QS", f"8C {card}", moves, first_deal=2))


def test_a_buy_that_the_coach_would_mark_goes_by():
    assert my_moves(offered("9C").wait(2 * BEAT))[-1] == "pass"


def test_a_table_without_hints_stops_for_that_buy_and_states_a_fact(monkeypatch):
    monkeypatch.setattr(LiverpoolTable, "hints_allowed", False)
    monkeypatch.setattr(advice, "advise", None)  # A call would crash the table.
    assert offered("9C").wait(60).status.startswith("b buys 9♣, which could join a run.")


def test_a_buy_that_expert_nearly_makes_is_a_close_call():
    assert offered("QH", TWO_PAIRS).wait(60).status.startswith("b buys Q♥, which is a close call.")


def test_a_card_to_look_for_that_is_not_worth_its_price_says_so(monkeypatch):
    monkeypatch.setattr("kcorner.bots.liverpool.opinion.CLOSE_CALL", 0)
    player = offered("QH", TWO_PAIRS)
    assert player.status.startswith("Q♥ isn't worth a buy. b buys it.")
    assert my_moves(player.press("b", gap=BEAT / 2))[-1] == "buy"


def test_the_table_is_seen_before_expert_is_asked(monkeypatch):
    frames = []

    def note_frame(view, cancelled):
        frames.append(text_of(Player.everyone[-1].app.frame))
        return advise(view, cancelled)

    monkeypatch.setattr(advice, "advise", note_frame)
    seated(load(CASE))
    (frame,) = frames
    assert "Enter takes K♦. Space draws." in frame


@pytest.fixture
def slow_expert(gate, monkeypatch):
    """A gate inside which no advice comes."""

    def wait_and_advise(view, cancelled):
        gate.stop_here()
        return advise(view, cancelled)

    monkeypatch.setattr(advice, "advise", wait_and_advise)
    return gate


def test_keys_work_while_expert_thinks_and_a_card_chosen_meanwhile_stays(slow_expert):
    with slow_expert:
        player = seated(staged("p1 take")).press("7")
        chosen = player.controls.selected
        assert chosen.rank == 7 and not player.controls.holding.analysis.opinion
    assert player.wait(0.1).controls.holding.analysis.opinion
    assert player.controls.selected == chosen


def test_a_buy_is_neither_asked_nor_passed_until_expert_has_answered(slow_expert):
    with slow_expert:
        player = offered("7C").wait(10)
        assert not player.my_turn and my_moves(player)[-1] == "discard KH"
    assert player.wait(0.1).status.startswith("b buys 7♣, which makes your contract.")


def after_three_laps_of_taking(**more):
    return staged(",".join(f"p{n} take, p{n} discard QS" for n in (1, 2, 3) * 3), **more)


def test_a_draw_that_is_the_only_move_is_made_after_a_beat():
    player = seated(after_three_laps_of_taking()).wait(BEAT / 2)
    assert player.status.startswith("After three laps of taking, you draw.")
    assert my_moves(player)[-1] == "discard QS"
    assert my_moves(player.wait(BEAT))[-1] == "draw"


def test_that_draw_waits_with_assists_off():
    save_settings(assists="none")
    assert seated(after_three_laps_of_taking()).wait(60).controls.phase == "draw"


def test_that_draw_waits_at_a_table_of_several_people():
    you, first, second = staged().players
    players = (you, first._replace(level="human"), second)
    player = seated(after_three_laps_of_taking(players=players)).press("enter")
    assert player.wait(60).controls.phase == "draw"
