"""The end of a session: the standings, the verdict, and the reviews made along the way."""

from dataclasses import replace

import pytest

from kcorner.coach import obvious, reviews
from kcorner.coach.store import Reviews
from kcorner.ui.review import background
from kcorner.ui.review.background import review_as_played
from kcorner.ui.review.replay import ReplayScreen
from kcorner.ui.table import verdicts
from kcorner.ui.widgets.messages import ShowVerdict
from tests.coach.test_verdict import Bookkeeper
from tests.ui.harness import Player, started
from tests.ui.past_games import played, unreviewed, with_live_hand


@pytest.fixture
def record():
    return unreviewed(played(count=6, hands=6))


@pytest.fixture(autouse=True)
def brain(players, record, monkeypatch):
    brain = Bookkeeper(record)
    for module in (reviews, obvious):
        monkeypatch.setattr(module, "brain_of", lambda _: brain)
    monkeypatch.setattr(verdicts, "Reviews", Reviews)
    return brain


def at_the_end(record, **terminal):
    return Player(started(record), **terminal).wait(1)


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
def test_the_standings_give_the_verdict_and_each_costly_turn_can_be_retried(record, size):
    player = at_the_end(record, size=size)
    assert "You played like" in player.screen and ", luck " in player.screen
    page = player.press("v").page
    assert (player.screen.count("Best · "), player.screen.count("Costly · ")) == (1, 3)
    for index, mark in page.verdict.costliest:
        assert "Why Too slow." in player.press("down").words
        before = record.hands[index].rewound(mark.at).state
        assert player.press("r").page.update.view.table == record.game.view(before, 0).table
        assert player.press("escape up enter").page is page


def test_enter_shows_the_best_turn_and_another_seat_has_its_own_verdict(record):
    player = Player()
    page = player.do(player.app.post_message, ShowVerdict(record)).wait(1).page
    index, best = page.verdict.best
    replay = player.press("enter").page
    assert isinstance(replay, ReplayScreen) and (replay.index, replay.moves_made) == (
        index,
        best.at,
    )
    assert "Otter played like" in player.press("escape v").screen


def test_hands_are_reviewed_during_play_and_not_again(record, brain, monkeypatch):
    monkeypatch.setattr(background, "review_as_played", review_as_played)
    monkeypatch.setattr(reviews, "_head_start", None)
    last = record.hands[-1]
    session = started(record.rewound(5, len(last.moves) - 1))
    player = Player(session)
    stored = Reviews(record)
    assert [len(stored.findings(index).marks) for index in range(6)] == [4, 4, 4, 4, 4, 0]
    assert reviews._judged_early(last)
    runner = player.app.current_game.running
    player.do(runner.submit, last.moves[-1].seat, runner.published.serial, last.moves[-1:])
    assert len(stored.findings(5).marks) == 4
    judged = brain.judged
    assert "You played like" in player.wait(3).press("enter").wait(2).screen
    assert brain.judged == judged


def test_only_your_own_win_is_cheered(record):
    (winner,) = record.winners
    bots = [
        player._replace(name=f"Bot {seat}", level="easy")
        for seat, player in enumerate(record.players)
    ]

    def standings(own_seat):
        players = (*bots[:own_seat], record.players[0], *bots[own_seat + 1 :])
        return at_the_end(replace(record, players=players)).screen

    assert "★ You win! ★" in standings(winner)
    lost = standings((winner + 1) % 4)
    assert f"Bot {winner} wins." in lost and not set("★█▀▄") & set(lost)


@pytest.mark.parametrize("hands", [0, 2])
def test_whoever_gave_up_comes_last_and_only_finished_hands_are_shown(hands):
    record = with_live_hand(played(count=hands, hands=6)).give_up(0)
    player = at_the_end(record)
    assert "You gave up" in player.words and "4. You gave up" in player.words
    assert f"{hands} hands" in player.screen and "★" not in player.screen
    if hands:
        assert player.press("r").page.index == hands - 1
        assert player.press("escape v").page.verdict.hands == hands
    else:
        for key in "rcv":
            assert player.press(key).status == "No hand was finished."


def test_a_session_that_a_bot_helped_to_win_gets_no_cheer(record):
    (winner,) = record.winners
    players = [
        seat._replace(level="human" if at == winner else "normal")
        for at, seat in enumerate(record.players)
    ]
    record = replace(record, players=tuple(players))
    first, *rest = record.hands
    move = next(at for at, move in enumerate(first.moves) if move.seat == winner)
    helped = replace(record, hands=(replace(first, stand_in_moves=frozenset([move])), *rest))
    assert "★" in at_the_end(record).screen and "★" not in at_the_end(helped).screen
