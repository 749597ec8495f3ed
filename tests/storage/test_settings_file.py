import errno
import os
import tomllib

import pytest

from kcorner.games.catalog import find_game
from kcorner.storage.settings import Settings, load_settings, save_settings
from kcorner.storage.settings.setup import setup_warnings
from tests.storage.playing import put


def test_no_file_gives_the_defaults_and_makes_nothing(home):
    assert load_settings() == (Settings(), [])
    assert not home.exists()


def test_every_setting_round_trips(home):
    given = {"theme": "night", "four_colour": True, "pace": "fast", "sort": "suit"}
    given |= {"symbols": "ascii", "keys": {"table.hint": ("x", ",")}, "guided": ("kings",)}
    given |= {"setup": {"kings": {"players": [{"name": "x[/]\x1b"}], "rules": {"hands": 3}}}}
    given |= {"show_cursor": True}
    save_settings(**given)
    assert load_settings() == (Settings(**given), [])
    assert tomllib.loads((home / "settings.toml").read_text())["format"] == 1


def test_settings_are_read_as_people_type_them(home):
    text = 'Pace = " FAST"\r\nfour-color = "yes"\r\n[Keys]\r\nhint = "x, y"\r\ntable.undo = 5'
    put(home, text.encode("utf-16"), "settings")
    keys = {"hint": ("x", "y"), "table.undo": ("5",)}
    assert load_settings() == (Settings(pace="fast", four_colour=True, keys=keys), [])


def test_only_a_bad_value_falls_back(home):
    put(
        home, 'pace = "warp"\nsort = "suit"\ntheme = 3\n[keys]\nhint = true\nundo = "z"', "settings"
    )
    settings, problems = load_settings()
    assert settings == Settings(sort="suit", keys={"undo": ("z",)})
    assert len(problems) == 3
    assert "slow, normal, fast or instant, not 'warp'" in problems[0]


def test_a_misspelt_or_repeated_setting_is_reported(home):
    put(home, 'pase = "fast"\nsort = "suit"\nSORT = "rank"\nwallpaper = 1', "settings")
    settings, problems = load_settings()
    assert settings == Settings(sort="suit")
    assert len(problems) == 2
    assert "did you mean pace" in problems[0] and "sort is given twice" in problems[1]


def test_saving_keeps_comments_unknown_keys_and_bad_values(home):
    text = (
        '# Mine.\nformat = 1\npace = "warp"\nsort = "rank"  # For now.\nmine = 1\n\n'
        '[setup]\nseats = 2\n\n# Left-handed.\n[keys]\nhint = "x"\n'
    )
    path = put(home, text, "settings")
    save_settings(sort="suit", setup={"seats": 3, "seed": None}, guided=("kings",))
    assert path.read_text() == (
        '# Mine.\nformat = 1\npace = "warp"\nsort = "suit"  # For now.\nmine = 1\n'
        'guided = ["kings"]\n\n[setup]\nseats = 3\n\n# Left-handed.\n[keys]\nhint = "x"\n'
    )


def test_a_setting_that_is_spelt_another_way_is_replaced(home):
    path = put(home, 'PACE = "slow"\nsetup = { seats = 2 }\nmine = 1', "settings")
    save_settings(pace="fast", setup={"seats": 3})
    expected = {"format": 1, "mine": 1, "pace": "fast", "setup": {"seats": 3}}
    assert tomllib.loads(path.read_text()) == expected


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("pace = fast", "line 1"),
        ("x = " + "[" * 9999, "nested"),
        ("format = 2", "upgrade"),
        ("#" * 100_001, "100 KB"),
        ("bell = true # Zoë's", "line 1 is not UTF-8 text; save the file as UTF-8"),
    ],
    ids=["broken", "nested", "newer", "large", "windows-1252"],
)
def test_a_file_that_is_not_understood_is_reported_and_left_alone(text, problem, home):
    path = put(home, text.encode("cp1252"), "settings")
    settings, (reported,) = load_settings()
    assert settings == Settings() and problem in reported
    with pytest.raises(OSError, match="left as it is"):
        save_settings(pace="slow")
    assert path.read_text("cp1252") == text


