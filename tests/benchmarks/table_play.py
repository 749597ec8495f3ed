"""Keys a move and seconds a lap, counted at the Kings table on the false clock."""

from collections import defaultdict

from kcorner.controls.keys import RANK_KEYS
from kcorner.controls.kings.choices import piece_of
from kcorner.core.record import Record, default_players
from kcorner.games import kings
from kcorner.live.session import Session
from tests.ui.harness import Player, false_clock

_PLACE_KEYS = "neswioxz"


def _make(player, move):
    """Select by rank or with m, unless the table already has, then name the place or press Enter.

    Enter and a place's key cost the same, so this presses the one that gives exactly that move.
    """
    if move.kind not in ("play", "move"):
        player.press("space", gap=0.3).wait(0.15)
        return 1
    select = (
        next(k for k, rank in RANK_KEYS.items() if rank == move.card.rank) if move.card else "m"
    )
    keys = 1
    while player.controls.selected != piece_of(move):
        player.press(select, gap=0.3)
        keys += 1
        assert keys < 20, f"can't select for {move}:\n{player.screen}"
    player.press(_PLACE_KEYS[move.target], gap=0.3).wait(0.15)
    return keys


@false_clock()
def replay_normal_bots(hands, pace):
    """A person makes a normal bot's moves. Returns lists of keys by kind of move, and of laps."""
    session = Session(Record.new(kings, {"hands": hands}, default_players(4)), seed=0)
    player, keys, laps = Player(session), defaultdict(list), []
    player.do(lambda: player.app.change_settings(pace=pace))
    table, ended_at = player.page, None
    while not session.record.finished:
        if player.page is not table:
            ended_at = None
            player.wait(1).press("enter")
        elif not table.my_turn:
            player.wait(0.01)
        else:
            # A turn that passed by itself makes two laps look like one.
            if ended_at is not None and not player.controls.passing.news(table.update.view):
                laps.append(player.clock - ended_at)
            for move in session.planner(0, "normal")(None):
                made = len(session.record.hands[-1].moves)
                player.wait(1)
                keys[move.kind].append(_make(player, move))
                assert session.record.hands[-1].moves[made] == move, player.screen
            ended_at = player.app.guard.time
    return keys, laps
