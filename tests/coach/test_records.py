"""A hand, or a session, counts once for each opponent: a person's name, or a level of bot."""

import json

import pytest

from kcorner import history
from kcorner.cli import main
from tests.coach.test_trends import session
from tests.ui.past_games import played, save

WON = (1, 0, 0)
LOST = (0, 1, 0)
TIED = (0, 0, 1)


def records(*summaries):
    return {(each.person, each.against): each for each in history.head_to_heads(summaries)}


@pytest.mark.parametrize("lowest_wins", [False, True])
@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        ((9, 1, 2, 3), WON),
        ((9, 1, 9, 3), TIED),
        ((9, 9, 9, 9), TIED),
        ((8, 1, 2, 9), LOST),
        ((8, 8, 9, 1), LOST),
    ],
)
def test_a_level_is_beaten_only_when_every_bot_of_it_is(scores, outcome, lowest_wins):
    if lowest_wins:
        scores = tuple(-score for score in scores)
    best = min(scores) if lowest_wins else max(scores)
    winners = tuple(seat for seat, score in enumerate(scores) if score == best)
    levels = "human hard hard hard"
    game = session("Ann A B C", levels, scores, lowest_wins=lowest_wins, winners=winners)
    record = records(game)["Ann", "hard bots"]
    assert (record.hands, record.sessions) == (outcome, outcome)


def test_each_level_at_a_mixed_table_is_counted_apart():
    found = records(session("A Ann B C", "easy human hard easy", (1, 5, 9, 2), winners=(2,)))
    assert found["Ann", "easy bots"].hands == found["Ann", "easy bots"].sessions == WON
    assert found["Ann", "hard bots"].hands == found["Ann", "hard bots"].sessions == LOST


def test_a_seat_that_is_knocked_out_takes_no_part_in_later_hands():
    hands = [
        (5, 10, 50, 60, 0),  # B and C go out. Their later zeros would be the best scores.
        (5, 10, None, None, 0),
        (90, 10, None, None, 0),
        (None, 90, None, None, 0),
    ]
    levels = "human hard hard easy human"
    found = records(session("Ann A B C Ben", levels, *hands, lowest_wins=True, winners=(4,)))
    assert found["Ann", "hard bots"].outcomes == (1, 1, -1)
    assert found["Ann", "hard bots"].sessions == LOST
    assert found["Ann", "easy bots"].hands == found["Ann", "easy bots"].sessions == WON


def test_two_seats_with_one_name_count_once_by_the_better_score():
    game = session("Ann Ben ann A", "human human human hard", (1, 5, 9, 3), winners=(2,))
    found = {pair: (each.hands, each.sessions) for pair, each in records(game).items()}
    assert found == {
        ("ann", "Ben"): (WON, WON),
        ("ann", "hard bots"): (WON, WON),
        ("Ben", "ann"): (LOST, LOST),
        ("Ben", "hard bots"): (WON, WON),
    }


def test_the_command_counts_each_hand_and_session_once(capsys):
    save("ten", played(seats=4, count=10, hands=10))
    assert main(["stats", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)["records"]["You"]["levels"]["normal"]
    assert sum(record["hands"].values()) == 10
    assert sum(record["sessions"].values()) == 1


def test_what_a_bot_won_for_a_person_is_not_their_win():
    game = session("Ann A", "human hard", (9, 1), (9, 1), (1, 9), winners=(0,), you=0)
    own, helped, lost = game.results
    results = (own._replace(winner=0), helped._replace(winner=0, stand_ins=(0,)))
    game = game._replace(results=(*results, lost._replace(winner=1, stand_ins=(0,))))
    record = records(game)["Ann", "hard bots"]
    assert (record.outcomes, record.sessions) == ((1, 0, -1), TIED)
    _, hands, sessions = history.statistics([game]).overall
    assert (hands[:2], sessions[:2]) == ((3, 1), (1, 0))


def test_whoever_gives_up_loses_to_everybody():
    game = session("Ann A B", "human hard easy", (9, 5, 1), winners=(1,), given_up_by=0)
    assert {record.sessions for record in records(game).values()} == {LOST}


def test_giving_up_before_any_score_is_a_loss_at_the_usual_odds():
    game = session("Ann A B C", "human hard hard hard", (0, 0, 0, 0), you=0)
    game = game._replace(results=(), winners=(1, 2, 3), given_up_by=0)
    assert history.statistics([game]).overall.sessions == (1, 0, 0.25)
