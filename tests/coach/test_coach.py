"""Hints and reviews, as the screens call them."""

from random import Random

import pytest

from kcorner.bots import Cancelled, Judgement, brain_for
from kcorner.coach import hint, hints, in_words, review, reviews
from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.game import CHANCE
from kcorner.games import kings
from kcorner.games.catalog import GAMES, find_game
from tests.random_games import dealt, dealt_otherwise, new_record, played_out, random_move


def early_position(key, seed, moves=12):
    """A few moves into a hand, as a plan begins."""
    rng, game = Random(seed), find_game(key)
    record = dealt(new_record(game, 4, {}), rng)
    while True:
        state = record.current_hand.state
        move = random_move(game, state, rng)
        record = record.play(move)
        if (
            len(record.current_hand.moves) >= moves
            and game.ends_plan(state, move)
            and record.to_act != CHANCE
        ):
            return record


def finished_hand(key, given=None):
    rng = Random(key)
    return played_out(dealt(new_record(find_game(key), 3, given or {}), rng), rng)


class Critic:
    """A brain that marks every plan, at a cost that it draws from its generator."""

    def __init__(self):
        self.judged = []

    def plan(self, view, level, thinking):
        thinking.check()

    def judge(self, view, played, thinking):
        self.judged.append((view, played))
        return Judgement((*played[:-1], "better"), thinking.rng.random())

    def explain(self, view, plan):
        return view, plan

    def chances(self, view, thinking):
        return tuple(len(hand) / 100 for hand in view.hands)


@pytest.fixture
def critic(monkeypatch):
    brain = Critic()
    monkeypatch.setattr(reviews, "brain_of", lambda _: brain)
    monkeypatch.setattr(hints, "brain_of", lambda _: brain)
    return brain


@pytest.mark.parametrize(
    ("key", "level"), [(key, level) for key in GAMES for level in find_game(key).BOT_LEVELS]
)
def test_cards_that_a_seat_has_not_seen_change_no_hint(key, level):
    for seed in range(1 if level in ("hard", "expert") else 3):
        record = early_position(key, f"{level} {seed}")
        other, seat = dealt_otherwise(record, Random(seed)), record.to_act
        given = hint(record.game, record.view(seat), level, seed)
        assert hint(record.game, other.view(seat), level, seed) == given
        assert given.reason
        for move in given.moves:
            record = record.play(move)
        assert given.goes_out == (not record.hands[-1].state.hands[seat])


@pytest.mark.parametrize("key", GAMES)
def test_neither_unseen_cards_nor_what_came_later_change_the_review_of_a_turn(key, monkeypatch):
    record = early_position(key, "review")
    game, seat, at = record.game, record.to_act, len(record.current_hand.moves)
    brain, view, found = brain_for(key), record.view(seat), []

    class OneTurn(Critic):
        """The real judge for the turn in question, and none for the rest, to save time."""

        def judge(self, seen, played, thinking):
            if len(seen.events) != len(view.events) or seen.table != view.table:
                return None
            found.append((seen, thinking.rng.getstate(), brain.judge(seen, played, thinking)))
            return found[-1][-1]

        explain = staticmethod(brain.explain)

    monkeypatch.setattr(reviews, "brain_of", lambda _: OneTurn())
    marks, plan = [], hint(game, view, "easy").moves
    for seed, world in enumerate([record, dealt_otherwise(record, Random(1))]):
        for move in plan:
            world = world.play(move)
        marks.append(review(played_out(world, Random(seed)), 0, [seat], seed=7).marks)
    assert len(found) == 2
    assert found[0] == found[1]
    assert marks[0] == marks[1]
    assert all(mark.at == at for mark in marks[0])


