"""A summary's table, with many players."""

import re

import pytest

from kcorner.core.record import Record, default_players
from kcorner.games import kings, liverpool
from kcorner.live.session import Session
from kcorner.presentation.moments import Ending
from kcorner.ui.table.summary_rows import SummaryRows
from tests.ui.harness import Player


def summary(game, seats, seed, width, height, **rules):
    """The record of a hand of greedy play, and the lines under the table's heading."""
    session = Session(Record.new(game, rules, default_players(seats, "greedy")), seed=seed)
    session.advance()
    while (seat := session.record.to_act) is not None:
        session.submit(seat, session.planner(seat, "greedy")(None)[0])
    record = session.record
    ending = Ending(record.hands[-1].open_view.hands, frozenset(range(seats)), "")
    rows = SummaryRows(record, ending).rows(Player().app.look, width, height)
    lines = ["".join(text for text, _ in row) for row in rows]
    assert len(lines) <= height and max(map(len, lines)) <= width
    return record, "\n".join(lines).partition("cards left\n")[2].split("\n")


@pytest.mark.slow
@pytest.mark.parametrize("room", [(56, 15), (76, 19), (116, 35)])
@pytest.mark.parametrize(("game", "seats"), [(kings, 6), (liverpool, 6), (liverpool, 8)])
@pytest.mark.parametrize("seed", [1, 4, 7])
def test_the_accounts_line_up_and_none_that_has_items_is_lost(game, seats, seed, room):
    record, lines = summary(game, seats, seed, *room)
    starts = {found.start() for line in lines if (found := re.search(r"(pays|scores) \d", line))}
    assert len(starts) <= 1
    words = " ".join(" ".join(lines).split())
    for seat in range(seats):
        account = game.explain_score(record.hands[-1].open_view, seat)
        assert " and " not in account or " ".join(account.split()[:4]) in words


@pytest.mark.parametrize(("seats", "hand_size"), [(4, 10), (6, 7)])
@pytest.mark.parametrize("seed", [1, 4, 7])
def test_the_sums_of_cards_with_many_costs_fit_80_by_24(seats, hand_size, seed):
    rules = {"preset": "boxed", "hand_size": hand_size, "costs": "A-K: pips"}
    record, lines = summary(kings, seats, seed, 76, 19, **rules)
    words = set(" ".join(lines).split())  # An account may wrap beside its cards.
    for seat in range(seats):
        assert set(kings.explain_score(record.hands[-1].open_view, seat).split()) <= words


@pytest.mark.parametrize("room", [(56, 15), (76, 19)])
def test_eight_players_get_a_line_each(room):
    record, lines = summary(liverpool, 8, 1, *room)
    assert [line.split()[0] for line in lines if line.strip()] == list(record.names)
