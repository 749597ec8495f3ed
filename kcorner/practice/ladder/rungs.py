"""Each rung's match: its level, its rules and its rivals. It imports no game until one is dealt.

A rung's exercise has the same place in `exercises`. After a change here, or to how the bots play,
choose the deals again with `python -m kcorner.training.ladder`.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kcorner.core.options import Value
from kcorner.core.record import Record, bot, default_players
from kcorner.games.catalog import find_game

DEALS_FILE = Path(__file__).with_name("deals.json")
"""Each rung's `sets_of_deals`, by game and by number."""


class Rung(NamedTuple):
    """A rung's match. To pass it, score at least what a bot of its `level` does in your seat."""

    game: str
    number: int  # From 1, at the bottom.
    level: str
    rules: Mapping[str, Value]
    rivals: tuple[str, ...]  # The level of the bot in each of the other seats.
    must_win: bool = False  # Whether passing also takes winning the match.
    rule_to_know: str = ""  # A sentence on any rule that isn't the usual one.

    @property
    def goal(self) -> str:
        """What passes a match, as a clause."""
        reach_par = f"do as well as the {self.level} bot does with your cards"
        return f"win, and {reach_par}" if self.must_win else reach_par

    def new_record(self) -> Record:
        """Return the match before its first deal."""
        (player,) = default_players(1)
        rivals = [bot(level, seat) for seat, level in enumerate(self.rivals, 1)]
        return Record.new(find_game(self.game), self.rules, (player, *rivals))

    @property
    def sets_of_deals(self) -> list[int]:
        """The numbers of the sets of deals that its matches take in turn."""
        return _deals()[self.game][str(self.number)]


@cache
def _deals() -> dict[str, dict[str, list[int]]]:
    deals: dict[str, dict[str, list[int]]] = json.loads(DEALS_FILE.read_bytes())
    return deals


def _kings(number: int, level: str, *rivals: str, must_win: bool = False) -> Rung:
    # Without `must_play`, the best play in a duel is to pass for most of the hand.
    is_duel = len(rivals) == 1
    hands = 3 if is_duel else 4
    rules: dict[str, Value] = {"preset": "chips", "hands": hands, "must_play": is_duel}
    rule_to_know = "A card that fits must be played." if is_duel else ""
    return Rung("kings", number, level, rules, rivals, must_win, rule_to_know)


def _liverpool(
    number: int, level: str, *rivals: str, first_deal: int, must_win: bool = False
) -> Rung:
    rules: dict[str, Value] = {
        "preset": "standard",
        "first_deal": first_deal,
        "deals": 2,
        "cut_bonus": 0,
    }
    return Rung("liverpool", number, level, rules, rivals, must_win)


LADDERS = {
    "kings": (
        _kings(1, "easy", "easy", "easy"),
        _kings(2, "easy", "easy", "greedy", "easy"),
        _kings(3, "normal", "greedy", "greedy"),
        _kings(4, "normal", "greedy"),
        _kings(5, "normal", "greedy", "normal", "greedy"),  # They take any place that is left.
        _kings(6, "hard", "greedy", "greedy", "greedy"),  # They go out early.
        _kings(7, "hard", "normal", "normal"),
        _kings(8, "hard", "normal"),
        _kings(9, "expert", "normal", "normal", "normal"),
        _kings(10, "expert", "expert", must_win=True),
    ),
    "liverpool": (
        _liverpool(1, "easy", "easy", "easy", first_deal=1),
        _liverpool(2, "easy", "easy", "greedy", first_deal=1),
        _liverpool(3, "normal", "greedy", "greedy", "greedy", first_deal=1),  # They never buy.
        _liverpool(4, "normal", "greedy", "normal", first_deal=2),  # Both contracts have runs.
        _liverpool(5, "normal", "normal", "normal", first_deal=1),
        _liverpool(6, "hard", "normal", "normal", "normal", first_deal=1),
        _liverpool(7, "hard", "hard", "normal", first_deal=2),
        _liverpool(8, "hard", "normal", "normal", first_deal=4),  # Many melds to lay off on.
        _liverpool(9, "expert", "hard", "hard", first_deal=3),
        _liverpool(10, "expert", "expert", first_deal=2, must_win=True),
    ),
}
"""Each game's rungs, from the bottom."""
