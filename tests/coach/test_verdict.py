"""The verdict on a session, and the store of reviews behind it."""

import json
from dataclasses import replace

import pytest

from kcorner import coach
from kcorner.bots import Judgement
from kcorner.coach import obvious, reviews, scale, store, verdict_words
from kcorner.coach.obvious import Decision
from kcorner.coach.store import Reviews
from kcorner.coach.verdict import Split, lead, rivals_steps, verdict_on
from kcorner.storage import paths
from kcorner.storage.saves import load
from tests.ui.past_games import played, save, unreviewed


class Bookkeeper:
    """A brain for which the obvious play is a plan's last move, and a move costs its seat's number.

    In turns of an even number of moves, only the obvious play is a mistake, and costs 10 a move.
    """

    def __init__(self, record):
        self.judged = 0
        self._plans = {}
        for hand in record.hands:
            states = hand.positions()
            for plan in reviews.plans_of(hand, states):
                seat = hand.moves[plan.start].seat
                self._plans[record.game.view(states[plan.start], seat).table] = hand.moves[plan]

    def plan(self, view, level, thinking):
        return self._plans[view.table][-1:]

    def judge(self, view, plan, thinking):
        self.judged += 1
        made = self._plans[view.table]
        if len(made) % 2 == 0:
            return None if plan == made else Judgement(made, 10.0 * len(made), "too hasty")
        if len(made) > 1 and plan == made:
            return Judgement(made[-1:], len(made) * (view.seat + 1.0), "too slow")
        return None


@pytest.fixture
def record():
    return unreviewed(played(count=6))


@pytest.fixture
def brain(record, monkeypatch):
    brain = Bookkeeper(record)
    for module in (reviews, obvious):
        monkeypatch.setattr(module, "brain_of", lambda _: brain)
    return brain


def whole_verdict(record, seat=0, **options):
    stored = Reviews(record, **options)
    for step in rivals_steps(stored, [seat]):
        step(None)
    return verdict_on(stored, seat)


def turn_lengths(record, seat):
    return [
        plan.stop - plan.start
        for hand in record.hands
        for plan in reviews.plans_of(hand, hand.positions())
        if hand.moves[plan.start].seat == seat
    ]


def mistakes(record, seat):
    return [moves * (seat + 1) for moves in turn_lengths(record, seat) if moves % 2 and moves > 1]


def test_the_verdict_has_the_best_turn_the_costliest_and_luck_apart_from_play(record, brain):
    found = whole_verdict(record)
    costs = mistakes(record, 0)
    gains = [10 * moves for moves in turn_lengths(record, 0) if moves % 2 == 0]
    assert len(costs) > 3 and gains
    assert [mark.cost for _, mark in found.costliest] == sorted(costs, reverse=True)[:3]
    assert (found.cost, found.obvious_cost) == (sum(costs), sum(gains))
    index, best = found.best
    assert best.gain == max(gains)
    assert record.hands[index].moves[best.at :][: len(best.played)] == best.played
    rivals_cost = sum(sum(mistakes(record, seat)) for seat in (1, 2, 3)) / 3
    assert found.split.result == record.standing.totals[0]
    assert found.split.play == pytest.approx(rivals_cost - sum(costs))


def test_luck_waits_for_the_rivals_to_be_judged(record, brain):
    assert verdict_on(Reviews(record), 0).split is None


def test_a_stand_in_is_neither_blamed_nor_credited(record, brain):
    *others, last = record.hands
    own_moves = frozenset(at for at, move in enumerate(last.moves) if move.seat == 0)
    helped = replace(record, hands=(*others, replace(last, stand_in_moves=own_moves)))
    aided = whole_verdict(helped)
    rest = replace(record, hands=tuple(others))
    assert aided.cost == sum(mistakes(rest, 0)) < sum(mistakes(record, 0))
    assert aided.best[0] != 5 and aided.cost_per_hand == aided.cost / 5
    assert aided.split[:2] == (5, sum(hand.result.scores[0] for hand in others))
    assert "in 5 hands played unaided" in verdict_words.luck_and_play(helped, aided, aided.split)


def test_a_saved_game_has_the_reviews_that_were_made_as_it_was_played(record, brain):
    found = whole_verdict(record)
    judged = brain.judged
    assert whole_verdict(load(save("game", record))) == found and brain.judged == judged


@pytest.mark.parametrize("why", ["guest", "full disk"])
def test_reviews_that_are_not_written_are_still_made_only_once(record, brain, disk, why):
    disk.full = why == "full disk"
    found = whole_verdict(record, use_files=why != "guest")
    judged = brain.judged
    assert whole_verdict(record, use_files=why != "guest") == found and brain.judged == judged
    assert not list(paths.cache_dir().glob("reviews/*/*"))


def test_only_the_latest_sessions_reviews_are_kept(monkeypatch):
    monkeypatch.setattr(store, "KEPT_SESSIONS", 2)
    monkeypatch.setattr(coach, "review", lambda *_, **__: coach.Review([], []))
    for seed in range(4):
        latest = Reviews(played(count=1, seed=seed))
        latest.judge(0, [0])
    assert len(store.stored_sessions()) == 2 and latest.folder_name in store.stored_sessions()