@pytest.mark.parametrize(
    ("key", "given"), [("kings", {"draw": "until-playable"}), ("liverpool", {"preset": "family"})]
)
def test_every_plan_of_a_seat_is_judged_from_what_it_knew_then(key, given, critic):
    record = finished_hand(key, given)
    game, hand = record.game, record.hands[0]
    states, marks = hand.positions(), review(record, 0, [0, 2]).marks
    assert [mark.cost for mark in marks] == sorted((mark.cost for mark in marks), reverse=True)
    marks.sort()
    made = [move for move in hand.moves if move.seat in (0, 2)]
    assert [move for mark in marks for move in mark.played] == made
    for mark, (view, played) in zip(marks, critic.judged, strict=True):
        last = mark.at + len(played) - 1
        assert view == game.view(states[mark.at], mark.seat)
        assert mark.played == played == hand.moves[mark.at : last + 1]
        assert not any(game.ends_plan(states[at], hand.moves[at]) for at in range(mark.at, last))
        assert mark.reason == (game.view(states[last], mark.seat), ("better",))


def test_a_judgement_depends_on_the_seed_and_not_on_which_other_seats_are_reviewed(critic):
    record = finished_hand("kings")
    alone, everybody = review(record, 0, [1]).marks, review(record, 0, range(3)).marks
    assert alone == [mark for mark in everybody if mark.seat == 1]
    assert alone != review(record, 0, [1], seed=1).marks


def test_a_later_hand_is_judged_with_the_hands_before_it_and_none_after(critic):
    rng, record = Random(1), finished_hand("kings")
    for _ in range(2):
        record = played_out(dealt(record, rng), rng)
    review(record, -2, [0])
    assert {view.past for view, _ in critic.judged} == {(record.hands[0].open_view,)}


@pytest.mark.parametrize("key", GAMES)
def test_chances_run_from_the_deal_to_the_result_as_progress_is_told(key, critic):
    record, told = finished_hand(key), []
    hand = record.hands[0]
    chances = review(record, 0, [0], progress=lambda *step: told.append(step)).chances
    places = [at for at, _ in chances]
    assert places == sorted(set(places))
    assert (places[0], places[-1]) == (0, len(hand.moves))
    assert len(places) <= reviews.CHART_POINTS + 1
    assert chances[-1][1] == tuple(seat == hand.result.winner for seat in range(3))
    assert told == [(done, len(told) - 1) for done in range(len(told))]


def test_both_can_be_cancelled(critic):
    with pytest.raises(Cancelled):
        review(finished_hand("kings"), 0, [0], cancelled=lambda: len(critic.judged) == 2)
    assert len(critic.judged) == 2
    record, asked = early_position("kings", 1), iter([False])
    with pytest.raises(Cancelled):
        hint(kings, record.view(record.to_act), cancelled=lambda: next(asked, True))


def test_an_unfinished_hand_is_never_reviewed():
    with pytest.raises(Illegal, match="hand 1 is not finished"):
        review(early_position("kings", 1), 0, [0])


def test_a_level_that_the_game_lacks_is_refused():
    record = early_position("liverpool", 1)
    with pytest.raises(Unreadable, match=r"Liverpool.* not 'hoarder'"):
        hint(record.game, record.view(record.to_act), "hoarder")


@pytest.mark.parametrize(
    ("better", "telling"),
    [
        ("play KC NW, move S W, play 9D S, end", 2),
        ("move S W, play KC NW, end", 2),
        ("move S W, play KC SW, play 6C E, end", 2),
        ("play 2H N, play KC SW, move S W, play 6C S, end", 0),
    ],
)
def test_the_reason_given_is_for_the_move_that_makes_the_difference(better, telling):
    played, better = (
        [kings.read_move(f"p1 {move}") for move in line.split(",")]
        for line in ("play KC SW, move S W, play 6C S, end", better)
    )
    assert reviews.key_move_index(played, better) == telling


def test_a_line_in_words():
    moves = [kings.read_move(text) for text in ("p1 play QH NW", "p1 move N NW", "p1 end")]
    assert in_words(kings, moves) == "play Q♥ to NW, move N to NW, then end the turn"
    assert in_words(kings, moves[2:]) == "end the turn"
