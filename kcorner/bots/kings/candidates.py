"""The ways to play a turn that are worth comparing, out of the millions in a big hand."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kcorner.bots.kings import styles
from kcorner.bots.kings.cardset import (
    KINGS,
    CardSet,
    all_builds,
    bases,
    can_play,
    cardset,
    distinct,
    free_sides,
    kinds_in,
    minus,
    one_of,
    plus,
)
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder
from kcorner.games.kings.model import Move, Pile
from kcorner.games.kings.views import View

_MOST_MUST_PLAY_CHOICES = 120  # Each of them has to be finished move by move, which is slow.


class Candidate(NamedTuple):
    """One way to play a turn. The first two fields are the choice, and the rest follow from it."""

    cards: CardSet
    extra_pile_move: bool  # Whether it also moves a pile that the cards don't need moved.
    moved: bool  # Whether the turn has any move, and so isn't a pass.
    empty_sides: int  # How many it leaves.
    corners: int = 0  # How many it collects.
    cheap_twins: Pile = ()  # The cards that it plays while it keeps their dearer twins.


class Candidates:
    """Makes the candidates for one position, and converts between them and real moves.

    With `bait_hoarder`, turns that play cards may also leave a side empty on purpose. Only a
    hoarder treats that differently from a pile that could move.
    """

    def __init__(self, view: View, bait_hoarder: bool = False) -> None:
        start = TurnBuilder(view)
        self._view = view
        self._laid = start.laid
        self._hand = cardset(view.hand)
        self._empty_sides = len(start.empty_sides())
        self._obliged = start.obliged
        self._bait_hoarder = bait_hoarder
        self._must_play_plans: dict[Candidate, Plan] = {}

    def first(self, limit: int) -> list[Candidate]:
        """Return up to `limit` candidates: each style's turn, and then turns that resemble them."""
        laid = self._laid
        hand = self._hand
        built = all_builds(laid, hand)
        choices = [
            0,
            hand & KINGS,
            built,
            styles.shedding_cards(laid, hand),
            styles.blocking_cards(laid, hand),
            styles.greedy_cards(laid, hand),
            styles.safest_card(laid, hand),
        ]
        if free_sides(plus(laid, built)):
            room = max(0, limit // 2 - len(choices))
            choices += islice(self._side_fillings(built), room)
        return list(islice(self._candidates(self._neighbourhood(choices)), limit))

    def near(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """Yield these candidates, and then others in order of how little they differ."""
        return self._candidates(self._neighbourhood(candidate.cards for candidate in candidates))

    def candidate_of(self, plan: Sequence[Move]) -> Candidate:
        """Return the candidate that has the same outcome as some real moves."""
        turn = TurnBuilder(self._view, plan)
        return Candidate(
            cards=minus(turn.laid, self._laid),
            extra_pile_move=False,
            moved=turn.table.moved,
            empty_sides=len(turn.empty_sides()),
            corners=turn.corners - self._view.table.corners[turn.seat],
            cheap_twins=turn.cheap_twins,
        )

    def plan_for(self, candidate: Candidate) -> Plan:
        """Return the real moves of a candidate."""
        if candidate in self._must_play_plans:
            return self._must_play_plans[candidate]
        return self.plan(candidate.cards, candidate.extra_pile_move)

    def plan(self, cards: CardSet, extra_pile_move: bool) -> Plan:
        """Return the real moves of a turn that plays those cards, and may then move a pile."""
        turn = TurnBuilder(self._view)
        for_corners = self._view.table.rules.scoring == "corners"
        is_pass = not cards and not extra_pile_move
        turn.play_all(cards, move_all_piles=for_corners and not is_pass)
        if extra_pile_move and turn.hand:
            turn.move_a_pile()
        return turn.finish()

    def _side_fillings(self, built: CardSet) -> Iterator[CardSet]:
        """Yield a shedding turn for each card that could go on a free side first, lowest first."""
        kinds_left = list(kinds_in(distinct(minus(self._hand, built))))
        for kind in reversed(kinds_left):
            start = plus(built, one_of(kind))
            rest = styles.shedding_cards(plus(self._laid, start), minus(self._hand, start))
            yield plus(start, rest)

    def _neighbourhood(self, choices: Iterable[CardSet]) -> Iterator[CardSet]:
        """Yield the choices, then playable ones with a card more or fewer, and so on outwards."""
        queue = list(dict.fromkeys(choices))
        seen = set(queue)
        yield from queue
        for cards in queue:
            unplayed = minus(self._hand, cards)
            fewer = [minus(cards, one_of(kind)) for kind in kinds_in(distinct(cards))]
            more = [plus(cards, one_of(kind)) for kind in kinds_in(distinct(unplayed))]
            for other in reversed(fewer + more):
                if other not in seen and can_play(self._laid, other):
                    seen.add(other)
                    queue.append(other)
                    yield other

    def _candidates(self, choices: Iterable[CardSet]) -> Iterator[Candidate]:
        """Yield the candidates for each choice of cards."""
        if self._view.table.rules.must_play:
            yield from self._must_play_candidates(choices)
            return
        for cards in choices:
            after = plus(self._laid, cards)
            new_piles = (bases(after) & ~self._laid).bit_count()
            empty_sides = max(0, self._empty_sides - new_piles)
            if cards or not self._obliged:
                yield self._candidate(cards, False, empty_sides)
            pile_can_move = free_sides(after) > empty_sides
            if pile_can_move and (not cards or self._bait_hoarder):
                yield self._candidate(cards, True, empty_sides + 1)

    def _candidate(self, cards: CardSet, extra_pile_move: bool, empty_sides: int) -> Candidate:
        """Return one candidate. Only the real moves can show which corners it collects."""
        table = self._view.table
        if table.rules.scoring == "corners":
            candidate = self.candidate_of(self.plan(cards, extra_pile_move))
            return candidate._replace(extra_pile_move=extra_pile_move)
        moved = bool(cards) or extra_pile_move or table.moved
        return Candidate(cards, extra_pile_move, moved, empty_sides)

    def _must_play_candidates(self, choices: Iterable[CardSet]) -> Iterator[Candidate]:
        """Yield the distinct turns that the choices lead to, once all that fits is played."""
        seen = set()
        for cards in islice(choices, _MOST_MUST_PLAY_CHOICES):
            plans = []
            if cards or not self._obliged:
                plans.append(self.plan(cards, extra_pile_move=False))
            if not cards:
                plans.append(self.plan(cards, extra_pile_move=True))
            for plan in plans:
                candidate = self.candidate_of(plan)
                if candidate not in seen:
                    seen.add(candidate)
                    self._must_play_plans.setdefault(candidate, plan)
                    yield candidate