@pytest.mark.parametrize(
    ("scores", "lowest_wins", "expected"),
    [((9, -4, -5), False, 9), ((0, 20, 40), True, 30), ((0, 0, 1), False, -0.5)],
)
def test_a_result_is_a_lead_over_the_average_rival(scores, lowest_wins, expected):
    assert lead(scores, 0, [1, 2], lowest_wins) == expected


@pytest.mark.parametrize("game", ["kings", "liverpool"])
@pytest.mark.parametrize("unit", [0.04, 1, 25])
@pytest.mark.parametrize(
    ("cost", "level"), [(0, "expert"), (4, "hard"), (10, "normal"), (30, "easy")]
)
def test_the_level_does_not_depend_on_the_unit_of_score(game, unit, cost, level):
    decisions = [Decision(cost * unit, 10 * unit)] * scale.FEWEST_DECISIONS
    assert scale.played_like(game, decisions) == level
    assert scale.played_like(game, decisions[1:]) is None


def test_a_large_unit_does_not_drown_a_small_one():
    corners, chips = [Decision(0.3, 0.1)] * 30, [Decision(0, 50)]
    assert scale.played_like("kings", corners, chips) == "easy"


@pytest.mark.parametrize(
    ("result", "play", "words"),
    [
        (12.4, 15.6, "12 chips better than average: play +16, luck -4."),
        (-1, 0.04, "1 chip worse than average: play 0, luck -1.0."),
        (0, -2.26, "Exactly average: play -2.3, luck +2.3."),
    ],
)
def test_luck_and_play_add_up_as_shown(record, brain, result, play, words):
    found = verdict_on(Reviews(record), 0)
    assert verdict_words.luck_and_play(record, found, Split(6, result, play)) == words


def test_the_command_gives_each_persons_verdict(record, brain, run):
    path = save("game", record)
    (found,) = json.loads(run("review", path, "--session", "--json")[1])["verdicts"]
    costs = mistakes(record, 0)
    assert (found["seat"], found["cost_per_hand"]) == (1, round(sum(costs) / 6, 2))
    assert [mark["cost"] for mark in found["marks"]] == sorted(costs, reverse=True)
    assert found["play"] + found["luck"] == pytest.approx(record.standing.totals[0], abs=0.011)
    status, text, _ = run("review", path, "--session")
    assert status == 0 and text.startswith("Kings in the Corner, chips: 6 hands.\n")
    assert f"\nYou played like {found['played_like']}.\n" in text
    assert (text.count("\nBest, "), text.count("\nCostly, ")) == (1, 3)
    assert "\nOtter played like" in run("review", path, "--session", "--seat", 2)[1]


def test_the_command_says_when_there_are_too_few_decisions(record, brain, run, monkeypatch):
    monkeypatch.setattr(brain, "judge", lambda *_: None)
    path = save("game", record)
    assert "\nToo few decisions to judge your play.\n" in run("review", path, "--session")[1]
    (found,) = json.loads(run("review", path, "--session", "--json")[1])["verdicts"]
    assert (found["played_like"], found["marks"], found["best"]) == (None, [], None)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--hand 1", "no --hand"), ("--seed 2", "no --seed"), ("--seat 5", "there is no seat 5")],
)
def test_the_command_refuses_what_it_cannot_do(record, run, flags, cause):
    status, _, error = run("review", save("game", record), "--session", *flags.split())
    assert status == 2 and cause in error


@pytest.mark.slow
def test_liverpools_real_reviews_come_back_from_their_files_unchanged():
    record = played("liverpool", seats=3, count=2)
    made = [Reviews(record).compare(index, 0) for index in range(2)]
    assert any(found.marks[0] for found in made)
    saved = Reviews(load(save("game", record)))
    assert [saved.findings(index) for index in range(2)] == made


@pytest.fixture
def no_head_start(monkeypatch):
    monkeypatch.setattr(reviews, "_head_start", None)


@pytest.mark.usefixtures("no_head_start")
def test_a_head_start_saves_work_and_changes_no_mark(record, brain):
    seats = range(4)
    plain = reviews.review(record, 5, seats, chart=False).marks
    whole_work = brain.judged
    reviews.get_a_head_start(record.rewound(5, len(record.hands[5].moves) - 1))
    assert brain.judged == 2 * whole_work - 1
    assert plain and reviews.review(record, 5, seats, chart=False).marks == plain
    assert brain.judged == 2 * whole_work


@pytest.mark.usefixtures("no_head_start")
def test_a_head_start_is_not_used_past_a_move_that_was_changed(record, brain):
    hand = record.hands[5]
    reviews.get_a_head_start(record.rewound(5, 20))
    changed = replace(hand, moves=(*hand.moves[:10], *hand.moves[11:]))
    assert 0 < max(reviews._judged_early(changed)) <= 10 < max(reviews._judged_early(hand))
