"""The viewer's cards at the Liverpool table: their order, their worth, and those picked."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from kcorner.controls.liverpool.arranging import Arrangement, Slot, match
from kcorner.controls.liverpool.hand_analysis import BLANK, basis, new_cards, read
from kcorner.controls.liverpool.worth_buying import why_buy
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View


class Holding:
    """It keeps an order for each person at the keyboard."""

    view: View

    def __init__(self) -> None:
        self.reading = BLANK
        """With no assists it stays blank, so that nothing on the screen can give it away."""
        self.offer_does = ""
        """What the discard on offer would do for the hand, to follow "which"."""
        self.picked: list[Slot] = []
        self.useful: set[Slot] = set()
        self.new: set[Slot] = set()
        self._arrangements: dict[int | None, Arrangement] = defaultdict(Arrangement)
        self._grouped: set[Slot] = set()
        self._basis: Hashable = None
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
        for arrangement in self._arrangements.values():
            arrangement.follow(())

    def follow(self, view: View, may_undo: bool, assisted: bool = True) -> bool:
        """Come to hold that view's hand. Returns whether any card that was shown has gone."""
        undone = view.seat == self._owner is not None and len(view.events) < len(self.view.events)
        self.view = view
        self._assisted = assisted
        before = set(self.slots)
        if undone:  # Of two twins, the one that was just taken goes back.
            self.arrangement.leaving = sorted(before, key=lambda slot: slot.serial)[-1:]
        self.arrangement.follow(view.hand, may_undo)
        gone = view.seat != self._owner or not before <= set(self.slots)
        if gone:
            self._owner = view.seat
            self.picked = []
        self.new = set(match(sorted(self.slots, key=lambda slot: -slot.serial), new_cards(view)))
        if (basis(view), assisted) != self._basis:
            self._basis = (basis(view), assisted)
            self.reading = read(view) if assisted else BLANK
            buying = assisted and view.acting and view.table.phase == "buy"
            self.offer_does = self.reading.helps or (why_buy(view) if buying else "")
        return gone

    def arrange(self, rest_by: str) -> None:
        reading = self.reading
        self.arrangement.sort(reading.melds, rest_by)
        self._grouped = set(match(self.slots, sum(reading.melds, ())))
        if not self._assisted:
            self.useful = set(self.slots)
        elif reading.near:
            serving = Counter(sum(reading.melds, ())) | Counter(reading.wanted.serving)
            self.useful = set(match(self.slots, list(serving.elements())))
        else:
            layable = {*reading.fits, *reading.layable, *sum(reading.melds, ())}
            self.useful = {slot for slot in self.slots if slot.card in layable}

    def promise(self, piece: Slot) -> tuple[bool | int | Slot, ...]:
        """Cards to lay off, and then cards to discard: the loneliest and costliest first."""
        if not self._assisted:
            return (-piece.serial,)  # The newest, which says nothing.
        card = piece.card
        table = self.view.table
        fits = card in self.reading.fits
        lays = fits and self.reading.lay_all is not None
        if self.reading.extra:  # It comes first, since a lay-off might break it up.
            lays = card in self.reading.melds[0]
        grouped = self.reading.near is not None and piece in self._grouped
        kept = (card == JOKER, grouped, piece in self.useful, fits, self._has_company(card))
        return not lays, *kept, -card_cost(table.rules, card), piece

    def _has_company(self, card: Card) -> bool:
        """Whether the card and another could be the start of a meld that the hand still needs."""
        contract = self.view.table.contract
        hand = self.view.hand
        if not self.reading.near:
            return False
        if contract.books and sum(other.rank == card.rank for other in hand) > 1:
            return True
        return bool(contract.runs) and any(
            other.suit == card.suit and abs(other.rank - card.rank) in (1, 2, 12) for other in hand
        )
