"""The bots' names, and the lines on how they play."""

import pytest

from kcorner.core.record import HUMAN, Player, Record, bot, default_players
from kcorner.games import liverpool
from kcorner.games.catalog import GAMES, find_game
from kcorner.presentation.draft import Draft
from kcorner.ui.table.bots import bot_lines, describe_bots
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
    assert "Fox" in words and find_game("kings").BOT_LINES["Fox"] in words


def test_the_smallest_table_says_how_each_of_seven_bots_plays():
    levels = (*liverpool.BOT_LEVELS, "easy", "easy")
    players = (Player("You", HUMAN), *(bot(level, at) for at, level in enumerate(levels, 1)))
    words = seated(position([], "2S", players=players), size=(60, 20)).press("p").words
    assert "Duck, Panda and Koala · easy" in words
    assert all(style in words for style in liverpool.BOT_STYLES.values())


def test_the_box_about_the_bots_gives_each_its_own_line():
    players = default_players(7)
    words = seated(position([], "2S", players=players), size=(60, 20)).press("p").words
    assert all(f"{name} · normal" in words for name, *_ in players[1:])
    assert all(liverpool.BOT_LINES[name] in words for name, *_ in players[1:])


def test_each_bot_has_its_own_line_at_a_large_table():
    players = (Player("You", HUMAN), bot("normal", 1), bot("hard", 2), bot("normal", 3))
    screen = seated(position([], "2S", players=players), size=(200, 55)).screen
    lines = [liverpool.BOT_LINES[name] for name in ("Otter", "Lynx", "Hare")]
    assert [screen.count(line) for line in lines] == [1, 1, 1]


@pytest.mark.parametrize("game", [find_game(key) for key in GAMES], ids=GAMES)
def test_every_named_bot_has_a_short_line_of_its_own(game):
    names = [bot(level, seat).name for level in game.BOT_LEVELS for seat in range(8)]
    assert list(game.BOT_LINES) == names
    assert len(set(game.BOT_LINES.values())) == len(names)
    assert max(map(len, game.BOT_LINES.values())) <= 48


def test_a_renamed_bot_borrows_a_line_of_its_level_that_nobody_has():
    players = [
        Player("You", HUMAN),
        Player("Nana", "normal"),  # Otter's seat.
        Player("Otter", "normal"),
        Player("Otter", "normal"),
        Player("Owl", "easy"),
    ]
    lines = bot_lines(liverpool, players)
    names = {1: "Finch", 2: "Otter", 3: "Hare", 4: "Toad"}
    assert lines == {seat: liverpool.BOT_LINES[name] for seat, name in names.items()}


def test_bots_are_described_one_by_one_where_there_is_room():
    record = Record.new(liverpool, {}, default_players(3))
    otter = ["Otter · normal", liverpool.BOT_LINES["Otter"]]
    finch = ["Finch · normal", liverpool.BOT_LINES["Finch"]]
    assert describe_bots(record, 5) == [*otter, "", *finch]
    assert describe_bots(record, 4) == [*otter, *finch]
    assert describe_bots(record, 3) == ["Otter and Finch · normal", liverpool.BOT_STYLES["normal"]]
