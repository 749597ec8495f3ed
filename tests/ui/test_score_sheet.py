"""The score sheet and its chart, exporting, and practice."""

import re
from dataclasses import replace

import pytest

from kcorner import history
from kcorner.core.game import Standing
from kcorner.core.record import Player as Seat
from kcorner.storage import paths
from kcorner.storage.saves import load
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chart import Chart, paint_chart, seat_series
from kcorner.ui.history.sheet import SheetScreen
from tests.ui.harness import Player, resumed, saved_sample, text_of
from tests.ui.past_games import exact_cut, liverpool, played, sample, showing, with_live_hand

SMALL = (60, 20)


def test_every_score_and_total_is_on_the_sheet():
    record = sample("chips-finished")
    words = showing(SheetScreen, record).words.replace("•", "")
    for hand in record.hands:
        assert " ".join([str(hand.number), *(f"{n:+}" for n in hand.result.scores)]) in words
    assert " ".join(["Total", *(f"{n:+}" for n in record.standing.totals)]) in words


def test_a_seat_that_is_knocked_out_has_no_score():
    assert "out" in showing(SheetScreen, sample("knockout")).screen.split("\n")[8].split()


def test_liverpool_shows_seven_contracts_and_the_cut_bonus():
    record = with_live_hand(exact_cut())
    wide, small = (showing(SheetScreen, record, size=size) for size in ((120, 40), SMALL))
    assert "1. 2 books" in wide.screen
    assert "7. 3 runs" in wide.screen
    assert "3. 2R in play" in small.words
    assert "7. 3R" in small.screen
    assert "Bot7 Bot8" in small.screen
    cutter = record.hands[1].state.table.cutter
    assert f"{record.hands[1].result.scores[cutter]}!" in wide.screen.replace("•", "")
    assert "! 50 off for the exact cut" in small.screen
    assert "less 50" in wide.press("right " * cutter).status


def test_an_exported_deal_keeps_its_contract():
    assert "2. 1 book and 1 run" in showing(SheetScreen, history.export_hand(liverpool(), 1)).screen


def test_a_hand_in_play_is_never_opened():
    fresh = showing(SheetScreen, sample("chips-finished").rewound(0, 5))
    for key in ("enter", "r", "c", "x"):
        assert fresh.press(f"down v {key}").status == "No hand is finished yet."
    later = showing(SheetScreen, sample("chips-finished").rewound(1, 5))
    assert later.press("end down d p").click("in play").press("enter").page.index == 0


def test_the_hand_picked_is_the_one_replayed():
    player = showing(SheetScreen, sample("knockout"))
    assert player.press("up up enter").page.index == 3


def test_a_thousand_hands_and_huge_totals_at_eight_seats_can_all_be_reached():
    record = exact_cut()
    opening = Standing(tuple(range(100_000, 100_008)), (0,) * 8)
    rich = replace(record, hands=tuple(replace(hand, standing=opening) for hand in record.hands))
    player = showing(SheetScreen, rich, size=SMALL)
    for total in rich.standing.totals:
        assert str(total) in next(line for line in player.screen.split("\n") if "Total" in line)
        player.press("right")
    short = played(seats=2, count=1, hands=1000)
    hands = [short.hands[0]]
    for _ in range(999):
        hands.append(replace(hands[0], standing=hands[-1].standing.after(0, hands[0].result)))
    player = showing(SheetScreen, replace(short, hands=tuple(hands)), size=SMALL)
    assert "▶ 1000" in player.screen
    assert "hands 1–1000" in player.screen
    assert "Hand 1 " in player.press("home").status


def chart_of(rows, values, **more):
    look = Player(depth="none", ascii_only=True).app.look
    series = [seat_series(look, seat, f"N{seat}", line) for seat, line in enumerate(values)]
    canvas = Canvas(56, rows, look.text, ascii_only=True)
    paint_chart(canvas, look, canvas.area, Chart(range(len(values[0])), series, "hand", **more))
    return text_of(canvas).split("\n")


def test_a_line_is_drawn_at_its_values():
    rows = chart_of(6, [[0, 40, 40, -40, -40]])
    assert [row[:5] for row in rows[:5:2]] == [" 40 +", "  0 +", "-40 +"]
    assert [rows[0][22], rows[2][5], rows[4][48]] == ["=", "=", "="]


