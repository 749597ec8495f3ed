"""Ratings and streaks, and their file."""

import errno
import json
import shutil
from datetime import date
from itertools import count, permutations
from pathlib import Path

import pytest

from kcorner.practice import progress
from kcorner.practice.progress import Form, Progress
from kcorner.practice.schedule import Pick

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format1" / "progress.json"
RELEASED = FIXTURE.parents[1] / "progress1" / "progress.json"
ODD_OPTIONAL_KEYS = ('"earlier_runs": [[1]]', '"earlier_runs": [["1", 1]]', '"hints": ["a"]')


def solve(number=0):
    pick = Pick("kings", "easy", number)
    return progress.change(lambda so_far: so_far.note_puzzle(pick, 1000, True, False))


def test_ratings_and_streaks():
    form = Form(1000, 20, 10, 2, 2)
    assert form.after(1000, solved=True, hinted=False) == Form(1016, 21, 11, 3, 3)
    assert form.after(1000, solved=True, hinted=True) == Form(1000, 21, 11, 2, 2)
    assert form.after(1400, solved=False, hinted=False) == Form(997, 21, 10, 0, 2)


def test_only_a_first_try_is_rated_and_no_puzzle_is_set_twice():
    solve(1), solve(0), solve(0)
    assert progress.load().form("kings").tried == 2
    assert progress.load().next_pick("kings", "easy").number == 2


def test_days_in_a_row():
    so_far, runs = Progress(), []
    for day in (1, 2, 2, 1, 3, 5):
        so_far.note_day(date(2027, 1, day))
        runs.append(so_far.days)
    assert runs == [1, 2, 2, 2, 3, 1]
    assert [so_far.days_in_a_row(date(2027, 1, day)) for day in (5, 6, 7)] == [1, 1, 0]


def note_days(*days):
    for day in days:
        progress.change(lambda so_far, day=day: so_far.note_day(date(2027, 1, day)))
    return progress.load()


def test_days_may_be_noted_in_any_order():
    for days in permutations((1, 3, 4, 5)):
        so_far = note_days(*days)
        assert so_far.days_in_a_row(date(2027, 1, 5)) == 3
        assert [day for day in range(1, 8) if so_far.played_on(date(2027, 1, day))] == [1, 3, 4, 5]
        progress.path().unlink()


def test_a_day_under_a_wrong_clock_breaks_no_run():
    assert note_days(10, 11, 30, 12, 1, 13).days_in_a_row(date(2027, 1, 13)) == 4


def test_a_file_from_the_first_release_is_kept_whole_and_its_run_goes_on(home):
    home.mkdir()
    shutil.copy(RELEASED, home)
    assert progress.change(lambda _: None).problem == ""
    assert progress.path().read_text() == RELEASED.read_text()
    assert note_days(6, 5).days_in_a_row(date(2027, 1, 6)) == 5


def test_the_first_format_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURE, home)
    assert progress.change(lambda _: None).form("kings") == Form(1215, 12, 9, 4, 5)
    assert json.loads(progress.path().read_text()) == json.loads(FIXTURE.read_text())


@pytest.mark.parametrize(
    "text",
    ["", "[]", "\xff\0", "[" * 9999, FIXTURE.read_text()[:99]]
    + [FIXTURE.read_text().replace("1215", odd) for odd in ('"1215"', "1e999", "9" * 400)]
    + [FIXTURE.read_text().replace('"days"', f'{odd}, "days"') for odd in ODD_OPTIONAL_KEYS],
    ids=count(),
)
def test_a_damaged_file_is_put_aside(home, text):
    home.mkdir()
    progress.path().write_text(text, encoding="latin-1")
    assert "damaged" in progress.load().problem
    assert "kept as progress.json.damaged-1" in solve().problem
    assert (home / "progress.json.damaged-1").read_text("latin-1") == text
    assert (progress.load().problem, progress.load().form("kings").solved) == ("", 1)


def test_a_newer_releases_file_is_left_alone(home):
    home.mkdir()
    progress.path().write_text('{"format": 2}')
    assert "newer kcorner" in solve().problem and progress.path().read_text() == '{"format": 2}'


def test_a_write_that_is_cut_short_leaves_the_old_ratings(monkeypatch):
    before = solve()

    def killed(*_):
        raise SystemExit

    monkeypatch.setattr("os.replace", killed)
    with pytest.raises(SystemExit):
        solve(1)
    assert progress.load() == before


def test_one_failed_read_loses_no_rating(home, monkeypatch):
    home.mkdir()
    shutil.copy(RELEASED, home)
    faults = [OSError(errno.EIO, "Input/output error")]
    read = Path.read_bytes

    def fail_once(path):
        if faults:
            raise faults.pop()
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", fail_once)
    changed = progress.change(lambda so_far: so_far.note_day(date(2027, 1, 6)))
    assert "output error" in changed.problem
    assert progress.path().read_text() == RELEASED.read_text()
