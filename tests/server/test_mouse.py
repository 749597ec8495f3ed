"""A guest's mouse, through the real OpenSSH client."""

import pytest

from kcorner.core.record import Player
from kcorner.storage.saves import dumps
from tests.server.table import Table
from tests.terminal.window import drag_codes
from tests.ui.liverpool_driver import TO_LAYING_OFF, staged

pytestmark = pytest.mark.slow


def test_a_guest_drags_a_card_to_the_discard(home):
    seats = [Player(name, "human") for name in ("Ann", "Ben", "Cy")]
    home.mkdir(exist_ok=True)
    game = home / "deal.toml"
    game.write_text(dumps(staged(TO_LAYING_OFF, players=seats)), encoding="utf-8")
    with Table(game) as table:
        ann, *_ = [table.join(code) for code in table.codes]
        ann.wait_for("d discard")
        assert 1002 in ann.modes and 1003 not in ann.modes
        ann.act("9")  # A press counts as final, so the slip guard would drop one made at once.
        x, y = ann.cell_of("stock")
        ann.send(drag_codes(ann.cell_of("2♦"), (x + 12, y - 1)))
        ann.wait_until(lambda: "p1 discard 2D" in table.moves)
