import pytest

from kcorner.storage import saves
from tests.terminal import kills

pytestmark = pytest.mark.slow


def test_no_shown_move_is_lost_to_kill_9(home):
    counts = kills.kill_in_play(home, kills=4, seed=1)
    assert counts["screens checked against the file"] and counts["moves"]


def test_the_check_notices_a_file_that_is_one_move_behind(table, game):
    behind = saves.load(game)
    table.act("enter")
    shown = kills.last_shown(table)
    assert kills.holds(saves.load(game), *shown)
    assert not kills.holds(behind, *shown)
