"""Remake the README's pictures from the real app: python -m tests.ui.screenshot"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from kcorner.core.record import Record, bot, default_players
from kcorner.games import kings, liverpool
from kcorner.live.session import Session
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from tests.ui.harness import SAMPLES, Player, false_clock
from tests.ui.snapshots import picture

DOCS = Path(__file__).parents[2] / "docs"
SIZE = (150, 48)
PLAYERS = (default_players(1)[0], bot("easy", 1), bot("hard", 2), bot("expert", 3))


def first_position(game, ready, **rules):
    """Seat 1's first view that is `ready`, where everybody plays as `normal` does."""
    for seed in range(1, 100):
        session = Session(Record.new(game, rules, PLAYERS), seed=seed)
        session.advance()
        while (seat := session.record.to_act) is not None:
            if seat == 0 and ready(session.look(0)):
                return Session(session.record)
            session.submit(seat, *session.planner(seat, "normal")(None))
    raise AssertionError("no such position came up")


def is_full_of_kings(view):
    piles, plays = view.table.piles, {move.card for move in view.legal_moves()} - {None}
    spread = sum(map(bool, piles)) >= 7 and sum(map(len, piles)) >= 16 and view.stock_size
    return spread and len(view.hand) >= 6 and len(plays) >= 2 and any(view.table.passes)


def is_full_of_melds(view):
    going_down = any(move.kind == "down" for move in view.legal_moves())
    return going_down and len(set(view.table.owners)) == 2 and len(view.hand) == 11


def pictures():
    sample = load(SAMPLES / "chips-mid-turn.toml").rewound(1, 9)
    yield "table", Player(Session(replace(sample, players=default_players(4))))
    yield "kings", Player(first_position(kings, is_full_of_kings), SIZE)
    yield "liverpool", Player(first_position(liverpool, is_full_of_melds, first_deal=2), SIZE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, false_clock():
        os.environ["KCORNER_HOME"] = home
        save_settings(guided=("kings", "liverpool"))
        for name, player in pictures():
            (DOCS / f"{name}.svg").write_text(picture(player), encoding="utf-8")
