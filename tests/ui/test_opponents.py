"""The bots' names, and the lines on how they play."""

import pytest

from kcorner.core.record import HUMAN, Player, bot
from kcorner.games import liverpool
from kcorner.games.catalog import GAMES, find_game
from kcorner.ui.menus.draft import Draft
from tests.ui.harness import Player as Person
from tests.ui.liverpool_driver import position, seated


@pytest.mark.parametrize("game", [find_game(key) for key in GAMES], ids=GAMES)
def test_no_two_bots_of_any_table_share_a_name(game):
    seats = range(max(preset.seats[-1] for preset in game.PRESETS.values()))
    names = [bot(level, seat).name for level in game.BOT_LEVELS for seat in seats]
    assert len(set(names)) == len(names) and max(map(len, names)) <= 5


def test_a_name_follows_the_level_unless_somebody_chose_it():
    draft = Draft(liverpool)
    draft.players[2] = Player("Nana", "normal")
    draft.players[3] = Player("Hare", HUMAN)
    for seat in (1, 2, 3):
        draft.set_level(seat, "expert")
    assert [player.name for player in draft.players] == ["You", "Owl", "Nana", "Hare"]


def test_the_set_up_says_how_a_bot_plays():
    words = Person().press("n down down down down right").words
    assert "Fox" in words and find_game("kings").BOT_STYLES["hard"] in words


def test_the_smallest_table_says_how_each_of_seven_bots_plays():
    levels = (*liverpool.BOT_LEVELS, "easy", "easy")
    players = (Player("You", HUMAN), *(bot(level, at) for at, level in enumerate(levels, 1)))
    words = seated(position([], "2S", players=players), size=(60, 20)).press("p").words
    assert "Duck, Panda and Koala · easy" in words
    assert all(style in words for style in liverpool.BOT_STYLES.values())


def test_a_level_is_described_once_at_a_large_table():
    players = (Player("You", HUMAN), bot("normal", 1), bot("hard", 2), bot("normal", 3))
    screen = seated(position([], "2S", players=players), size=(200, 55)).screen
    assert [screen.count(liverpool.BOT_STYLES[level]) for level in ("normal", "hard")] == [1, 1]
    assert screen.count("Plays like") == screen.count("Plays like Otter.") == 1
