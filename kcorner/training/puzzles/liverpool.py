"""Where Liverpool puzzles are found: in turns that go down and out at once."""

from collections.abc import Hashable, Mapping, Sequence

from kcorner.bots.liverpool.turns import goes_out
from kcorner.core.game import Game
from kcorner.core.options import Value
from kcorner.games import liverpool
from kcorner.games.liverpool import Move, State, View, suggestions
from kcorner.practice.liverpool import new_melds
from kcorner.practice.puzzle import Aim

# Extra melds and more jokers give a hand many ways down. With neither, `greedy` seldom errs.
_RULES: dict[str, Value] = {
    "preset": "family",
    "extra_melds": True,
    "jokers": 4,
    "cut_bonus": 0,
    "deals": 1,
}
_DEALS = (2, 3, 5, 6, 3, 2, 5)  # The seeds take these in turn.


class WaysOut:
    """The `PuzzleKind` whose goal is to go down and out in one turn."""

    game: Game = liverpool
    goal: Aim = "out"

    def rules_and_levels(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        deal = _DEALS[seed % len(_DEALS)]
        seats = 3 + seed % 2
        return {**_RULES, "first_deal": deal}, ["normal"] * seats

    def is_candidate(self, view: View) -> bool:
        table = view.table
        return table.phase == "play" and not table.is_down(view.seat) and len(view.hand) <= 17

    def steer(self, view: View, plan: Sequence[Move]) -> Sequence[Move]:
        """Once somebody is down, make the others just discard until they can go out at once."""
        waits = plan[0].kind == "down" and view.table.melds and not goes_out(view, plan)
        return plan[-1:] if waits else plan

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        return []

    def fits(self, state: State) -> Sequence[Move]:
        """Return each new meld, and laying off as one choice, since one key does all of that."""
        view = liverpool.view(state, state.table.turn)
        if len(view.hand) == 1:
            return [Move(state.table.turn, "discard", view.hand)]
        melds = list(new_melds(view))
        lay_off = suggestions.lay_off_all(view)
        return [*melds, lay_off] if lay_off else melds

    def position_key(self, state: State) -> Hashable:
        return tuple(sorted(state.table.melds)), tuple(sorted(state.hands[state.table.turn]))
