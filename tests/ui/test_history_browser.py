"""The list of sessions, the trash and the statistics."""

import errno
import shutil

import pytest

from kcorner import history
from kcorner.history import listing
from kcorner.storage import paths
from kcorner.ui.history import browser
from tests.ui.harness import Player, saved_sample, text_of
from tests.ui.past_games import fill_history, renamed, sample, save

EVERY = ["open", "over", "rummy", "trial", "broken"]


def ids(player):
    return [summary.id for summary in player.page.listed]


def on(player, page):
    return type(player.page).__name__ == page


def row(player, text):
    return next(" ".join(line.split()) for line in player.screen.split("\n") if text in line)


@pytest.fixture
def player():
    fill_history()
    return Player().press("h")


def test_each_session_has_its_date_game_players_result_and_state(player):
    assert ids(player) == EVERY
    assert "08 Mar 2024 Kings knockout Zoë v 2 normal Bot 3 won finished" in player.words
    assert "unfinished" in row(player, "09 Mar 2024 ")
    assert "practice" in row(player, "Kings points")
    assert "damaged" in row(player, "Kings corners")
    assert player.page.listed[-1].problem in player.press("end").words


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ("g", ["open", "over", "trial", "broken"]),
        ("g g", ["rummy"]),
        ("s", ["open"]),
        ("s s g", ["over", "trial"]),
        ("s s s", ["trial"]),
        ("s s s s", ["broken"]),
        ("/ z o e", ["over"]),
        ("/ z o x backspace space k n enter", ["over"]),
        ("/ q q q", []),
    ],
)
def test_filters_and_search_narrow_the_list_and_esc_widens_it(player, keys, found):
    assert ids(player.press(keys)) == found
    assert ("No session matches" in player.screen) == (not found)
    assert ids(player.press("escape")) == EVERY
    assert on(player.press("escape"), "HomeScreen")


def test_no_key_deletes_a_session_while_a_search_is_typed(player):
    player.press("/ delete d backspace")
    player.paste("d")
    assert history.trashed() == []


def test_an_empty_history_offers_a_game():
    player = Player().press("h")
    assert "No games yet" in player.screen
    assert on(player.press("r p d u g s / down end escape enter"), "SetupScreen")


def test_open_replay_and_resume(player):
    assert on(player.press("down enter"), "SheetScreen")
    assert on(player.press("escape r"), "ReplayScreen")
    assert "over" in player.press("escape p").status
    assert player.press("up p").session.file.path.stem == "open"


def test_a_session_with_no_finished_hand_is_not_replayed():
    save("fresh", sample("chips-finished").rewound(0, 3))
    assert "no hand is finished" in Player().press("h r").status.lower()


@pytest.mark.parametrize(
    ("good_part", "offer"),
    [("corners", "Keep it in a copy"), ("chips-mid-turn", "Go on in a copy")],
)
def test_a_damaged_game_goes_on_in_a_copy(good_part, offer):
    fill_history()
    save("broken", sample(good_part), 5, tail="[[hands")
    player = Player().press("h")
    before = (paths.saves_dir() / "broken.toml").read_bytes()
    assert "Damaged" in player.press("end enter").status
    assert offer in player.press("p").screen
    player.press("enter")
    assert (paths.saves_dir() / "broken.toml").read_bytes() == before
    assert "broken" in [summary.recovered_from for summary in history.sessions()]


def test_a_ruined_or_vanished_file_says_why(player):
    (paths.saves_dir() / "open.toml").unlink()
    (paths.saves_dir() / "over.toml").write_bytes(b"\x00\xff=")
    assert "can't be opened" in player.press("enter").screen
    assert "open" not in ids(player.press("escape"))
    player.press("s s s s")
    assert ids(player) == ["over", "broken"]
    assert "can't be opened" in player.press("enter").screen


def test_deleting_is_undone_in_reverse_order_even_under_a_filter(player):
    before = (paths.saves_dir() / "over.toml").read_bytes()
    assert ids(player.press("down d delete")) == ["open", "trial", "broken"]
    assert player.press("u").page.chosen.id == "rummy"
    assert player.press("g g u").page.chosen.id == "over"
    assert ids(player) == EVERY
    assert (paths.saves_dir() / "over.toml").read_bytes() == before
    assert "Nothing to undo" in player.press("u").status


def test_a_held_key_deletes_one_session(player):
    player.press("d").press("d " * 20, gap=0.03)
    assert ids(player) == EVERY[1:]


def test_the_sheet_deletes_and_the_trash_restores_on_a_later_run(player):
    assert "over" not in ids(player.press("down enter d"))
    later = Player(size=(100, 24)).press("h t")
    assert "Kings knockout · 6 hands · Zoë" in later.screen
    assert "The trash is empty" in later.press("enter").screen
    assert later.press("escape").page.chosen.id == "over"


def test_a_failed_delete_or_restore_says_why(player, monkeypatch):
    def fail(_):
        raise OSError(errno.EROFS, "Read-only file system")

    player.press("d")
    monkeypatch.setattr(history, "trash", fail)
    monkeypatch.setattr(history, "restore", fail)
    assert "read-only" in player.press("d").status.lower()
    assert "read-only" in player.press("u").status.lower()
    assert "read-only" in player.press("t enter").status.lower()
    assert ids(player.press("escape")) == EVERY[1:]


def test_the_mouse_filters_picks_and_opens(player):
    player.click("all games").click("knockout")
    assert (len(ids(player)), player.page.chosen.id) == (4, "over")
    assert on(player.click("knockout"), "SheetScreen")


def many(count):
    first = saved_sample("chips-finished")
    for number in range(count - 1):
        shutil.copyfile(first, first.with_name(f"{number}.toml"))


def test_only_the_rows_in_sight_are_made(monkeypatch):
    many(100)
    player, made, make = Player().press("h"), [], browser.session_row
    monkeypatch.setattr(browser, "session_row", lambda *given: made.append(1) or make(*given))
    assert "100 of 100" in player.press("end").screen
    assert 0 < len(made) < 24


@pytest.mark.parametrize("key", ["h", "t"])
def test_a_cold_list_shows_progress_and_keeps_its_work_when_cancelled(key, monkeypatch, gate):
    many(10)
    player, read, load = Player(), [], listing.load

    def slowly(path):
        read.append(path)
        if len(read) == 4:
            gate.stop_here()
        return load(path)

    monkeypatch.setattr(listing, "load", slowly)
    with gate:
        assert "3 of 10" in player.press(key).wait(1).screen
        assert on(player.press("escape"), "HomeScreen")
    assert len(read) == 4
    assert "10 sessions" in player.press("h").screen
    assert len(read) == 10


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
def test_wide_and_hostile_names_keep_the_columns(size):
    save("odd", renamed(sample("chips-finished"), "\x1b[2J王" * 9, "[b]x\n" * 9, "名" * 30))
    frame = Player(size=size).press("h").app.frame
    starts = ["".join(char or "_" for char in frame.chars[y]) for y in (3, 4)]
    assert starts[0].index("State") == starts[1].index("finished")
    assert "\x1b" not in text_of(frame)
