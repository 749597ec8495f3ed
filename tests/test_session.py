import pytest

from kcorner.core.errors import Illegal
from kcorner.core.record import Player
from kcorner.storage.saves import gamefile, load
from tests.random_games import play_bots
from tests.storage.playing import new_session, play_of, reopened, step


def first_play(session):
    """Pass until the seat to act can play a card, and give that move."""
    while True:
        moves = session.record.game.legal_moves(session.record.hands[-1].state)
        if moves[0].kind != "end":
            return moves[0]
        session.submit(moves[0].seat, moves[0])


def test_moves_are_made_all_together_or_not_at_all():
    session = new_session()
    move = first_play(session)
    before = session.record
    with pytest.raises(Illegal):
        session.submit(move.seat, move, move)
    with pytest.raises(Illegal, match="its own moves"):
        session.submit(1 - move.seat, move)
    assert session.record is before and play_of(load(session.file.path)) == play_of(before)


def test_a_move_taken_back_leaves_the_file_too_but_a_draw_stands():
    session = new_session()
    move = first_play(session)
    before = play_of(session.record)
    session.submit(move.seat, move)
    assert not session.can_take_back(1 - move.seat)
    session.take_back(move.seat)
    assert play_of(load(session.file.path)) == before
    session.submit(move.seat, move, session.record.game.read_move(f"p{move.seat + 1} end"))
    with pytest.raises(Illegal):
        session.take_back(move.seat)


def test_resuming_in_mid_turn_restores_everything_and_redraws_nothing():
    session = new_session()
    move = first_play(session)
    session.submit(move.seat, move)
    resumed = reopened(session.file.path)
    resumed.advance()
    assert resumed.record.hands[-1].state == session.record.hands[-1].state
    assert resumed.can_take_back(move.seat)


def test_a_seed_fixes_the_deals_whatever_the_play():
    deals = []
    for seed, level in ((7, "easy"), (7, "normal"), (8, "normal")):
        session = new_session(seed=seed, players=[Player("Bot", level)] * 2, hands=2)
        session.file = None
        while not session.record.finished:
            session.advance()
            play_bots(session)
        deals.append([hand.deal for hand in session.record.hands])
    assert deals[0] == deals[1] != deals[2]


def test_bots_stop_when_a_person_is_to_act():
    session = new_session(seats=4)
    step(session)
    play_bots(session)
    assert session.record.to_act == 0


def test_no_hand_is_dealt_that_might_not_fit_in_the_file(monkeypatch):
    session = new_session(players=[Player("Bot", "normal")] * 2)
    play_bots(session)
    monkeypatch.setattr(gamefile, "SIZE_LIMIT", gamefile.HAND_ROOM + 100)
    with pytest.raises(Illegal, match="start a new session"):
        session.advance()
    assert len(load(session.file.path).hands) == len(session.record.hands) == 1
