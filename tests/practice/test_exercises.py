"""The ladder's lessons: each position is checked by playing every turn that it allows."""

from dataclasses import replace
from functools import cache

import pytest

from kcorner.bots import Thinking, brain_of
from kcorner.coach.hints import hint
from kcorner.core.cards import PACK, by_rank, codes, labels
from kcorner.core.text import as_sentence
from kcorner.games import kings
from kcorner.live.challenge import moves_tried
from kcorner.practice.ladder.exercises import Slip, exercises
from kcorner.practice.ladder.rungs import LADDERS
from kcorner.practice.solvers import solver_of
from kcorner.training.puzzles.kings import WaysOut

# The turns that carry out each lesson's idea, as `outcome` writes them.
RIGHT = {
    "kings order": {"out"},
    "kings run": {"out"},
    "kings bridge": {"out"},
    "kings count": {"out"},
    "kings hold": {"6S"},
    "kings kings": {"KD"},
    "kings block": {"8H"},
    "kings shut": {"AS"},
    "kings pass": {""},
    "kings force": {"JH"},
    "liverpool pairs": {"discard 5S", "discard 4D"},
    "liverpool leave": {"draw"},
    "liverpool buy": {"buy"},
    "liverpool open": {"discard 9C", "discard 10C", "discard QC"},
    "liverpool shed": {"discard AS", "discard AH"},
    "liverpool pass": {"pass"},
    "liverpool feed": {"discard 9C", "discard 6C", "discard 7D", "discard 2D"},
    "liverpool lay-off": {"discard 5S", "discard 2H", "discard 7D"},
    "liverpool gone": {"discard 7S", "discard 7D"},
    "liverpool joker": {"discard KS", "discard 9D"},
}
LESSONS = {f"{game} {each.key}": each for game in LADDERS for each in exercises(game)}
SEEDS = range(4)

every_lesson = pytest.mark.parametrize("name", LESSONS)


def outcome(lesson, tried):
    """Sum a try up: in Kings by the cards that it plays, and in Liverpool by its moves."""
    made = moves_tried(lesson.record, tried)
    if tried.hands[-1].result:
        return "out"
    if tried.game is kings:
        return codes(sorted((move.card for move in made if move.card), key=by_rank))
    return ", ".join(str(move).removeprefix("p1 ") for move in made)


@cache
def every_try(name):
    """Return a finished try for each position that the lesson's turn can end in."""
    lesson = LESSONS[name]
    game = lesson.record.game
    finished = []
    seen = set()
    waiting = [lesson.record]
    while waiting:
        record = waiting.pop()
        for move in game.legal_moves(record.hands[-1].state):
            tried = record.play(move)
            state = tried.hands[-1].state
            if (state.table, state.hands) not in seen:
                seen.add((state.table, state.hands))
                (finished if lesson.is_over(tried) else waiting).append(tried)
    return finished


def distinct_tries(name):
    """Return `every_try`, but only one of those that differ just in where their piles lie."""
    lesson = LESSONS[name]
    by_outcome = {}
    for tried in every_try(name):
        kinds = frozenset(move.kind for move in moves_tried(lesson.record, tried))
        by_outcome.setdefault((outcome(lesson, tried), kinds), tried)
    return list(by_outcome.values())


def whatever_fits(name):
    """Return the turns of a player who plays, takes or buys whatever fits."""
    record = LESSONS[name].record
    if name == "liverpool pass":  # `greedy` never buys, so it would pass for the wrong reason.
        return [[record.game.read_move("p1 buy")]]
    turns = [brain_of(record.game).plan(record.view(0), "greedy", Thinking(0))]
    if record.game is kings:
        turns += WaysOut().careless_turns(record.hands[-1].state)
    return turns


@pytest.mark.parametrize("game", LADDERS)
def test_each_rung_has_a_lesson_of_its_own(game):
    assert len({each.key for each in exercises(game)}) == len(LADDERS[game])


def test_listing_lessons_builds_no_position():
    assert not any("record" in vars(each) for each in exercises.__wrapped__("kings"))


