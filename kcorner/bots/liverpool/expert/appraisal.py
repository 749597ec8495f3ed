"""The value of each choice that a view offers."""

from collections.abc import Iterable
from functools import lru_cache

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import feeds_the_next_seat, lets_a_rival_out
from kcorner.bots.liverpool.expert import inputs
from kcorner.bots.liverpool.expert.clues import Evidence, evidence_of
from kcorner.bots.liverpool.expert.from_view import FACE, position_of
from kcorner.bots.liverpool.expert.inference import Scores
from kcorner.bots.liverpool.expert.network import trained_networks
from kcorner.core.cards import Card
from kcorner.games.liverpool.views import View

Row = list[float]
_FEEDING = 3.0
_LETTING_OUT = 12.0
"""Points. The network minds only the average rival, but a game is lost to the best placed one."""


@lru_cache(maxsize=16)
def _read(facts: tuple[float, ...], clues: tuple[int, ...]) -> Scores:
    """Remembered, since a choice, its cost and its reason all read the same rivals."""
    reader, _ = trained_networks()
    return reader.scores(Evidence(list(facts), list(clues)))


class Appraisal:
    def __init__(self, view: View, thinking: Thinking) -> None:
        self._view = view
        self._thinking = thinking
        thinking.check()
        _, self._valuer = trained_networks()
        position = position_of(view)
        scores = [_read(tuple(facts), tuple(clues)) for facts, clues in evidence_of(position)]
        self.scene = inputs.scene_of(position, scores)
        self._start = self._valuer.start(inputs.context(self.scene))

    def offer(self) -> list[Row]:
        """The rows for leaving the top discard and for having it, so that a flag picks one."""
        table = self._view.table
        return inputs.offer_rows(self.scene, FACE[table.discards[-1]], table.phase != "draw")

    def discards(self, cards: Iterable[Card]) -> dict[Card, Row]:
        hand = self.scene.position.hand
        holding = inputs.holding_of(self.scene, hand, sum(hand))
        return {card: inputs.row(self.scene, holding, inputs.DISCARD, FACE[card]) for card in cards}

    def value(self, row: Row) -> float:
        self._thinking.check()
        return self._valuer.value(self._start, row)

    def caution(self, card: Card) -> float:
        """What is held against a discard, beyond its row's value."""
        if lets_a_rival_out(self._view, card):
            return _LETTING_OUT
        return _FEEDING if feeds_the_next_seat(self._view, card) else 0.0

    def gain_from_having(self) -> float:
        """The top discard, over leaving it."""
        leaving, having = map(self.value, self.offer())
        return having - leaving

    def discard_values(self, cards: Iterable[Card]) -> dict[Card, float]:
        rows = self.discards(cards).items()
        return {card: self.value(row) - self.caution(card) for card, row in rows}
