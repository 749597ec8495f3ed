"""The value of each choice that a view offers.

A *value* is the lead over the average rival that a choice should bring in this deal, in usual
points: see `points`.
"""

from collections.abc import Sequence
from functools import lru_cache

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import feeds_the_next_seat, lets_a_rival_out
from kcorner.bots.liverpool.expert import choices
from kcorner.bots.liverpool.expert.choices import Row
from kcorner.bots.liverpool.expert.clues import Evidence, Facts, evidence_of
from kcorner.bots.liverpool.expert.context import context_row, situation_of
from kcorner.bots.liverpool.expert.from_view import FACE, position_of
from kcorner.bots.liverpool.expert.inference import Scores
from kcorner.bots.liverpool.expert.network import Network
from kcorner.bots.liverpool.expert.weights import score_faces, trained_networks
from kcorner.core.cards import Card
from kcorner.games.liverpool.views import View

# Points. The network minds only the average rival, but a game is lost to the best placed one.
_PENALTY_FOR_FEEDING = 3.0
_PENALTY_FOR_LETTING_OUT = 12.0


@lru_cache(maxsize=16)
def _cached_scores(reader: Network, facts: Facts, clues: tuple[int, ...]) -> Scores:
    """Score a rival once, though a choice, its cost and its reason each ask about it."""
    return score_faces(reader, Evidence(facts, list(clues)))


def has_a_use(view: View) -> bool:
    """Return whether the top discard goes with anything that the seat holds, or with a meld."""
    return choices.could_use(position_of(view), FACE[view.table.discards[-1]])


class Appraisal:
    """One view with the rivals' hands read, ready to value the choices that it offers."""

    def __init__(self, view: View, thinking: Thinking) -> None:
        thinking.check()
        self._view = view
        self._thinking = thinking
        reader, self._valuer = trained_networks()
        position = position_of(view)
        evidence = evidence_of(position)
        scores = [_cached_scores(reader, facts, tuple(clues)) for facts, clues in evidence]
        self.situation = situation_of(position, scores)
        self._context = context_row(self.situation)

    def offer_rows(self) -> list[Row]:
        """Return two rows: for leaving the top discard, and for taking or buying it."""
        table = self._view.table
        buying = table.phase != "draw"
        return choices.offer_rows(self.situation, FACE[table.discards[-1]], buying)

    def discard_rows(self, cards: Sequence[Card]) -> list[Row]:
        """Return a row for discarding each of the cards."""
        faces = [FACE[card] for card in cards]
        return choices.discard_rows(self.situation, self.situation.position.hand, faces)

    def values(self, rows: Sequence[Row]) -> list[float]:
        """Return the network's value for each row."""
        self._thinking.check()
        outputs = self._valuer.evaluate([self._context + row for row in rows])
        values: list[float] = outputs.ravel().tolist()
        return values

    def penalty(self, card: Card) -> float:
        """Return the points that are held against discarding the card, beyond its row's value."""
        if lets_a_rival_out(self._view, card):
            return _PENALTY_FOR_LETTING_OUT
        if feeds_the_next_seat(self._view, card):
            return _PENALTY_FOR_FEEDING
        return 0.0

    def gain_from_pickup(self) -> float:
        """Return how much more it is worth to take or buy the top discard than to leave it."""
        leaving, having = self.values(self.offer_rows())
        return having - leaving

    def discard_values(self, cards: Sequence[Card]) -> dict[Card, float]:
        """Return the value of discarding each of the cards, less its penalty."""
        values = self.values(self.discard_rows(cards))
        return {card: value - self.penalty(card) for card, value in zip(cards, values, strict=True)}