@pytest.mark.parametrize(
    "text",
    [
        'PACE = "slow" # a\nsetup = { game = "kings" } # b\n',
        "  'pace' = '''slow''' # a\nsetup.game = 'kings' # b",
        'four_colour = False # a\n[setup.kings]\n# b\npreset = "paper"\n[keys]\n[setup]\n',
        'mine = """\npace = "slow" # a\n[setup]\n"""\n[ setup ] # b\ngame = "kings"\n',
        '[[setup.kings.players]]\nname = "A"\n[keys] # a\n# b\n',
    ],
)
def test_comments_survive_a_change_in_any_layout(text, home):
    path = put(home, text, "settings")
    choice = {"preset": "points", "players": [{"name": "B", "level": "human"}], "rules": {}}
    setup = {"game": "liverpool", "kings": choice}
    save_settings(pace="fast", setup=setup)
    assert load_settings() == (Settings(pace="fast", setup=setup), [])
    assert "# a" in path.read_text() and "# b" in path.read_text()


@pytest.mark.parametrize("name", ["settings.TOML", "Settings.toml.txt"])
def test_settings_are_found_and_kept_as_windows_saved_them(name, home):
    home.mkdir()
    (home / name).write_bytes("four_colour = True # Zoë's\r\n".encode("utf-16"))
    assert load_settings() == (Settings(four_colour=True), [])
    save_settings(pace="fast")
    assert load_settings() == (Settings(four_colour=True, pace="fast"), [])
    assert os.listdir(home) == [name] and "Zoë" in (home / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[keys]\npace = "fast"', "under [keys], 'pace' is not read; it belongs at the top"),
        ("[setup.kings.rules]\nshow_cursor = true", "'show_cursor' is not read; it belongs at"),
        ('"table.undo" = "z"', "it belongs under [keys]"),
        ('[keybindings]\n"table.undo" = "z"', "'table.undo' in it belongs under [keys]"),
        ('[settings]\npace = "fast"', "'pace' in it belongs at the top"),
        ("hands = 3", "it belongs under [setup.GAME.rules]"),
        ('[colours]\nfelt = "red"', "it belongs in a theme's own file"),
        ('[setup.kings]\nprest = "paper"', "did you mean preset?"),
        ('format = "one"', "format must be a whole number"),
    ],
)
def test_a_setting_in_the_wrong_place_is_reported_once(text, words, home):
    put(home, text, "settings")
    settings, (problem,) = load_settings()
    assert words in problem
    assert (settings.pace, settings.show_cursor, settings.keys) == ("normal", False, {})


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"preset": "papers"}, "preset must be chips, paper"),
        ({"rules": {"hnads": 2}}, "chips has no rule 'hnads'"),
        ({"rules": {"hands": 0}}, "hands must be a whole number"),
        ({"players": [{"name": "A", "level": "clever"}]}, "player 1 needs"),
        ([], "kings must be a table"),
    ],
)
def test_a_remembered_choice_that_cannot_be_used_is_reported(choice, words):
    (warning,) = setup_warnings({"kings": choice}, find_game("kings"))
    assert words in warning


def test_a_flood_of_mistakes_is_a_few_lines(home):
    put(home, "[keys]\n" + "".join(f"k{n} = true\n" for n in range(3000)), "settings")
    problems = load_settings()[1]
    assert len(problems) == 10 and problems[-1] == "There are 2,991 more warnings."


def test_a_folder_that_cannot_be_read_is_not_taken_for_no_settings(home, monkeypatch):
    def refuse(folder):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "listdir", refuse)
    assert "its folder can't be read (permission denied)" in load_settings()[1][0]
    with pytest.raises(OSError, match="left as it is"):
        save_settings(pace="fast")
