"""The ladder's matches and progress, with no screen."""

import shutil

import pytest

from kcorner import history
from kcorner.practice import progress
from kcorner.practice.ladder.exercises import exercises
from kcorner.practice.ladder.files import ladder_dir
from kcorner.practice.ladder.matches import Match, RungHistory, catch_up, passes
from kcorner.practice.ladder.rungs import LADDERS
from kcorner.practice.ladder.standing import read_standing
from kcorner.practice.par import ParResult
from kcorner.practice.schedule import LEVELS
from kcorner.storage import paths
from kcorner.storage.saves import latest_unfinished, load
from kcorner.training.ladder.trials import Trials
from tests.practice.climbing import FIRST_RUNG, begin, climb, fall, finish, play_hand
from tests.storage.playing import FIXTURES


def deals(record):
    return [hand.deal for hand in record.hands]


@pytest.mark.parametrize("game", LADDERS)
def test_a_ladder_rises_through_every_level_to_beating_expert(game):
    rungs = LADDERS[game]
    levels = [LEVELS.index(rung.level) for rung in rungs]
    assert [rung.number for rung in rungs] == list(range(1, len(exercises(game)) + 1))
    assert levels == sorted(levels) and set(levels) == set(range(len(LEVELS)))
    assert rungs[-1].must_win and "expert" in rungs[-1].rivals
    sets = [deals for rung in rungs for deals in rung.sets_of_deals]
    assert len(set(sets)) == 2 * len(rungs)


def test_every_duel_of_kings_is_played_under_must_play():
    duels = [rung for rung in LADDERS["kings"] if len(rung.rivals) == 1]
    assert duels and all(rung.new_record().rules.must_play for rung in duels)


@pytest.mark.parametrize("game", LADDERS)
def test_reaching_par_climbs_the_rung_at_once_and_only_in_that_game(game):
    climb(LADDERS[game][0])
    assert {key: read_standing(key).climbed for key in LADDERS} == {
        key: int(key == game) for key in LADDERS
    }
    assert (read_standing(game).words, progress.load().last_ladder) == ("rung 2 of 10", game)


def test_each_failed_match_is_kept_and_the_next_has_other_cards():
    first_deals = []
    for repeats in (False, False, True):
        assert RungHistory.read(FIRST_RUNG).next_has_old_cards == repeats
        first_deals.append(deals(fall())[0])
    assert len(set(first_deals)) == 2 and first_deals[2] == first_deals[0]
    assert [deals(record)[0] for record in RungHistory.read(FIRST_RUNG).finished] == first_deals
    assert read_standing("kings").climbed == 0


def test_a_match_goes_on_where_it_was_left_with_the_cards_of_par():
    match, session = begin()
    play_hand(session, "easy")
    session.file.close()
    _, resumed = begin()
    assert resumed.record.hands[0].moves == session.record.hands[0].moves
    assert deals(finish(resumed, "easy")) == deals(match.par)


def test_a_match_in_which_a_bot_stood_in_does_not_pass():
    match, session = begin()
    play_hand(session, "easy", by_bot=True)
    result = match.compare(finish(session, "easy"))
    assert result.yours == result.par and not passes(FIRST_RUNG, result)
    assert read_standing("kings").climbed == 0


def test_giving_up_while_level_with_par_does_not_pass():
    _, session = begin()
    play_hand(session, "easy")
    session.give_up(0)
    assert read_standing("kings").climbed == 0 and len(RungHistory.read(FIRST_RUNG).finished) == 1


def test_a_rung_that_must_be_won_is_not_passed_by_par_alone():
    lost = fall()
    level_with_par = ParResult.of(lost, lost)
    assert lost.winners != (0,) and passes(FIRST_RUNG, level_with_par)
    assert not passes(FIRST_RUNG._replace(must_win=True), level_with_par)


@pytest.mark.parametrize("left", [None, "nonsense"])
def test_progress_that_was_never_noted_or_is_lost_comes_back_from_the_files(left):
    climb()
    climb(LADDERS["kings"][1])
    progress.path().write_text(left) if left else progress.path().unlink()
    assert read_standing("kings").climbed == 0
    assert catch_up("kings").climbed == read_standing("kings").climbed == 2


@pytest.mark.parametrize("left", [None, "format = 3\n[[han"])
def test_a_missing_or_damaged_match_hides_no_later_one(left):
    fall()
    climb()
    first = ladder_dir() / "kings-rung-1-match-1.toml"
    first.write_text(left) if left else first.unlink()
    progress.path().unlink()
    assert catch_up("kings").climbed == 1 and RungHistory.read(FIRST_RUNG).next_number == 3


def test_the_climb_goes_on_when_progress_cannot_be_kept():
    progress.path().parent.mkdir(parents=True, exist_ok=True)
    progress.path().write_text('{"format": 99}')
    climb()
    assert catch_up("kings").climbed == 1 and progress.path().read_text() == '{"format": 99}'


def test_a_match_from_higher_up_the_ladder_skips_no_rung():
    climb(LADDERS["kings"][2])
    assert catch_up("kings").climbed == 0


def test_a_copy_of_a_match_stays_a_match(run):
    _, session = begin()
    play_hand(session, "easy")
    session.advance()
    paths.saves_dir().mkdir()
    path = shutil.copy(session.file.path, paths.saves_dir() / "mine.toml")
    (listed,) = history.sessions()
    assert (listed.tag, listed.warnings) == ("ladder", ())
    assert history.statistics([listed]).overall.hands.played == 0 and latest_unfinished() is None
    assert "has no hints" in run("hint")[2]
    assert "played alone" in run("host", path, "--headless")[2]
    assert history.practice_from(session.record, 0, 0, 0).extras == {}


@pytest.mark.parametrize(
    ("edit", "warned"),
    [
        (("ladder_rung = 1", 'ladder_rung = "one"'), True),
        (("ladder_rung = 1", "ladder_rung = 11"), False),
        (("pass_cost = 1", "pass_cost = 0"), False),
        (('level = "easy"', 'level = "greedy"'), False),
    ],
)
def test_an_edited_file_is_no_match(edit, warned):
    path = begin()[1].file.path
    path.write_text(path.read_text().replace(*edit))
    record = load(path)
    assert Match.of(record) is None and bool(record.warnings) == warned


def test_the_files_of_a_climb_open_whole():
    shutil.copytree(FIXTURES.with_name("ladder1"), paths.data_dir(), dirs_exist_ok=True)
    assert read_standing("kings").climbed == 1 and progress.load().exercises == {"kings": 1}
    (stored,) = RungHistory.read(FIRST_RUNG).finished
    assert (stored.standing.totals, len(stored.hands)) == ((-23, -29, 52), 4)
    assert passes(FIRST_RUNG, Match.of(stored).compare(stored))


@pytest.mark.slow
@pytest.mark.parametrize("game", LADDERS)
def test_a_rungs_deals_still_sort_the_levels(game):
    rung = LADDERS[game][2]
    trials = Trials(rung, rung.sets_of_deals[0])
    seeds = range(1001, 1021)
    assert trials.count_passes(["normal"], seeds) >= 12
    assert trials.count_passes(["easy"], seeds) <= 6
