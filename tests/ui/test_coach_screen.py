"""The coach's screen, with a brain whose verdicts are fixed."""

import shutil
from dataclasses import replace

import pytest

from kcorner.bots import Judgement, Thinking
from kcorner.coach import retry, review, reviews
from kcorner.core.record import Player as Seat
from kcorner.presentation.wording import as_steps
from kcorner.storage import paths
from kcorner.storage.saves import saved_games
from kcorner.ui.review.coach import CoachScreen
from kcorner.ui.review.replay import ReplayScreen
from tests.ui.harness import Player, saved_sample
from tests.ui.past_games import Critic, exact_cut, sample, showing, unreviewed


@pytest.fixture(autouse=True)
def critic(monkeypatch):
    brain = Critic()
    monkeypatch.setattr(reviews, "brain_of", lambda _: brain)
    return brain


@pytest.fixture
def record():
    return unreviewed(sample("chips-finished"))


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
def test_each_mark_has_the_play_the_better_line_the_reason_and_the_cost(record, size):
    player, marks = showing(CoachScreen, record, 0, size=size), review(record, 0, [0]).marks
    assert len(marks) > 1
    for mark in marks:
        played, better = (
            as_steps([*map(record.game.describe_move, line)]) for line in (mark.played, mark.better)
        )
        cost = f"cost {mark.cost:.1f} chips"
        said = f"You · {cost} Played {played} Better {better} Why {mark.reason}."
        assert f"▶ Move {mark.at + 1} · {said}".lower() in player.words.lower()
        assert "Chance of going out first" in player.screen
        player.press("down")


def test_good_play_is_called_good(record, critic):
    critic.faults = False
    player = showing(CoachScreen, record, 0)
    assert "Nothing to fault" in player.press("r down").screen
    assert isinstance(player.press("enter").page, ReplayScreen)


def test_who_is_reviewed(record, critic):
    bots = replace(record, players=tuple(Seat(name, "easy") for name in record.names))
    assert "Everyone's turns" in showing(CoachScreen, unreviewed(bots), 0).screen
    assert set(critic.judged) == {0, 1, 2, 3}
    critic.judged.clear()
    shutil.rmtree(paths.cache_dir())
    assert "Bot 3's turns" in Player((record, 0)).press("v v v c").screen
    assert set(critic.judged) == {2}


def test_enter_goes_back_to_the_replay_at_the_mark_and_nothing_is_judged_twice(record, critic):
    player = Player((record, 0))
    replay, mark = player.page, player.press("c down").page.marks[1]
    work = (len(critic.judged), critic.charted)
    assert (player.press("enter").app.pages, replay.moves_made) == ([replay], mark.at)
    assert f"Better by {mark.cost:.1f}" in player.words
    assert player.press("c ? escape").page.marks[1] == mark
    assert (len(critic.judged), critic.charted) == work


def test_another_seat_needs_only_its_own_turns_judged(record, critic):
    player = showing(CoachScreen, record, 0)
    charted = critic.charted
    assert {mark.seat for mark in player.press("v").page.marks} == {1}
    player.press("v v")
    judged = len(critic.judged)
    assert "Your turns" in player.press("v").screen
    assert (len(critic.judged), critic.charted) == (judged, charted)


def test_a_retry_is_judged_shows_the_best_line_and_leads_to_the_next_mark(record):
    player = showing(CoachScreen, record, 0).press("v")
    coach, (mark, following, *_) = player.page, player.page.marks

    def position(mark):
        return record.game.view(record.hands[0].rewound(mark.at).state, 1)

    table = player.press("r").page
    assert table.my_turn and table.update.view == position(mark)
    assert "The same as before" in player.do(table.submit, mark.played).screen
    assert player.press("down enter").page.line.moves == mark.better
    table = player.press("escape up enter").page
    assert "The coach's own line!" in player.do(table.submit, mark.better).screen
    assert player.press("enter").page.update.view == position(following)
    assert player.press("escape up enter").page is coach and not saved_games()


@pytest.mark.parametrize(
    ("cost", "headline"),
    [(None, "Better!"), (2, "Better, but not the best"), (4.5, "Much the same"), (6, "Worse")],
)
def test_a_new_try_is_weighed_against_the_first(record, critic, monkeypatch, cost, headline):
    mark = review(record, 0, [0]).marks[0]._replace(cost=4)
    monkeypatch.setattr(retry, "brain_of", lambda _: critic)
    monkeypatch.setattr(critic, "judge", lambda *_: cost and Judgement((), cost))
    again = retry.Retry(record.rewound(0, mark.at), mark._replace(played=()))
    tried = again.record.play(*mark.played)
    assert again.is_over(tried) and not again.is_over(again.record.play(*mark.played[:-1]))
    assert again.judge(tried, Thinking(0))[:2] == (cost is None, headline)


def test_a_practice_game_leaves_continue_to_the_real_one(record):
    path = saved_sample("chips-mid-turn")
    assert Player((record, 0)).press("r").record.practice
    assert Player().press("enter").session.file.path == path


def test_the_review_shows_progress_and_esc_stops_it(record, critic, monkeypatch, gate):
    player, judged = Player((record, 0)), []

    def slowly(view, played, thinking):
        judged.append(view)
        if len(judged) == 2:
            gate.stop_here()

    monkeypatch.setattr(critic, "judge", slowly)
    with gate:
        screen = player.press("c").wait(1).screen
        assert isinstance(player.press("enter r escape").page, ReplayScreen)
    assert (len(judged), critic.charted) == (2, 0)
    assert "Going over the hand" in screen and "━" in screen
    assert "Esc cancel" in screen


def test_liverpool_at_eight_seats_names_every_line():
    record = unreviewed(exact_cut())
    screen = showing(CoachScreen, record, 1, size=(60, 20)).screen
    assert all(name in screen for name in record.names)
