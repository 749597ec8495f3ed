"""Home, set-up, results, replay, help and the guide."""

import pytest

from kcorner.core.record import Player as Seat
from kcorner.core.record import default_players
from kcorner.storage import paths
from kcorner.storage.saves import find, load, saved_games
from kcorner.storage.settings import load_settings, save_settings
from tests.ui.harness import SAMPLES, Player, dealt, resumed, saved_sample, started


def replay(name="chips-finished", **more):
    return Player((load(SAMPLES / f"{name}.toml"), 0), **more)


def test_enter_alone_gets_a_newcomer_to_a_table():
    player = Player()
    assert "guided hand" in player.screen
    player.press("enter")
    assert all(f" {title} " in player.screen for title in ("Layout", "Hand", "Pool", "Log"))
    assert [seat.level for seat in load(find(None)).players] == ["human", *["normal"] * 3]


def test_enter_continues_the_latest_unfinished_game():
    saved_sample("chips-mid-turn")
    saved_sample("chips-finished")
    player = Player()
    assert "Continue" in player.screen
    assert "You play Q♠ on K♥." in player.press("enter").screen


def test_set_up_chooses_players_and_rules_and_remembers_them():
    player = Player().press("n down right right down left")  # Knockout, for three.
    player.press("down Z o ë down left left down right")
    player.press("down enter down 4 0 down right")
    assert "Each turn starts by drawing" in player.screen
    player.press("enter")
    record = load(find(None))
    assert [seat[:2] for seat in record.players] == [
        ("Zoë", "human"),
        ("Player 2", "human"),
        ("Lynx", "hard"),
    ]
    assert [record.chosen[key] for key in ("preset", "target", "draw")] == ["knockout", 40, "start"]

    again = Player().press("n").page.draft.record()
    assert (again.players, again.chosen) == (record.players, record.chosen)


def test_set_up_refuses_a_number_out_of_range():
    player = Player().press("n end enter down 0")
    assert "from 1 to" in player.screen
    assert player.page.draft.record().chosen["hands"] == 8


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        {"game": "chess"},
        {"game": ["kings"], "kings": 3},
        {"kings": {"preset": ["x"], "players": [1, {"name": 2}], "rules": {"hands": "x", "y": 1}}},
        {"kings": {"preset": "corners", "players": [{"name": "A", "level": "easy"}] * 9}},
    ],
)
def test_a_spoilt_memory_of_the_set_up_still_gives_a_game(setup):
    save_settings(setup=setup)
    assert "Layout" in Player().press("n enter").screen


def test_a_session_ends_with_a_summary_standings_and_a_rematch():
    record = load(SAMPLES / "chips-finished.toml")
    player = Player(started(record.rewound(1, len(record.hands[1].moves) - 1)))
    player.wait_until(lambda: "Summary" in player.screen)
    assert "hand 2 of 2" in player.screen
    assert "Layout" in player.press("escape").screen
    player.press("enter enter")
    assert "Bot 3 wins." in player.screen
    assert "hand 1 of 2" in player.press("enter").screen
    assert len(saved_games()) == 2


def test_a_finished_game_opens_at_its_standings():
    player = Player(resumed(saved_sample("paper-draw-first")))
    assert "share the win" in player.screen


def test_replay_steps_by_move_and_turn_and_hand():
    player = replay()
    for keys, at in (("right right", 2), ("down", 6), ("left", 5), ("up", 0), ("end", 45)):
        assert f"move {at} of 45" in player.press(keys).screen
    assert "Bot 3 goes out" in player.status
    assert "hand 2 of 2" in player.press("n").screen
    assert "last finished hand" in player.press("n").status
    assert "move 0 of 45" in player.press("p end home").screen


def test_replay_plays_at_the_chosen_speed():
    player = replay().press("space").wait(2.1)
    assert player.page.moves_made == 5
    player.press("+ + space", 0).press("space").wait(2.05)
    assert player.page.moves_made == 5 + 17
    assert "End of the hand" in player.wait(60).status


