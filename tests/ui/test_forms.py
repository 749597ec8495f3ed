"""The pages of stock widgets: set-up, settings, help and statistics."""

import pytest

from kcorner.games import kings
from kcorner.history import sessions
from kcorner.storage import paths, rulesets
from kcorner.storage.saves import find, load
from kcorner.storage.settings import load_settings, save_settings
from kcorner.ui.history import stats
from kcorner.ui.widgets.messages import Open
from tests.storage.playing import put
from tests.ui.friends import PEOPLE, Guest, open_room
from tests.ui.harness import Player, dealt
from tests.ui.past_games import fill_history, renamed, sample, save

HAND, CROSS = "KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"
LARGE = (160, 48)
MARKUP = ["[b]x[/]", "[/", "$x", "名前"]


def ink_at(player, text):
    """The ink of the first place that shows this text."""
    lines = player.screen.split("\n")
    y = next(y for y, line in enumerate(lines) if text in line)
    return player.app.frame.inks[y][lines[y].index(text)]


@pytest.mark.slow
def test_set_up_shows_the_rules_in_force_and_a_word_on_each_bot():
    player = Player(size=LARGE).press("n")
    assert all(style in player.words for style in kings.BOT_STYLES.values())
    assert "After 8 hands" in player.words
    assert "After 3 hands" in player.press("end enter down 3").words


def test_a_small_set_up_describes_the_seated_bots_and_scrolls_the_rules():
    player = Player().press("n down down down down left home")
    assert "Dabbles: plays what" in player.screen and "Thrifty: may keep" in player.screen
    assert "most chips wins" not in player.words and "rules" in player.footer
    assert "most chips wins" in player.press("pagedown pagedown").words


@pytest.mark.slow
@pytest.mark.parametrize(("letters", "width"), [(14, 80), (15, 80), (24, 80), (24, 120)])
def test_a_long_name_is_shown_whole_in_set_up(letters, width):
    name = "Bartholomew-Jonathan-III"[:letters]
    player = Player(size=(width, 24)).press("n down down down").press(" ".join(name))
    assert name in player.screen and "Rules in force" in player.screen
    assert name in player.press("end enter").screen


@pytest.mark.slow
def test_a_burst_is_kept_in_order_while_rows_come_and_go():
    keys = "n right down down right right end up Z e d down enter end up up 3 home left right enter"
    Player().burst(keys)
    record = load(find(None))
    assert record.game.KEY == "liverpool" and record.chosen["deals"] == 3
    assert [player.name for player in record.players[5:]] == ["Zed"]


def test_space_opens_a_list_in_which_enter_picks_and_escape_closes():
    player = Player().press("n down space")
    assert "knockout" in player.screen and "Enter pick" in player.footer
    assert player.burst("down down enter down left").page.draft.preset == "knockout"
    assert len(player.page.draft.players) == 3
    player.press("up space down escape")
    assert "▶ Rules knockout ▼" in player.words and "Enter deal" in player.footer


def test_space_opens_a_seats_list_until_a_name_is_being_typed():
    player = Player().press("n down down down down space down enter")
    assert player.page.draft.players[1][:2] == ("Fox", "hard") and "hard ▼ Fox" in player.words
    assert player.press("A space B").page.draft.players[1].name == "A B"


def test_rebound_keys_work_in_an_open_list():
    save_settings(keys={"any.down": ["ctrl+n"], "any.confirm": ["ctrl+y"], "form.list": ["o"]})
    player = Player().press("n ctrl+n o ctrl+n ctrl+y")
    assert player.page.draft.preset == "paper"


@pytest.mark.slow
def test_the_mouse_works_every_kind_of_row():
    player = Player(size=LARGE).press("n")
    draft = player.page.draft
    player.click("normal    ▼").click("hoarder    │").press("M o")
    assert draft.players[3][:2] == ("Mo", "hoarder")
    player.click("Otter" + " " * 10).press("x")
    assert "x" in draft.players[1].name
    player.click("as usual").click("○ yes")
    assert draft.changed == {"must_play": True} and "▶ • Must play" in player.screen
    assert not player.click("to chips").page.draft.changed


def test_the_mouse_changes_a_setting_and_a_section():
    Player().press("s").click("instant")
    assert load_settings()[0].pace == "instant"
    fill_history()
    assert "All games" in Player().press("t").click("Wins").screen


