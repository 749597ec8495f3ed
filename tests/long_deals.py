"""Legal hands that are dragged out: a Liverpool deal of any length, and a stalled hand of Kings."""

from random import Random

from kcorner.core.game import CHANCE
from kcorner.games import kings, liverpool
from tests.random_games import dealt, new_record

TAKES_A_DRAW = 9


def _finished(record, choose, rng):
    game, state, moves = record.game, record.current_hand.state, []
    while (seat := game.to_act(state)) is not None:
        moves.append(game.chance(state, rng) if seat == CHANCE else choose(state))
        state = game.apply(state, moves[-1])
    return record.play(*moves)


def long_liverpool(stocks):
    """Nobody goes down or buys, so the deal ends with its last stock. Each takes 1,475 moves."""

    def choose(state):
        table = state.table
        seat = table.to_act
        if table.phase == "cut":
            return liverpool.Move(seat, "cut", number=20)
        if table.phase == "draw":
            return liverpool.Move(seat, "take" if table.idle < TAKES_A_DRAW else "draw")
        if table.phase == "buy":
            return liverpool.Move(seat, "pass")
        return liverpool.Move(seat, "discard", state.hands[seat][:1])

    rng = Random(0)
    record = new_record(liverpool, 4, {"remakes": stocks - 1, "deals": 1})
    return _finished(dealt(record, rng), choose, rng)


def stalled_kings():
    """Six players who pass whenever they may. The rule that they then must move ends the hand."""
    rng = Random(0)
    record = new_record(kings, 6, {"hands": 1})
    return _finished(dealt(record, rng), lambda state: kings.legal_moves(state)[-1], rng)
