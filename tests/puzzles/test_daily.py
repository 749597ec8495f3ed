"""The daily deal, with no screen."""

from datetime import date

import pytest

from kcorner.cards import codes
from kcorner.puzzles import daily, progress, schedule
from kcorner.puzzles.daily import Comparison, Daily
from kcorner.puzzles.wishes import DailyWish
from tests.puzzles.positions import played_out

DAY = date(2027, 1, 4)


def finish(session):
    while not session.record.finished:
        session.advance()
        played_out(session)
    return session.record


def deals(record):
    return [hand.deal for hand in record.hands]


@pytest.mark.parametrize(
    ("game", "dealer", "hand"),
    [("kings", 3, "3D 10C KC AS QD 5S 5D"), ("liverpool", 2, "KC 3H 9C 8D 9D QD 6S QC 6H Jk")],
)
def test_a_date_always_gives_these_cards(game, dealer, hand, monkeypatch):
    monkeypatch.setattr("random.Random._randbelow", None)  # Python may change what uses this.
    session = Daily(DailyWish(game, DAY)).session("first")
    session.advance()
    deal = session.record.hands[0].deal
    assert (deal.dealer, codes(deal.hands[0])) == (dealer, hand)


def test_a_resume_and_the_yardstick_get_the_same_deals(loop, monkeypatch):
    monkeypatch.setattr(daily, "YARDSTICK", "greedy")
    wish = DailyWish("kings", DAY)
    begun = Daily(wish).session("first")
    begun.advance()
    moves = played_out(begun).hands[0].moves
    record, today = finish(Daily(wish).session("first")), Daily(wish)
    assert record.hands[0].moves == moves and not today.compare(record).complete
    loop.run_until_complete(today.work_out_par(lambda: None))
    assert deals(Daily(wish).par) == deals(record) and len(set(deals(record))) == 3
    assert progress.load().days == (schedule.today() == DAY)


@pytest.mark.parametrize(("tail", "kept"), [("[[hands", 1), (None, 0)])
def test_a_damaged_go_is_put_aside_and_play_goes_on(tail, kept):
    today = Daily(DailyWish("kings", DAY))
    session = today.session("first")
    session.advance()
    played_out(session)
    path = session.file.path
    text = path.read_text("utf-8") + tail if tail else "nonsense"
    path.write_text(text, "utf-8")
    resumed = today.session("first")
    assert len(resumed.record.hands) == kept and "damaged" in today.notice
    assert deals(finish(resumed))[0] == deals(session.record)[0]
    assert path.with_name(f"{path.name}.damaged-1").read_text("utf-8") == text


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("kings", "kcorner 2027-01-04 Kings ▲=▼ 4 chips ahead of expert"),
        ("liverpool", "kcorner 2027-01-04 Liverpool ▼=▲ 4 points behind expert"),
    ],
)
def test_the_line_to_share(game, line):
    today = Daily(DailyWish(game, DAY))
    assert today.line_to_share(Comparison(today.par, [9, 0, 1], [3, 0, 3])) == line
