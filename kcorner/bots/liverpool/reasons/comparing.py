"""What sets two discards apart: each fact in favour of one, and the chief one against it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from kcorner.bots.liverpool.differences import Guesses
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import (
    CLEAR_GUESS,
    NOTABLE_POINTS,
    UNEXPLAINED,
    WASTED_JOKER,
    Reason,
    ReasonsByAspect,
    goes_with,
    ranked_reasons,
)
from kcorner.core.cards import Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.melds import wild_name
from kcorner.games.liverpool.model import Move

# These are the kinds of mistake.
_BROKE_MELD = "broke up a meld"
_KEPT_WEAKER = "kept the weaker cards"
_KEPT_COSTLY = "kept a costly card"
_LOST_LAY_OFF = "threw away a lay-off"
_FED_RIVAL = "fed a rival"

# These are differences between two chances, in percentage points.
_NOTABLE_ODDS = 3  # The least loss of useful draws that is owned up to.
_SLIGHT_GUESS = 5  # Guesses that are any closer teach nothing.


class Comparison:
    """Discarding one card and keeping another, set against doing the reverse.

    `other_facts` is for the reverse, if that turn put its cards on the table in another way.
    """

    def __init__(
        self, facts: Facts, discard: Card, kept: Card, other_facts: Facts | None = None
    ) -> None:
        self._facts = facts
        self._other_facts = other_facts or facts
        self._discard = discard
        self._kept = kept
        self._better_hand = facts.hand_without(discard)
        self._other_hand = facts.hand_without(kept)
        self._rest = facts.hand_without(discard, kept)

    def reason(self, only_leads: bool = False) -> Reason | None:
        """Return the weightiest reason that there is room for, with any drawback that it outweighs.

        With `only_leads`, it must be about an aspect that `expert` counts in the discard's favour.
        """
        weighed = map(self._with_drawback, self._reasons(only_leads))
        return next((reason for reason in weighed if reason.fits), None)

    def judgement(self) -> Reason:
        """Return what to say if there is no reason to give, which owns up to any setback."""
        short, other_short = self._cards_short
        if short <= other_short:
            return Reason(UNEXPLAINED, _KEPT_WEAKER)
        setback = f"it leaves you {count(short, 'card')} short, not {other_short}"
        return Reason(f"{UNEXPLAINED}, and {setback}", _KEPT_WEAKER)

    def is_even(self) -> bool:
        """Return whether the two discards differ in nothing plain, but perhaps a point."""
        facts = self._facts
        fits = (bool(facts.meld_for(card)) for card in (self._discard, self._kept))
        pairs = (fits, self._cards_short, self._chances_of_help, self._rivals_fed)
        points = abs(facts.cost(self._discard) - facts.cost(self._kept))
        return points <= 1 and all(one == other for one, other in pairs)

    def _reasons(self, only_leads: bool) -> Iterator[Reason]:
        if self._kept.wild and self._discard.wild:
            yield from self._about_points()
            return
        if self._kept.wild:
            text = (
                f"{wild_name(self._kept)} stands for any card, and {self._discard} only for itself"
            )
            yield Reason(text, WASTED_JOKER)
            return
        better = Move(self._facts.seat, "discard", (self._discard,))
        other = Move(self._facts.seat, "discard", (self._kept,))
        by_aspect: ReasonsByAspect = {
            "contract": self._about_contract,
            "points": self._about_points,
            "lay-offs": lambda: chain(
                self._about_lay_offs(), self._about_own_melds(), self._about_later_lay_offs()
            ),
            "gift": lambda: chain(self._about_feeding(), self._about_wants()),
        }
        yield from ranked_reasons(self._facts.view, better, other, by_aspect, only_leads)
        by_aspect = {
            "lay-offs": lambda: self._about_later_lay_offs(_SLIGHT_GUESS),
            "gift": lambda: self._about_wants(_SLIGHT_GUESS),
        }
        yield from ranked_reasons(self._facts.view, better, other, by_aspect, only_leads)

    # Each of these pairs is for the better discard, and then for the other.

    @cached_property
    def _cards_short(self) -> tuple[int, int]:
        facts = self._facts
        if facts.down:
            return 0, 0
        return facts.cards_short(self._better_hand), facts.cards_short(self._other_hand)

    @cached_property
    def _chances_of_help(self) -> tuple[int, int]:
        """The percentages of draws that would help, or two zeros if they can't be compared."""
        short, other_short = self._cards_short
        if not short or short != other_short:
            return 0, 0
        chance = self._facts.chance_of_help(self._better_hand)
        other_chance = self._facts.chance_of_help(self._other_hand)
        if chance is None or other_chance is None:
            return 0, 0
        return chance, other_chance

    @cached_property
    def _rivals_fed(self) -> tuple[int | None, int | None]:
        return (
            self._facts.who_could_table(self._discard),
            self._other_facts.who_could_table(self._kept),
        )

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses(self._facts.view)

    # In favour of the discard

    def _about_contract(self) -> Iterator[Reason]:
        """Yield ways in which the kept card does more for the contract."""
        short, other_short = self._cards_short
        chance, other_chance = self._chances_of_help
        kept = self._kept
        if short < other_short:
            setback = f"you are {count(other_short, 'card')} short, not {short}"
            partners = self._facts.planned_partners(kept, self._better_hand)
            fuller = f"{goes_with(kept, partners)}: without it {setback}" if partners else ""
            yield Reason(f"without {kept} {setback}", _BROKE_MELD, fuller)
        elif chance > other_chance:
            odds = f"{chance}% of draws help you, against {other_chance}% with {self._discard}"
            partners = self._partners_that_add_help()
            fuller = f"{goes_with(kept, partners)}: keep it and {odds}" if partners else ""
            yield Reason(f"keep {kept} and {odds}", _KEPT_WEAKER, fuller)
        elif short and short == other_short and chance == other_chance:
            yield from self._about_later_melds()

    def _partners_that_add_help(self) -> list[Card]:
        """Return the kept card's partners in the meld for which more draws would help."""
        facts = self._facts
        kept = self._kept
        helpful = set(facts.prospects(self._better_hand).helpful_cards)
        added = helpful - set(facts.prospects(self._other_hand).helpful_cards)
        if any(card.rank == kept.rank and card.suit != kept.suit for card in added):
            return facts.book_partners(kept, self._rest)
        return facts.run_partners(kept, self._rest)

    def _about_later_melds(self) -> Iterator[Reason]:
        """Yield ways in which the kept card has more promise, if neither helps the next draw."""
        facts = self._facts
        discard = self._discard
        kept = self._kept
        if not facts.contract.books and discard in self._rest and kept not in self._rest:
            text = f"a run has no use for your second {discard}, and {kept} is your only one"
            yield Reason(text, _KEPT_WEAKER)
        partners = facts.partners(kept, self._rest)
        fewer = facts.partners(discard, self._rest)
        if len(partners) > len(fewer):
            others = f"only with {labels(fewer)}" if fewer else "with nothing else"
            yield Reason(f"{goes_with(kept, partners)}, and {discard} {others}", _KEPT_WEAKER)
        chance = facts.chance_of_a_partner(kept, self._rest)
        other_chance = facts.chance_of_a_partner(discard, self._rest)
        if len(partners) >= len(fewer) and chance > other_chance:
            text = f"{chance}% of draws would go with {kept}, and only {other_chance}%"
            yield Reason(f"{text} with {discard}", _KEPT_WEAKER)

    def _about_points(self) -> Iterator[Reason]:
        """Yield a reason if the discard is the costlier card to be caught with."""
        cost = self._facts.cost(self._discard)
        kept_cost = self._facts.cost(self._kept)
        short, other_short = self._cards_short
        # A point or two is never why a card of the contract is given up, with the end far off.
        is_a_sacrifice = short > other_short and not self._facts.sign_of_the_end()
        if cost - kept_cost >= (NOTABLE_POINTS if is_a_sacrifice else 1):
            text = f"{self._discard} sheds {cost} points, and {self._kept} only {kept_cost}"
            yield Reason(text, _KEPT_COSTLY)

    def _about_lay_offs(self) -> Iterator[Reason]:
        """Yield a reason if the kept card is the nearer to a meld on the table."""
        facts = self._facts
        discard = self._discard
        kept = self._kept
        gap = facts.gap_to_meld(kept, self._rest)
        other_gap = self._other_facts.gap_to_meld(discard, self._rest)
        if gap and (other_gap is None or gap.lacking < other_gap.lacking):
            text = f"{kept} can go on meld {gap.meld_number}"
            if gap.between:
                text += f" after {labels(gap.between)}, and {discard} is further from any meld"
            else:
                text += "" if facts.down else " once you are down"
                text += f", and {discard} fits no meld"
            yield Reason(text, _LOST_LAY_OFF)

    def _about_own_melds(self) -> Iterator[Reason]:
        """Yield a reason if only the kept card would go on a meld that the hand has ready."""
        facts = self._facts
        if facts.down or facts.contract.whole or facts.meld_for(self._discard):
            return
        meld = facts.own_meld_for(self._kept, self._rest)
        if meld and not facts.own_meld_for(self._discard, self._rest):
            text = f"{self._kept} can go on your own {labels(meld)} later"
            yield Reason(f"{text}, and {self._discard} can't", _LOST_LAY_OFF)

    def _about_later_lay_offs(self, least: int = CLEAR_GUESS) -> Iterator[Reason]:
        """Yield a reason if the kept card is the likelier to fit a meld that is yet to come."""
        other_gap = self._other_facts.gap_to_meld(self._discard, self._rest)
        if self._facts.contract.whole or (other_gap and not other_gap.lacking):
            return
        chance = self._guesses.will_fit(self._kept)
        other_chance = self._guesses.will_fit(self._discard)
        if chance >= other_chance + least:
            odds = f"{self._kept} ({chance}%) is likelier than {self._discard} ({other_chance}%)"
            yield Reason(f"{odds} to fit a meld that a rival is building", _LOST_LAY_OFF)

    def _about_feeding(self) -> Iterator[Reason]:
        """Yield a reason if a rival who is down could table the kept card, and not the discard."""
        facts = self._facts
        fed, other_fed = self._rivals_fed
        if fed is None and other_fed is not None:
            verb = "lay off" if other_fed == facts.next_to_draw else "call"
            could = f"{facts.name_of(other_fed)} could {verb} {self._kept}"
            goes_out = f"{could} and go out, but can't {verb} {self._discard}"
            fuller = goes_out if facts.view.counts[other_fed] == 1 else ""
            yield Reason(f"{could}, but not {self._discard}", _FED_RIVAL, fuller)

    def _about_wants(self, least: int = CLEAR_GUESS) -> Iterator[Reason]:
        """Yield the rivals who are likelier to want the kept card, if the rivals as a whole are."""
        facts = self._facts
        discard = self._discard
        kept = self._kept
        fed, _ = self._rivals_fed
        wants = self._guesses.wants
        gains = {seat: wants(seat, kept) - wants(seat, discard) for seat in facts.possible_takers()}
        if fed is not None or sum(gains.values()) <= 0:
            return
        for seat in sorted(gains, key=lambda seat: -gains[seat]):
            if gains[seat] >= least:
                odds = f"{kept} ({wants(seat, kept)}%) than {discard} ({wants(seat, discard)}%)"
                text = f"{facts.name_of(seat)} is likelier to want {odds}"
                yield Reason(text, _FED_RIVAL, self._clue_from(seat) + text)

    def _clue_from(self, seat: int) -> str:
        """Say what a rival did that suggests a use for the kept card, or none for the discard."""
        facts = self._facts
        picked_up = facts.picked_up_like(seat, self._kept)
        if picked_up and not facts.picked_up_like(seat, self._discard):
            return f"having picked up {labels(picked_up)}, "
        thrown = facts.discarded_like(seat, self._discard)
        if thrown and not facts.discarded_like(seat, self._kept):
            return f"having discarded {labels(thrown)}, "
        return ""

    # Against it

    def _with_drawback(self, reason: Reason) -> Reason:
        """Return the reason with the chief thing that there is to say for the other discard."""
        # A few points or a lay-off are too small to set beside a joker, or a card of the contract.
        is_decisive = reason.kind in (WASTED_JOKER, _BROKE_MELD)
        drawback = self._big_drawback() or ("" if is_decisive else self._small_drawback())
        reason = reason._replace(drawback=drawback)
        sign = self._facts.sign_of_the_end()
        if drawback and sign and reason.kind == _KEPT_COSTLY:
            cost, kept_cost = map(self._facts.cost, (self._discard, self._kept))
            costs = f"{self._discard} costs {cost}, and {self._kept} only {kept_cost}"
            return reason._replace(fuller=f"with {sign}, shed points: {costs}")
        return reason

    def _big_drawback(self) -> str:
        short, other_short = self._cards_short
        if short > other_short:
            return f"being {count(short, 'card')} short, not {other_short}"
        fed, other_fed = self._rivals_fed
        return "giving a rival a lay-off" if fed is not None and other_fed is None else ""

    def _small_drawback(self) -> str:
        facts = self._facts
        chance, other_chance = self._chances_of_help
        if other_chance >= chance + _NOTABLE_ODDS:
            return f"useful draws falling from {other_chance}% to {chance}%"
        if self._other_facts.meld_for(self._discard) and not facts.meld_for(self._kept):
            return "losing a lay-off"
        points = facts.cost(self._kept) - facts.cost(self._discard)
        return f"holding {points} more points" if points >= NOTABLE_POINTS else ""
