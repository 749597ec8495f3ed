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
_DEALS = (2, 3, 5, 6, 3, 2, 5)


class WaysOut:
    game: Game = liverpool
    goal: Aim = "out"

    def table(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        return {**_RULES, "first_deal": _DEALS[seed % len(_DEALS)]}, ["normal"] * (3 + seed % 2)

    def worth_a_look(self, view: View) -> bool:
        table = view.table
        return table.phase == "play" and not table.is_down(view.seat) and len(view.hand) <= 17

    def instead(self, view: View, plan: Sequence[Move]) -> Sequence[Move]:
        """Once somebody is down, the others wait until they can go out in one turn."""
        waits = plan[0].kind == "down" and view.table.melds and not goes_out(view, plan)
        return plan[-1:] if waits else plan

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        return []

    def fits(self, state: State) -> Sequence[Move]:
        """Laying off is one choice, made as well as it can be, since one key does that."""
        view = liverpool.view(state, state.table.turn)
        if len(view.hand) == 1:
            return [Move(state.table.turn, "discard", view.hand)]
        return [*new_melds(view), *filter(None, [suggestions.lay_off_all(view)])]

    def gist(self, state: State) -> Hashable:
        return tuple(sorted(state.table.melds)), tuple(sorted(state.hands[state.table.turn]))
