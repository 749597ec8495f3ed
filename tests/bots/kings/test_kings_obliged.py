"""Once everybody has passed on an empty stock, no bot tries to pass again."""

import pytest

from kcorner.bots import Thinking, brain_of
from tests.bots.kings.positions import case


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert", "greedy", "hoarder"])
def test_a_bot_that_holds_only_lone_cards_gives_one_up(level):
    record = case("obliged-with-lone-cards")
    view = record.view(0)
    assert {move.kind for move in view.legal_moves()} == {"play"}
    after = record.play(*brain_of(record.game).plan(view, level, Thinking(0)))
    assert len(after.view(0).hand) < len(view.hand)