def test_a_number_that_was_refused_says_which_is_in_force():
    player = Player().press("n end enter down 0")
    assert "Hands 0 still 8" in player.words
    assert "Hands 8" in player.press("down").words and "still" not in player.screen


TO_HAND_SIZE = "n end enter down down down down down down"


def test_a_number_is_typed_in_one_burst_though_its_first_digit_is_out_of_range():
    player = Player().press(TO_HAND_SIZE).burst("1 0")
    assert "Hand size 10" in player.words and player.page.draft.changed == {"hand_size": 10}


def test_a_refused_number_is_not_dealt_and_leaves_none_of_its_digits_in_force():
    player = Player().press(f"{TO_HAND_SIZE} 9 9 enter")
    assert "Hand size 99 still 7" in player.words and "Hand size must be" in player.words
    assert player.page.draft.changed == {}
    assert "must be" not in player.press("backspace").words
    assert player.press("enter").record.chosen["hand_size"] == 9


def test_the_footer_offers_a_list_only_on_a_row_that_has_one():
    player = Player().press("n")
    assert "Space list" in player.footer and "Space list" not in player.press("end").footer


def test_a_theme_whose_file_has_gone_can_be_stepped_away_from():
    save_settings(theme="gone")
    assert "Theme gone" in Player().press("enter s").words
    Player().press("enter s right")
    assert load_settings()[0].theme == "felt"


@pytest.mark.slow
@pytest.mark.parametrize("name", MARKUP)
def test_a_players_name_is_never_markup(name):
    player = Player().press("n down down down").paste(name)
    assert name in player.press("down").screen
    save("game", renamed(sample("knockout"), name, "Ben", people=2))
    screen = player.press("escape t left").screen
    assert f"{name} against normal bots" in screen and screen.count(name) == 4


@pytest.mark.slow
@pytest.mark.parametrize("name", ["[b]x", "[", "$x", "名前"])
def test_the_name_of_a_theme_or_a_rule_set_is_never_markup(name):
    put(paths.config_dir() / "themes", '[colours]\nfelt = "#123456"', name)
    put(rulesets.rules_dir(), 'format = 2\ngame = "kings"\n[rules]\nhand_size = 5\n', name)
    player = Player().press("s space")
    assert name in player.screen
    assert f"Rules {name} ▼" in player.press("escape escape n down left").words


@pytest.mark.slow
def test_the_cursor_shows_without_colours():
    fill_history()
    player = Player(depth="none")
    for keys, picked, other in (
        ("n down", "chips", "Kings in"),
        ("end", "as usual", "chips"),
        ("escape s down down", "normal", "felt"),
        ("escape t v down", "Kings", "All games"),
    ):
        player.press(keys)
        assert ink_at(player, picked).reverse and not ink_at(player, other).reverse


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["n down down down", "n end enter", "s space", "? down", "t left"])
def test_a_page_is_plain_ascii_if_asked_and_sends_nothing_while_idle(keys):
    fill_history()
    player = Player(size=LARGE, ascii_only=True).press(keys).wait(0.05)
    assert player.screen.isascii() and "??" not in player.screen
    sent = len(player.app.sent)
    assert len(player.wait(5).app.sent) == sent


def test_a_guest_gets_the_settings_that_are_their_own():
    guest = Guest(open_room(dealt(HAND, CROSS, players=PEOPLE[:2]).record), 0)
    guest.send(Open("settings")).wait(0.1)
    assert "Four colours" in guest.screen and "Pace" not in guest.screen
    assert guest.press("down right").app.preferences.settings.four_colour
    assert not load_settings()[0].four_colour


def test_slow_reading_shows_a_bar_and_then_the_statistics(monkeypatch, gate):
    def slowly(report):
        report(2, 5)
        gate.stop_here()
        return sessions(report)

    fill_history()
    monkeypatch.setattr(stats, "sessions", slowly)
    player = Player()
    with gate:
        player.press("t").wait(0.2)
        assert "Reading your games" in player.screen and "2 of 5" in player.screen
    player.wait_until(lambda: "You play like" in player.screen)
    assert "Reading your games" not in player.screen


def test_a_large_help_has_the_rules_beside_the_keys():
    player = Player(dealt(HAND, CROSS), LARGE).press("?")
    top = player.screen.split("\n")[1]
    assert "Kings in the Corner · chips" in top and "Keys" in top
    assert "Marks" in player.screen and "scroll" not in player.footer
