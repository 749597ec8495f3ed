"""Keys become moves in plain code, with no screen and no event loop."""

import pytest

from kcorner.controls.keys import Keymap
from kcorner.controls.kings.controls import KingsControls
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.prompts import prompt
from kcorner.controls.slip_guard import SlipGuard
from kcorner.core.errors import Illegal
from kcorner.live import Update
from tests.ui.harness import dealt
from tests.ui.liverpool_driver import TO_GOING_DOWN, TO_LAYING_OFF, TO_THE_BUY, staged


def at(kind, record):
    controls = kind(Keymap({}), record.names)
    controls.see(Update(0, record, 1, record.view(0), record.to_act, False, 0, None, "", "", ""))
    return controls


def kings(cross):
    return at(KingsControls, dealt("KS QH 9D 7S 5C 3S AD", cross).record)


def test_a_kings_card_goes_where_it_fits_or_is_refused_with_the_reason():
    controls = kings("8H 7C 10S 2D")
    controls.select_rank(9)
    assert str(controls.confirm()) == "p1 play 9D S"
    with pytest.raises(Illegal, match="needs a black 10"):
        controls.send_to(0)
    controls.next_pile()
    assert [str(controls.confirm()), str(controls.end_turn())] == ["p1 move E N", "p1 end"]


def test_only_the_buy_key_buys():
    controls = at(LiverpoolControls, staged(TO_THE_BUY))
    with pytest.raises(Illegal):
        controls.confirm()
    assert [controls.buy().kind, controls.draw_pass_or_pick().kind] == ["buy", "pass"]


def test_a_discard_that_gives_up_the_contract_is_questioned_once():
    controls = at(LiverpoolControls, staged(TO_GOING_DOWN))
    assert controls.confirm().kind == "down"
    with pytest.raises(Illegal, match="you can go down"):
        controls.discard()
    assert controls.discard().kind == "discard"


def test_a_swap_asks_where_the_joker_goes_and_the_arrows_answer():
    controls = at(LiverpoolControls, staged(TO_LAYING_OFF))
    controls.select_rank(11)
    assert prompt(controls, 78).startswith("Enter asks where the freed joker goes.")
    assert controls.confirm() is None
    first = controls.offered()
    assert controls.steer(1, 0, "hand") and controls.confirm() not in (first, None)


@pytest.mark.parametrize(
    ("key", "gap", "verdict"),
    [("enter", 0.19, "slip"), ("enter", 0.5, "wait"), ("enter", 2, "meant"), ("d", 0, "meant")],
)
def test_the_guard_judges_a_key_after_a_final_one(key, gap, verdict):
    guard = SlipGuard()
    guard.note("enter", 10)
    guard.spend()
    guard.note(key, 10 + gap)
    assert ("slip" if guard.is_stray(True) else "wait" if guard.doubtful else "meant") == verdict
