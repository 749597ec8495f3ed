"""Themes, settings and rebound keys."""

import colorsys
import shutil

import pytest
from rich.color import Color

from kcorner.controls.keys import ACTIONS, Keymap
from kcorner.core.cards import PACK, Card
from kcorner.storage import paths
from kcorner.storage.settings import load_settings, save_settings
from kcorner.storage.settings.themes import load_theme, shipped_theme
from kcorner.ui.draw.look import Abilities, Look
from kcorner.ui.terminal.patch import colour_at
from tests.storage.playing import FIXTURES
from tests.ui.harness import Player, dealt, moves_of

SOLID_THEMES = ["felt", "dark", "light", "contrast"]
TINTS = ["plain", "dull", "selected", "target", "fresh", "latest"]


def table(**more):
    session = dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")
    return Player(session, **more), session


def own_theme(name, text):
    folder = paths.config_dir() / "themes"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.toml").write_text(text)


def luminance(name, depth):
    parts = colour_at(name, depth).get_truecolor().normalized
    linear = [
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", SOLID_THEMES)
@pytest.mark.parametrize("depth", ["truecolor", "256"])
def test_every_ink_can_be_read(theme, depth):
    look = Look(shipped_theme(theme), Abilities(depth), four_colour=True)
    inks = [look.face(card, tint) for card in PACK[::13] for tint in TINTS]
    inks += [look.text, look.muted, look.accent, look.good, look.bad, look.red_in(look.text)]
    inks += [look.felt, look.felt_faint, look.felt_accent, look.back]
    for ink in inks:
        dark, light = sorted(luminance(name, depth) + 0.05 for name in ink[:2])
        assert light / dark >= 3, ink


@pytest.mark.parametrize("ground", ["#ffffff", "#000000"])
def test_the_sixteen_colour_look_reads_on_light_and_on_dark(ground):
    xterm = {"red": "#cd0000", "green": "#00cd00", "yellow": "#cdcd00", "blue": "#0000ee"}
    xterm |= {"magenta": "#cd00cd", "bright_red": "#ff0000", "bright_blue": "#5c5cff"}
    xterm |= {"cyan": "#00cdcd", "bright_magenta": "#ff00ff", "bright_cyan": "#00ffff"}
    for name in set(table(depth="16")[0].app.look.colours.values()) - {"default"}:
        dark, light = sorted(luminance(c, "truecolor") + 0.05 for c in (xterm[name], ground))
        assert light / dark >= 3, name


def test_a_theme_colours_the_stock_widgets():
    own_theme("mine", '[colours]\nbackground = "#102030"\ntext = "#f0e0d0"')
    save_settings(theme="mine")
    player = Player().press("n down down down A n n")
    row = next(y for y, line in enumerate(player.screen.split("\n")) if "Ann" in line)
    typed = player.app.frame.inks[row][player.screen.split("\n")[row].index("Ann")]
    assert typed[:2] == ("#f0e0d0", "#102030")


@pytest.mark.parametrize("theme", SOLID_THEMES)
def test_four_colours_keep_red_suits_warm_and_black_suits_cold(theme):
    look = Look(shipped_theme(theme), Abilities(), four_colour=True)
    assert len({look.face(card).fg for card in PACK}) == 4
    for card in PACK[::13]:
        colour = Color.parse(look.face(card).fg).get_truecolor().normalized
        hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
        assert (saturation > 0.3 and not 0.12 < hue < 0.9) == card.red


@pytest.mark.parametrize("depth", ["16", "none"])
def test_red_and_black_differ_with_few_colours(depth):
    look = table(depth=depth)[0].app.look
    for tint in TINTS:
        assert look.face(Card(5, "H"), tint) != look.face(Card(5, "S"), tint)
    assert look.red_in(look.text) != look.text


def test_no_colour_means_none():
    player, _ = table(depth="none")
    for keys in ("", "escape", "up enter n down down down A down down down down"):
        inks = player.press(keys).app.frame.inks
        assert {name for row in inks for ink in row for name in ink[:2]} == {"default"}


def test_settings_apply_at_once_and_are_kept():
    player = Player().press("s")
    before = player.app.look.felt
    player.press("right down right down right down right down left")
    assert player.app.look.felt != before
    assert player.screen.isascii()
    kept = load_settings()[0]
    assert (kept.theme, kept.four_colour, kept.pace) == ("contrast", True, "fast")
    assert (kept.sort, kept.symbols) == ("suit", "ascii")


def test_an_own_theme_builds_on_a_shipped_one():
    own_theme("mine", 'base = "light"\n[colours]\nfelt = "#123456"')
    save_settings(theme="mine")
    look = Player().app.look
    assert (look.felt.bg, look.text.bg) == ("#123456", shipped_theme("light").colours["background"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[colours]\nfelt = "greenish"', "greenish"),
        ('[colours]\nflet = "red"', "flet"),
        ("[colours]\nfelt = 3", "felt must be"),
        ('base = "x"\n[colours]\nfelt = "red"', "base must be"),
        ("base = []\ncolours = 1", "base must be"),
        ("[colours", "line 1"),
        ("", "[colours]"),
    ],
)
def test_a_bad_theme_spoils_only_itself(text, cause):
    own_theme("bad", text)
    assert Player().app.preferences.problems == []
    assert load_theme("dark").name == "Dark"
    save_settings(theme="bad")
    player = Player()
    assert cause in player.app.preferences.problems[0]
    assert "can't be used" in player.screen
    assert "Layout" in player.press("enter enter").screen


def test_a_rebound_key_works_and_is_shown():
    save_settings(keys={"kings.end_turn": ["."], "kings.north_west": ["y"]})
    player, session = table()
    assert ". pass, pay 1" in player.footer
    assert "NW [y]" in player.screen
    player.press("space k y .")
    assert moves_of(session) == ["p1 play KS NW", "p1 end"]


@pytest.mark.parametrize(
    ("action", "key", "cause"),
    [
        ("kings.pil", "p", "no such action"),
        ("kings.pile", "u", "taken by table.undo"),
        ("kings.pile", "k", "taken by table.rank"),
        ("kings.end_turn", "A", "slow link"),
        ("kings.end_turn", "escape", "slow link"),
        ("kings.end_turn", "spcae", "not a key"),
        ("any.quit", "q", "fixed"),
    ],
)
def test_a_bad_rebinding_falls_back_alone(action, key, cause):
    keymap = Keymap({action: [key], "table.hint": ["f2"]})
    assert [cause in problem for problem in keymap.problems] == [True]
    assert keymap.keys == {name: entry.keys for name, entry in ACTIONS.items()} | {
        "table.hint": ("f2",)
    }


def test_two_keys_can_change_places():
    keymap = Keymap({"table.undo": ["h"], "table.hint": ["u"]})
    assert (keymap.problems, keymap.keys["table.undo"]) == ([], ("h",))
    save_settings(keys={"table.undo": ["h"], "table.hint": ["u"]})
    player, session = table()
    assert "Hint" in player.press("9 enter h u").screen and moves_of(session) == []


def test_the_default_keys_do_not_clash():
    rebindable = {name: entry.keys for name, entry in ACTIONS.items()}
    assert all("fixed" in problem for problem in Keymap(rebindable).problems)


def test_format_1_settings_and_themes_still_take_effect():
    shutil.copytree(FIXTURES, paths.config_dir())
    player = Player()
    preferences, settings = player.app.preferences, player.app.preferences.settings
    assert preferences.problems == []
    assert (settings.four_colour, settings.pace, settings.sort) == (True, "fast", "suit")
    assert (settings.guided, preferences.look.felt.bg) == (("kings",), "#0b3954")
    assert "f2" in preferences.keymap.keys["table.undo"]
    record = player.press("enter").record
    assert record.chosen["preset"] == "knockout"
    assert [seat[:2] for seat in record.players] == [
        ("Zoë", "human"),
        ("Fox", "hard"),
        ("Finch", "normal"),
    ]