def test_replay_shows_all_hands_or_one_seats():
    player = replay()
    assert "face down" not in player.screen
    assert "9♦" in player.screen
    player.press("v")
    assert player.screen.count("7 cards face down") == 3
    assert "9♦" not in player.screen


def test_replay_never_reaches_an_unfinished_hand():
    player = replay("chips-mid-turn").press("n")
    assert "hand 1 of 2" in player.screen


def test_help_shows_the_rules_in_force_and_the_keys():
    player = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", preset="points", target=40))
    assert "someone reaches 40" in player.press("?").words
    assert "End the turn" in player.press("end").screen
    assert "Layout" in player.press("escape").screen


def test_the_guide_can_be_played_as_it_says_and_saves_nothing():
    player = Player().press("g enter")
    player.press("k enter")
    assert "follow the guide" in player.screen
    assert player.status == "Follow the guide: it asks for another move."
    player.press("9 enter k enter m enter 5 enter 4 enter")
    assert "keep it" in player.screen
    player.press("space").wait_until(lambda: player.my_turn)
    assert [str(move) for move in player.page.update.view.legal_moves()] == [
        "p1 play QH NW",
        "p1 end",
    ]
    player.press("q enter space").wait_until(lambda: player.my_turn)
    player.press("j enter t enter 9 enter 8 enter")
    assert f"You win {player.page.update.record.standing.totals[0]} chips" in player.screen
    assert "New here?" not in player.press("enter").screen
    assert load_settings()[0].guided == ("kings",)
    assert not paths.saves_dir().exists()


def test_the_guide_can_be_skipped_back_to_the_game():
    player = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"))
    assert "Press g" in player.screen
    assert "guided hand" in player.press("g").screen
    assert "hand 1 of 4" in player.press("escape").screen
    assert "Press g" not in player.screen


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["x[/]", "\x1b[2J\x07\n", "名前" * 40, "é" * 5000, "", "👩‍👩‍👧\u202e"]
)
@pytest.mark.parametrize("ascii_only", [False, True])
def test_names_are_only_text(name, ascii_only):
    players = (Seat(name, "normal"), Seat(name, "human"))
    session = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=players, hands=1)
    player = Player(session, (60, 20), ascii_only=ascii_only).wait(2)
    for keys in ("enter enter", "r end", "escape", ""):
        frame = player.app.frame
        assert {len(row) for row in frame.chars} == {60}
        assert all(row[-1] in "│┃╮╯┤|#+" for row in frame.chars[1:-2])
        assert player.screen.replace("\n", "").isprintable()
        assert player.screen.isascii() or not ascii_only
        player.press(keys)
    assert "Final standings" in player.screen


def test_after_a_guide_enter_deals_that_game():
    player = Player().press("g down enter escape")
    assert "deal a game of Liverpool now" in player.screen
    assert player.press("enter").record.game.KEY == "liverpool"


def test_nobody_is_called_you_while_several_people_play():
    player = Player().press("n down down down down left left")
    assert [seat.name for seat in player.page.draft.players[:2]] == ["Player 1", "Player 2"]
    assert [seat.name for seat in player.press("right").page.draft.players[:2]] == ["You", "Duck"]


def test_the_way_to_the_menu_shows_beside_a_pile_move():
    footer = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")).footer
    assert "m pile" in footer and "Esc menu" in footer


def test_the_pool_shows_at_the_smallest_size():
    session = dealt("QS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", "", default_players(6), preset="boxed")
    assert "6 chips" in Player(session, size=(60, 20)).screen


def test_the_screen_behind_a_dialog_follows_the_window():
    player = Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")).press("escape")
    first = player.screen
    assert "Needs 60×20" in player.resize(40, 10).screen
    assert "SE [x]" in player.resize(120, 40).screen
    assert player.resize(40, 10).resize(80, 24).screen == first


def test_a_second_window_keeps_the_set_up_that_the_first_made():
    first, second = Player(), Player()
    first.press("n down down down Z e d escape")
    second.press("n right escape")
    assert load_settings()[0].setup["kings"]["players"][0]["name"] == "Zed"
