"""Somebody's own theme, however it was typed and saved."""

import pytest

from kcorner.storage import paths
from kcorner.storage.settings.themes import BadTheme, load_theme, shipped_theme, theme_files
from tests.storage.playing import FIXTURES, case

SEA = (FIXTURES / "themes" / "sea.toml").read_text(encoding="utf-8").replace('"felt"', '"dark"')


def theme(text, name="sea.toml"):
    folder = paths.config_dir() / "themes"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_theme("sea")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"dark"', '" Dark"'),
        ("[colours]", "[colors]"),
        ("[colours]", "[Colours]"),
        ("base", "BASE"),
        ("felt_line", "Felt-Line"),
        ("#0b3954", "#0B3954"),
        ("#0b3954", "RGB(11, 57, 84)"),
        (" = ", "\xa0=\xa0"),
    ],
)
def test_a_typed_theme_reads_as_the_clean_one(old, new):
    clean = theme(SEA)
    assert clean.colours["card"] == shipped_theme("dark").colours["card"] and not clean.warnings
    assert theme(SEA.replace(old, new)) == clean


def test_colours_as_people_write_them():
    colours = theme('[colours]\nred = "Bright Red"\nfelt = "#0A5"\ncard = "color(208)"').colours
    assert [colours[key] for key in ("red", "felt", "card")] == [
        "bright_red",
        "#00aa55",
        "color(208)",
    ]


@pytest.mark.parametrize("name", ["sea.TOML", "Sea.toml", "sea.toml.txt"])
def test_a_theme_is_found_however_its_file_ends(name):
    assert theme(SEA, name).name == load_theme(name).name == "Sea"
    assert theme_files()["sea"].name == name


def test_a_theme_with_a_blank_name_goes_by_its_files():
    assert theme(SEA.replace('"Sea"', '" "')).name == load_theme("ｓｅａ").name == "sea"


def test_the_plainest_file_name_wins():
    theme(SEA)
    assert theme(SEA.replace("Sea", "Other"), "sea.toml.txt").name == "Sea"


def test_a_theme_in_windows_1252_is_told_to_save_as_utf_8():
    with pytest.raises(BadTheme, match=r"'sea' can't be used: .*save the file as UTF-8"):
        theme(SEA.replace("Sea", "Côte").encode("cp1252"))


@pytest.mark.parametrize(
    "colour",
    [
        "rgb(11,57,)",
        "rgb(,,)",
        "rgb(1 1,2,3)",
        "rgb(300,0,0)",
        "color(999)",
        "#12345",
        "",
        "٣",
        f"rgb({'9' * 5000},0,0)",
    ],
    ids=range(9),
)
def test_a_bad_colour_is_reported(colour):
    with pytest.raises(BadTheme, match="felt must be a colour") as caught:
        theme(f'[colours]\nfelt = "{colour}"')
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (case("theme-bad-colour").read_text(), r"not 'rgb\(11,57,\)'"),
        (SEA + 'flet_text = "red"', "did you mean felt_text"),
        (SEA + 'base = "light"', "it belongs at the top"),
        (SEA + 'wallpaper = "red"', "not one of its colours"),
        (SEA.replace("[colours]", "[palette]"), r"\[palette\] is not read; it should be"),
        (SEA + "#" * 100_000, "100 KB"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_mend(text, words):
    with pytest.raises(BadTheme, match=words):
        theme(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SEA.replace("base", "bsae"), "'bsae' is not read; did you mean base?"),
        ('card = "white"\n' + SEA, "'card' is not read; it belongs under [colours]."),
        (SEA + '[colors]\nfelt = "red"', "colours is given twice"),
        (SEA.replace("format = 1", "format = 2"), "upgrade"),
    ],
    ids=range(4),
)
def test_a_theme_that_opens_says_what_was_not_read(text, words):
    read = theme(text)
    (warning,) = read.warnings
    assert words in warning and "'sea'" in warning and read.colours["felt"] == "#0b3954"


def test_a_folder_that_cannot_be_read_is_not_taken_for_empty(home):
    home.mkdir()
    (home / "themes").write_text("in the way")
    assert load_theme("dark").name == "Dark"
    with pytest.raises(BadTheme, match="its folder can't be read"):
        load_theme("sea")