@every_lesson
def test_a_lesson_is_short_and_its_solution_has_the_idea(name):
    lesson = LESSONS[name]
    record = lesson.record
    assert len(lesson.title) <= 24
    assert len(lesson.idea) < 240
    assert record.practice
    assert (record.to_act, record.humans, record.names[0]) == (0, (0,), "You")
    assert not lesson.is_over(record.play(*lesson.solution[:-1]))
    solved = record.play(*lesson.solution)
    assert lesson.is_over(solved)
    assert outcome(lesson, solved) in RIGHT[name]


@pytest.mark.slow
@every_lesson
def test_expert_and_the_hint_play_the_idea(name):
    lesson = LESSONS[name]
    record = lesson.record
    brain = brain_of(record.game)
    view = record.view(0)
    for seed in SEEDS:
        expert = brain.plan(view, "expert", Thinking(seed))
        for plan in (expert, hint(record.game, view, seed=seed).moves):
            assert outcome(lesson, record.play(*plan)) in RIGHT[name]
        assert brain.judge(view, lesson.solution, Thinking(seed)) is None


@pytest.mark.slow
@every_lesson
def test_playing_whatever_fits_fails_and_is_marked(name):
    lesson = LESSONS[name]
    record = lesson.record
    for turn in whatever_fits(name):
        assert not lesson.judge(record.play(*turn), Thinking(0)).passed
        for seed in SEEDS:
            assert brain_of(record.game).judge(record.view(0), turn, Thinking(seed))


@pytest.mark.slow
@every_lesson
def test_a_turn_passes_just_if_it_has_the_idea_and_each_other_is_explained(name):
    lesson = LESSONS[name]
    passed = set()
    explanations = set()
    for tried in distinct_tries(name):
        verdict = lesson.judge(tried, Thinking(0))
        assert verdict.passed == (outcome(lesson, tried) in RIGHT[name]), outcome(lesson, tried)
        if verdict.passed:
            passed.add(outcome(lesson, tried))
        else:
            explanations.add(verdict.detail)
    assert passed == RIGHT[name]
    assert explanations == {slip.say for slip in lesson.slips}


def test_a_slip_needs_the_move_that_it_makes_and_not_the_one_that_it_omits():
    slip = Slip("", makes="play 3C", omits="play (4S|7C)")
    three, four, end = map(kings.read_move, ["p1 play 3C NW", "p1 play 4S E", "p1 end"])
    assert slip.describes([three, end])
    assert not slip.describes([three, four, end])
    assert not slip.describes([end])


@pytest.mark.slow
def test_a_mistake_that_no_slip_describes_gets_the_coachs_words():
    lesson = replace(LESSONS["liverpool pairs"], slips=())
    record = lesson.record
    mistake = record.game.read_move("p1 discard KS")
    judgement = brain_of(record.game).judge(record.view(0), [mistake], Thinking(0))
    verdict = lesson.judge(record.play(mistake), Thinking(0))
    assert not verdict.passed
    assert verdict.detail == as_sentence(judgement.fault)


@pytest.mark.slow
def test_the_forced_win_is_proved_as_its_words_say():
    lesson = LESSONS["kings force"]
    solver = solver_of(kings)
    assert "K♠ Q♠ J♠ 9♥ 7♦" in lesson.brief()[-1]
    for tried in distinct_tries("kings force"):
        verdict = lesson.judge(tried, Thinking(0))
        assert bool(verdict.sequel) == verdict.passed != bool(verdict.rebuttal)
        assert ("go out at once" in verdict.detail) == bool(solver.way_out(tried.view(1)))
    line = lesson.best_line(Thinking(0))
    assert lesson.record.play(*line.moves).hands[-1].result.winner == 0


@pytest.mark.parametrize(
    ("moves", "outs"),
    [(["p1 discard KS"], 8), (["p1 lay Jk=4H m1", "p1 discard KS"], 5), (["p1 discard Jk"], 0)],
)
def test_the_joker_lesson_counts_its_cards_truly(moves, outs):
    record = LESSONS["liverpool joker"].record
    now = record.view(0)
    later = record.play(*map(record.game.read_move, moves)).view(0)
    table = now.table._replace(melds=later.table.melds)

    def goes_out_with(card):
        drawn = now._replace(table=table, hands=((*later.hand, card), None, None))
        return solver_of(record.game).way_out(drawn) is not None

    assert sum(map(goes_out_with, PACK)) == outs


def test_a_goal_lists_the_true_discards():
    lesson = LESSONS["liverpool gone"]
    assert labels(lesson.record.view(0).table.discards) in lesson.goal
