"""The viewer's cards at the Liverpool table: their order, their worth, and those picked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import chain
from typing import NamedTuple

from kcorner.controls.liverpool.arranging import Arrangement, Slot, match
from kcorner.controls.liverpool.hand_analysis import (
    BLANK,
    HandAnalysis,
    analyse,
    analysis_key,
    new_cards,
)
from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.legality import callers
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View

_RUN_NEIGHBOURS = (1, 2, 12)  # Differences of rank. The last is between an ace and a king.


class _Worth(NamedTuple):
    """Reasons to keep a card, the weightiest first. The cursor starts on the card with least."""

    stays_in_hand: bool  # False for a card to lay off or meld now.
    is_wild: bool
    is_keeper: bool  # The coach would mark its discard.
    in_contract: bool
    is_useful: bool
    fits_a_meld: bool
    has_partner: bool
    cheapness: int  # Minus the points that it costs if it is left in the hand.
    slot: Slot  # It breaks ties.


class Holding:
    """The viewer's hand and its analysis. It keeps an order for each person at the keyboard."""

    view: View

    def __init__(self) -> None:
        self.analysis = BLANK
        """The hand's analysis. With no assists it stays blank, so that nothing can show it."""
        self.picked: list[Slot] = []
        """The cards that the player has ticked, to table or to group."""
        self.useful: set[Slot] = set()
        """The cards that serve the contract or can be tabled. The others are dimmed."""
        self.new: set[Slot] = set()
        """The cards that have come since the viewer's last discard."""
        self._arrangements: dict[int | None, Arrangement] = defaultdict(Arrangement)
        self._in_melds: set[Slot] = set()
        self._analysed: Hashable = None  # What `analysis` was worked out from.
        self._owner: int | None = None
        self._assisted = True

    @property
    def arrangement(self) -> Arrangement:
        return self.arrangement_of(self.view.seat)

    def arrangement_of(self, seat: int | None) -> Arrangement:
        return self._arrangements[seat]

    @property
    def slots(self) -> Sequence[Slot]:
        return self.arrangement.slots

    def start_deal(self) -> None:
        """Empty everybody's arrangement."""
        for arrangement in self._arrangements.values():
            arrangement.follow(())

    def follow(
        self, view: View, may_undo: bool, assisted: bool = True, advice: HandAnalysis | None = None
    ) -> bool:
        """Take in that view's hand, with any advice on it. Returns whether a card has gone."""
        same_owner = view.seat == self._owner
        was_undo = same_owner and view.seat is not None and len(view.events) < len(self.view.events)
        self.view = view
        self._assisted = assisted
        before = set(self.slots)
        if was_undo:  # Of two twins, the one that was just taken goes back.
            self.arrangement.leaving = self._newest_first()[:1]
        self.arrangement.follow(view.hand, may_undo)
        cards_gone = not same_owner or not before.issubset(self.slots)
        if cards_gone:
            self._owner = view.seat
            self.picked = []
        self.new = set(match(self._newest_first(), new_cards(view)))
        self._update_analysis(advice)
        return cards_gone

    def _newest_first(self) -> list[Slot]:
        return sorted(self.slots, key=lambda slot: slot.serial, reverse=True)

    def _update_analysis(self, advice: HandAnalysis | None) -> None:
        key = (analysis_key(self.view), self._assisted)
        if advice:
            self._analysed = None  # Advice holds for one position only.
            self.analysis = advice
        elif key != self._analysed:
            self._analysed = key
            self.analysis = analyse(self.view) if self._assisted else BLANK

    def arrange(self, rest_by: str) -> None:
        """Sort the hand, and mark its useful cards.

        `rest_by` orders those that are in no meld, unless they can only be of use in runs.
        """
        analysis = self.analysis
        melds = analysis.melds
        meld_cards = list(chain.from_iterable(melds))
        if analysis.near and not self.view.table.contract.books:
            rest_by = "suit"
        self.arrangement.sort(melds, rest_by)
        self._in_melds = set(match(self.slots, meld_cards))
        if not self._assisted:
            self.useful = set(self.slots)
        elif analysis.near:
            serving = Counter(meld_cards) | Counter(analysis.wanted.serving)
            self.useful = set(match(self.slots, serving.elements()))
        else:
            layable = {*analysis.fits, *analysis.layable(self.view), *meld_cards}
            self.useful = {slot for slot in self.slots if slot.card in layable}
        if opinion := analysis.opinion:
            self._agree_on_useful(opinion.keepers, opinion.discard)

    def _agree_on_useful(self, keepers: Collection[Card], discard: Card | None) -> None:
        """Dull no card that the coach would keep, and none without the one that it discards."""
        self.useful |= {slot for slot in self.slots if slot.card in keepers}
        dull = {slot.card for slot in self.slots if not (slot in self.useful or slot.card.wild)}
        if discard and dull and discard not in dull:
            self.useful -= set(match(self.slots[::-1], [discard]))

    def cursor_order(self, slot: Slot) -> _Worth | tuple[int]:
        """Return a sort key: cards to table now come first, and then the best to discard."""
        if not (self._assisted and self.analysis.suggests_discard):
            return (-slot.serial,)  # The newest comes first, which gives nothing away.
        analysis = self.analysis
        card = slot.card
        fits = card in analysis.fits
        if analysis.extra:  # An extra meld comes first, since a lay-off might break it up.
            tables_now = card in analysis.melds[0]
        else:
            tables_now = fits and analysis.lay_all is not None
        return _Worth(
            stays_in_hand=not tables_now,
            is_wild=card.wild,
            is_keeper=analysis.opinion is not None and card in analysis.opinion.keepers,
            in_contract=analysis.near is not None and slot in self._in_melds,
            is_useful=slot in self.useful,
            fits_a_meld=fits,
            has_partner=self._has_partner(card),
            cheapness=-card_cost(self.view.table.rules, card),
            slot=slot,
        )

    def _has_partner(self, card: Card) -> bool:
        """Return whether the card and another could start a meld that the hand still needs."""
        if not self.analysis.near:
            return False
        contract = self.view.table.contract
        hand = self.view.hand
        same_rank = [held for held in hand if held.rank == card.rank]
        if contract.books and len(same_rank) > 1:
            return True
        if not contract.runs:
            return False
        same_suit = [held for held in hand if held.suit == card.suit]
        return any(abs(held.rank - card.rank) in _RUN_NEIGHBOURS for held in same_suit)

    def discard_warning(self, card: Card, key: Callable[[str], str]) -> str:
        """Return why the player may not mean to discard that card. `key` labels an action's key."""

        def with_key(action: str) -> str:
            return f", with {key(action)}" if key(action) else ""

        analysis = self.analysis
        table = self.view.table
        opinion = analysis.opinion
        is_advised = opinion is not None and opinion.plan[0].cards == (card,)
        if len(self.slots) == 1 or is_advised:
            return ""
        if analysis.downs:
            going = "out" if table.contract.whole else "down first"
            return f"you can go {going}{with_key('any.confirm')}"
        has_other_discard = any(slot.card not in analysis.fits for slot in self.slots)
        has_choice = has_other_discard or analysis.lay_all is not None
        if card in analysis.fits and has_choice:
            warning = f"{card} fits meld {analysis.fits[card][0].meld + 1}"
            if table.phase == "play" and callers(table, table.turn, card):
                warning += ", and could be called"
            return warning
        if analysis.extra and card in tabled_by(self.view, analysis.extra):
            return f"{card} makes a meld{with_key('any.confirm')}"
        if card in analysis.layable(self.view):
            return f"{card} can be laid off{with_key('liverpool.lay_all')}"
        if card.wild and has_choice:
            return f"{'a joker' if card == JOKER else card} is wild"
        return ""