@pytest.mark.parametrize("rows", [4, 6, 9, 30])
def test_eight_lines_are_all_named_and_told_apart_without_colour(rows):
    text = chart_of(rows, [[0, seat, seat] for seat in range(8)])
    for seat in range(1, 8):
        assert f"{seat + 1} N{seat}" in "\n".join(text)
        assert rows < 9 or any(str(seat + 1) in row[4:46] for row in text[:-1])
    assert "= N0" in "\n".join(text)


@pytest.mark.parametrize("values", [[0], [0, 0], [5], [-3, -3]])
def test_a_flat_or_single_value_is_charted(values):
    assert any("=" * 30 in row for row in chart_of(4, [values], cursor=0, flags=[0]))


@pytest.mark.parametrize(
    ("values", "labels"), [([0, 1], "1 0"), ([0, -1], "0 -1"), ([0, 3], "3 1 0")]
)
def test_the_axis_of_a_count_has_only_whole_numbers_at_their_true_heights(values, labels):
    ticks = [row.split()[0] for row in chart_of(20, [values]) if re.match(r" *-?\d+ \+", row)]
    assert ticks == labels.split()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "own").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "own"))
    return tmp_path / "own"


def typed(player, text):
    player.press("ctrl+u").paste(text)
    return player.press("enter")


@pytest.mark.slow
@pytest.mark.parametrize("record", [sample("chips-finished"), liverpool()])
def test_a_hand_is_exported_as_a_game_and_in_words(folder, record):
    player, stem = showing(SheetScreen, record), f"{record.game.KEY}-{record.game.HAND}-2"
    player.press("x enter enter")
    assert str(folder / f"{stem}.toml") in player.page.lines
    assert load(folder / f"{stem}.toml").hands[0].moves == record.hands[1].moves
    player.press("enter x enter enter enter x down enter enter enter")
    assert (folder / f"{stem}-2.toml").exists()
    assert (folder / f"{stem}.txt").read_text() == history.transcript(record, 1)
    assert isinstance(player.page, SheetScreen)


def test_an_export_never_overwrites_and_a_bad_place_can_be_retyped(folder):
    (folder / "mine.toml").write_text("precious")
    player = showing(SheetScreen, sample("chips-finished")).press("x enter")
    for text, reason in [
        ("~/mine", "that name already"),
        ("~/nowhere/", "folder is missing"),
        ("~no-such-person-here/x", "no such home folder"),
        (f"~/{'x' * 300}", "Not written"),
        (" ", "Type a folder"),
    ]:
        assert reason in typed(player, text).page.notice
    assert "Exported" in typed(player, str(folder)).screen
    assert sorted(path.name for path in folder.iterdir()) == ["kings-hand-2.toml", "mine.toml"]
    assert (folder / "mine.toml").read_text() == "precious"


def test_practice_starts_at_the_position_and_leaves_the_rest_alone():
    path = saved_sample("chips-finished")
    before, stats = path.read_bytes(), history.statistics(history.sessions())
    player = Player().press("h r right right right").press("r", gap=1)
    record = player.record
    assert (record.practice, record.humans, len(player.app.pages)) == (True, (0,), 1)
    assert record.hands[0].moves[:3] == load(path).hands[0].moves[:3]
    assert "Practice: the original" in player.screen
    assert path.read_bytes() == before
    assert history.statistics(history.sessions()) == stats


def test_practice_takes_the_seat_viewed_or_else_the_seat_to_act():
    record = sample("chips-finished")
    assert Player((record, 0)).press("v v v r").record.humans == (2,)
    bots = replace(record, players=tuple(Seat(name, "easy") for name in record.names))
    seats = [move.seat for move in record.hands[0].moves]
    assert Player((bots, 0)).press("right " * seats.index(2) + "r").record.humans == (2,)


def test_practice_is_refused_at_the_end_and_for_a_seat_with_no_cards():
    record = sample("knockout")
    assert "The hand is over here" in Player((record, 0)).press("end r").status
    out = min({0, 1, 2} - set(record.game.dealt_in(record.rules, record.hands[-1].standing)))
    assert "not in this hand" in Player((record, 5)).press("v " * (out + 1) + "r").status
    assert not paths.saves_dir().exists()


def test_practice_from_a_live_table_leaves_that_game_whole():
    path = saved_sample("chips-mid-turn")
    player = Player(resumed(path))
    table, session = player.page, player.session
    player.press("tab tab enter r").press("r", gap=0.1)
    assert table in player.app.pages  # A doubled key only opens the replay.
    assert player.press("right r").record.practice
    assert table not in player.app.pages
    assert load(path).current_hand.moves == session.record.current_hand.moves
