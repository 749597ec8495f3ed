"""The ways to play a turn that are worth comparing, out of the millions in a big hand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kcorner.bots.kings import styles
from kcorner.bots.kings.cardset import (
    KINGS,
    bases,
    builds,
    can_play,
    cardset,
    free_sides,
    kinds,
    minus,
    one,
    plus,
    present,
)
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_MOST_COMPLETED = 120


class Candidate(NamedTuple):
    """The cards to play, and whether to move a pile that they don't need moved.

    The rest is what comes of it: if the turn has a move, the sides left empty, and corners won.
    """

    cards: int
    shifts: bool
    moved: bool
    empty: int
    corners: int = 0


class Candidates:
    """`baiting` also offers to leave a side empty, which only a hoarder treats differently."""

    def __init__(self, view: View, baiting: bool = False) -> None:
        line = TurnBuilder(view)
        self.view = view
        self.laid = line.laid
        self.hand = cardset(view.hand)
        self._empty = len(line.empty_sides())
        self._obliged = line.obliged
        self._baiting = baiting
        self._plans: dict[Candidate, tuple[Move, ...]] = {}

    def first(self, limit: int) -> list[Candidate]:
        """What each style would play, then those with a card more or fewer, and so on."""
        laid = self.laid
        hand = self.hand
        built = builds(laid, hand)
        seeds = [
            0,
            hand & KINGS,
            built,
            styles.shedding_cards(laid, hand),
            styles.blocking_cards(laid, hand),
            styles.greedy_cards(laid, hand),
            styles.least_card(laid, hand),
        ]
        if free_sides(plus(laid, built)):
            for head in map(one, reversed([*kinds(present(minus(hand, built)))])):
                start = plus(built, head)
                rest = styles.shedding_cards(plus(laid, start), minus(hand, start))
                seeds.append(plus(start, rest))
            del seeds[max(7, limit // 2) :]
        return [*islice(self._candidates(self._around(seeds)), limit)]

    def near(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """These candidates, and then others in order of how little they differ."""
        return self._candidates(self._around(candidate.cards for candidate in candidates))

    def candidate_of(self, plan: Sequence[Move]) -> Candidate:
        line = TurnBuilder(self.view, plan)
        corners = line.table.corners[line.seat] - self.view.table.corners[line.seat]
        cards = minus(line.laid, self.laid)
        return Candidate(cards, False, line.table.moved, len(line.empty_sides()), corners)

    def plan_for(self, candidate: Candidate) -> tuple[Move, ...]:
        return self._plans.get(candidate) or self.plan(candidate.cards, candidate.shifts)

    def plan(self, cards: int, shifts: bool) -> tuple[Move, ...]:
        line = TurnBuilder(self.view)
        for_corners = self.view.table.rules.scoring == "corners"
        line.play_all(cards, tidy=for_corners and bool(cards or shifts))
        if shifts and line.hand and (move := line.pile_move()):
            line.make(move)
        return line.closed()

    def _around(self, seeds: Iterable[int]) -> Iterator[int]:
        queue = [*dict.fromkeys(seeds)]
        seen = set(queue)
        yield from queue
        for cards in queue:
            fewer = [minus(cards, one(kind)) for kind in kinds(present(cards))]
            more = [plus(cards, one(kind)) for kind in kinds(present(minus(self.hand, cards)))]
            for other in reversed(fewer + more):
                if other not in seen and can_play(self.laid, other):
                    seen.add(other)
                    queue.append(other)
                    yield other

    def _candidates(self, choices: Iterable[int]) -> Iterator[Candidate]:
        table = self.view.table
        if table.rules.must_play:
            yield from self._completed(choices)
            return
        for cards in choices:
            after = plus(self.laid, cards)
            opened = (bases(after) & ~self.laid).bit_count()
            empty = max(0, self._empty - opened)
            ways = [False] if cards or not self._obliged else []
            if free_sides(after) > empty and (not cards or self._baiting):
                ways.append(True)
            for shifts in ways:
                if table.rules.scoring == "corners":
                    yield self.candidate_of(self.plan(cards, shifts))._replace(shifts=shifts)
                else:
                    moved = bool(cards) or shifts or table.moved
                    yield Candidate(cards, shifts, moved, empty + shifts)

    def _completed(self, choices: Iterable[int]) -> Iterator[Candidate]:
        """Under `must_play` a choice of cards only starts a turn, and many of them end alike."""
        seen = set()
        for cards in islice(choices, _MOST_COMPLETED):
            for shifts in (False, True) if not cards else (False,):
                if self._obliged and not (cards or shifts):
                    continue
                plan = self.plan(cards, shifts)
                candidate = self.candidate_of(plan)
                if candidate not in seen:
                    seen.add(candidate)
                    self._plans.setdefault(candidate, plan)
                    yield candidate
