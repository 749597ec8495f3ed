"""A card may be dropped on any meld that the rules allow, though twin melds count as one way."""

import pytest

from kcorner.controls.liverpool.hand_analysis import BLANK
from kcorner.controls.liverpool.meld_choice import Ways
from kcorner.core.errors import Illegal
from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.games.liverpool.legality import may_lay_off
from kcorner.games.liverpool.melds import plays_for
from kcorner.live.session import Session


def check_drops(record, view):
    """Try each card on each meld, and return how many drops were allowed."""
    table = view.table
    ways = Ways(view, BLANK)
    calling = table.phase == "call"
    allowed = 0
    for card in [view.discard] if calling else set(view.hand):
        fits = {play.meld for play in plays_for(card, table.melds)}
        for index in range(len(table.melds)):
            try:
                moves = ways.onto(() if calling else (card,), index)
            except Illegal:
                assert index not in fits
                continue
            allowed += 1
            for move in moves:
                assert (move.plays[0].card, move.plays[0].meld) == (card, index)
                record.play(move)  # It raises if the move is illegal.
    return allowed


@pytest.mark.slow
@pytest.mark.parametrize("swaps", ["runs", "any"])
def test_every_meld_that_a_card_fits_takes_it_and_every_drop_is_legal(swaps):
    allowed = 0
    for seed in range(24):
        rules = {"swaps": swaps, "calls": True, "first_deal": 1 + seed % 6}
        session = Session(Record.new(liverpool, rules, default_players(5, "greedy")), seed=seed)
        session.advance()
        while (seat := session.record.to_act) is not None:
            view = session.look(seat)
            phase = view.table.phase
            if phase == "call" or (phase == "play" and may_lay_off(view.table, seat)):
                allowed += check_drops(session.record, view)
            session.submit(seat, session.planner(seat, "greedy")(None)[0])
    assert allowed > 50
