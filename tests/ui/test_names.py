"""Long names, which are cut only where there is no room for them."""

from dataclasses import replace

import pytest

from kcorner.core.record import Player as Seat
from kcorner.storage.saves import load
from kcorner.ui.widgets.messages import ShowCoach, ShowSheet
from tests.ui.harness import SAMPLES, Player, dealt
from tests.ui.liverpool_driver import TO_LAYING_OFF, full_table, seated, staged

SMALL = (60, 20)
NAMES = ("Grandma Rose", "Christopher", "Bartholomew")
PLAYERS = tuple(Seat(name, "easy" if at else "human") for at, name in enumerate(NAMES))


def renamed(record, name):
    return replace(record, players=(record.players[0]._replace(name=name), *record.players[1:]))


def test_the_scores_close_up_for_a_name():
    player = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", players=PLAYERS), SMALL)
    rows = player.screen.split("\n")[2:5]
    assert all(name in row for name, row in zip(NAMES, rows, strict=True))


def test_melds_go_one_under_another_for_a_name():
    screen = seated(staged(TO_LAYING_OFF, players=PLAYERS), size=SMALL).screen
    melds = "\n".join(line[:37] for line in screen.split("\n")[2:10])
    assert all(name in melds for name in NAMES) and "…" not in melds
    assert all(f"{number}: " in melds for number in range(1, 5))


def test_no_meld_is_shortened_for_a_name():
    screen = seated(renamed(full_table(), "Margarethe von Trapp")).screen
    assert "▶Marg…" in screen and screen.count("…") == 1


@pytest.mark.parametrize(("size", "name"), [(SMALL, NAMES[0]), ((80, 24), "Margarethe von Trapp")])
def test_a_review_has_room_for_a_name(size, name):
    record = renamed(load(SAMPLES / "chips-finished.toml"), name)
    player = Player((record, 0), size)
    assert name in player.screen.partition("─ Hands")[2]
    player.send(ShowSheet(record)).wait(0.1)
    assert name in player.screen.partition("Running totals")[2].partition("╯\n")[0]
    assert f"│ {name} │" in player.send(ShowCoach(record, 0)).wait(1).screen
