"""A hand's events, grouped into the turns that the opponent model judges."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from kcorner.bots.kings.cardset import KIND, CardSet, cardset, one_of, plus
from kcorner.games.kings.model import SIDES, Event
from kcorner.games.kings.views import View


@dataclass
class PastTurn:
    """One finished turn: the layout that the player chose from, and what it chose.

    Forced kings, and a card that was drawn until it fitted, are in `events` but are not choices.
    """

    seat: int
    obliged: bool  # Everybody had passed on an empty stock, so this seat could not.
    laid: CardSet = 0
    empty_sides: int = 0
    events: list[Event] = field(default_factory=list)
    played: CardSet = 0
    fills: list[CardSet] = field(default_factory=list)  # Each card that it put on an empty side.
    moved_pile: bool = False
    passed: bool = False

    @property
    def laid_after(self) -> CardSet:
        return plus(self.laid, self.played)

    def add(self, event: Event, card: CardSet, fills_side: bool) -> None:
        """Record the turn's next event. `card` is the card that it lays, or 0."""
        self.events.append(event)
        if event.forced or self.passed:
            return
        if card:
            self.played = plus(self.played, card)
            if fills_side:
                self.fills.append(card)
        elif event.kind == "move":
            self.moved_pile = True
        elif event.kind == "pass":
            self.passed = True


def past_turns(view: View) -> Iterator[PastTurn]:
    """Yield the hand's finished turns in order. One that went out is not included."""
    laid = 0
    empty_sides = len(SIDES)
    idle = 0  # Passes in a row with no card drawn.
    turn = None
    for event in view.events:
        kind = event.kind
        card = 0
        fills_side = False
        if event.card and kind in ("play", "turn up"):
            card = one_of(KIND[event.card])
            fills_side = event.target in SIDES and not event.onto

        part_of_deal = kind == "turn up" or (event.forced and kind == "move")
        if not part_of_deal:
            if turn is None:
                turn = PastTurn(event.seat, obliged=idle >= len(view.table.seats))
            has_chosen = turn.played or turn.moved_pile or turn.passed
            if not has_chosen:
                turn.laid = laid
                turn.empty_sides = empty_sides
            turn.add(event, card, fills_side)
            if kind == "end":
                only_passed = turn.passed and len(turn.events) == 2  # The pass, and the end.
                idle = idle + 1 if only_passed else 0
                yield turn
                turn = None

        if card:
            laid = plus(laid, card)
        if fills_side:
            empty_sides -= 1
        elif kind == "move":
            empty_sides += 1


def with_hands(view: View, turns: list[PastTurn]) -> Iterator[tuple[PastTurn, CardSet]]:
    """Yield each turn with the hand that the player chose from. The view must show every hand."""
    # A play or a draw toggles its card in a hand, so undoing them all gives the hands as dealt.
    hands = [set(hand or ()) for hand in view.hands]
    for event in reversed(view.events):
        if event.card and event.kind in ("play", "draw"):
            hands[event.seat] ^= {event.card}
    for turn in turns:
        has_chosen = False
        for event in turn.events:
            if not has_chosen and not event.forced and event.kind != "draw":
                has_chosen = True
                yield turn, cardset(hands[turn.seat])
            if event.card and event.kind in ("play", "draw"):
                hands[event.seat] ^= {event.card}
