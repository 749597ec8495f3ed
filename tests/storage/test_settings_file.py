import tomllib

import pytest

from kcorner.settings import Settings, load_settings, save_settings
from tests.storage.playing import put


def test_no_file_gives_the_defaults_and_makes_nothing(home):
    assert load_settings() == (Settings(), [])
    assert not home.exists()


def test_every_setting_round_trips(home):
    given = {"theme": "night", "four_colour": True, "pace": "fast", "sort": "suit"}
    given |= {"symbols": "ascii", "keys": {"table.hint": ("x", ",")}, "guided": ("kings",)}
    given |= {"setup": {"players": [{"name": "x[/]\x1b"}], "rules": {"hands": 3}}}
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
        'guided = [\n    "kings",\n]\n\n# Left-handed.\n[keys]\nhint = "x"\n\n[setup]\nseats = 3\n'
    )


def test_a_layout_that_cannot_be_edited_in_place_is_written_afresh(home):
    path = put(home, 'PACE = "slow"\nsetup = { seats = 2 }\nmine = 1', "settings")
    save_settings(pace="fast", setup={"seats": 3})
    expected = {"format": 1, "mine": 1, "pace": "fast", "setup": {"seats": 3}}
    assert tomllib.loads(path.read_text()) == expected


@pytest.mark.parametrize(
    ("text", "problem"),
    [("pace = fast", "line 1"), ("x = " + "[" * 9999, "nested"), ("format = 2", "upgrade")],
    ids=["broken", "nested", "newer"],
)
def test_a_file_that_is_not_understood_is_reported_and_left_alone(text, problem, home):
    path = put(home, text, "settings")
    settings, (reported,) = load_settings()
    assert settings == Settings() and problem in reported
    with pytest.raises(OSError, match="left as it is"):
        save_settings(pace="slow")
    assert path.read_text() == text
