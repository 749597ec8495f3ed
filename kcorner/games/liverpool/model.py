"""The nouns of Liverpool. A *place* in a run counts from 1, the low ace, to 14, the high ace."""

from itertools import groupby
from typing import Literal, NamedTuple

from kcorner.core.cards import JOKER, KING, PACK, Card, codes
from kcorner.core.dealing import Cuts
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE, Standing
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.presets import Rules

HIGH_ACE = 14
SLIPS = range(-2, 3)
IDLE_LAPS = 3

Pile = tuple[Card, ...]

Phase = Literal["cut", "slip", "call", "shed", "draw", "buy", "remake", "play", "over"]
"""`shed` is the discard that a call earns. Chance moves in `slip` and `remake`."""

Kind = Literal[
    "cut", "slip", "take", "draw", "buy", "pass", "stock",
    "down", "meld", "lay", "call", "discard",
]  # fmt: skip


def packs_for(rules: Rules, seats: int) -> int:
    return rules.packs or (2 if seats <= 4 else 3)


def pack_for(rules: Rules, seats: int) -> Pile:
    return (PACK + (JOKER,) * rules.jokers) * packs_for(rules, seats)


def card_at(place: int, suit: str) -> Card:
    return Card((place - 1) % KING + 1, suit)


def _spell(card: Card, face: Card) -> str:
    return f"{card.code}={face.code}" if card == JOKER and face != JOKER else card.code


class Meld(NamedTuple):
    """A book has no suit, and `low` is its rank. A run's cards go up from the place `low`."""

    cards: Pile
    low: int
    suit: str = ""

    @property
    def high(self) -> int:
        return self.low + len(self.cards) - 1 if self.suit else self.low

    @property
    def faces(self) -> Pile:
        """What each card stands for. In a book that is a rank with no suit."""
        if not self.suit:
            return (Card(self.low, ""),) * len(self.cards)
        return tuple(card_at(place, self.suit) for place in range(self.low, self.high + 1))

    @property
    def code(self) -> str:
        return " ".join(map(_spell, self.cards, self.faces))


class Play(NamedTuple):
    """One card onto the meld at that index of the table. A joker stands for `face`.

    With `swap`, the card takes the place of a joker, which the same move must table.
    """

    card: Card
    meld: int
    face: Card = JOKER
    swap: bool = False


class Move(NamedTuple):
    """`cut` and `slip` have a number, `down` melds, `meld` one extra meld, `lay` and `call` plays,
    `discard` one card, and `stock` the cards of a remade stock. `pass` declines a buy or a call.

    A meld typed as `JC Jk Jk Jk` is held as a run, with its index in `undecided`: the contract
    says whether it is a book.
    """

    seat: int
    kind: Kind
    cards: Pile = ()
    melds: tuple[Meld, ...] = ()
    plays: tuple[Play, ...] = ()
    number: int = 0
    undecided: tuple[int, ...] = ()

    @property
    def card(self) -> Card:
        """The card of a discard."""
        return self.cards[0]

    def __str__(self) -> str:
        who = "chance" if self.seat == CHANCE else f"p{self.seat + 1}"
        if self.plays:
            parts = [
                f"{'swap' if swap else self.kind} "
                f"{' '.join(_spell(play.card, play.face) for play in plays)} m{meld + 1}"
                for (meld, swap), plays in groupby(self.plays, lambda p: (p.meld, p.swap))
            ]
            return f"{who} {' / '.join(parts)}"
        if self.melds:
            parts = [
                codes(meld.cards) if at in self.undecided else meld.code
                for at, meld in enumerate(self.melds)
            ]
            return f"{who} {self.kind} {' / '.join(parts)}"
        if self.kind in ("cut", "slip"):
            return f"{who} {self.kind} {self.number}"
        return " ".join([who, self.kind, *(card.code for card in self.cards)])


class Deal(NamedTuple):
    dealer: int
    hands: tuple[Pile, ...]
    upcard: Card
    stock: Pile
    cuts: Cuts = ()


class Event(NamedTuple):
    """Something that happened. `card` is public; a view blanks other seats' `drawn`.

    `decline` is a discard left by the seat in turn or by a buyer. `number` is the depth of the
    cut, or the size of a remade stock. `dry` is the draw that failed.
    """

    kind: Literal[
        "cut", "turn up", "take", "decline", "buy", "remake", "draw", "dry",
        "down", "meld", "lay", "call", "discard", "out",
    ]  # fmt: skip
    seat: int
    card: Card | None = None
    drawn: Card | None = None
    melds: tuple[Meld, ...] = ()
    plays: tuple[Play, ...] = ()
    number: int = 0


class Table(NamedTuple):
    """The part of a deal that everybody can see."""

    rules: Rules
    standing: Standing
    number: int  # In the list of contracts, from 1.
    dealer: int
    cuts: Cuts
    turn: int
    bought: tuple[int, ...]  # Buys so far, by seat.
    phase: Phase = "cut"
    asked: tuple[int, ...] = ()  # Seats yet to answer a buy or a call, the next one first.
    cut: int = 0  # The depth aimed at, and after the slip the depth reached.
    discards: Pile = ()  # The top card is last.
    discarder: int | None = None
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # Of each meld.
    just_down: bool = False  # The seat in turn went down in this turn.
    remade: int = 0
    idle: int = 0  # Turns in a row with no stock draw and nothing tabled.
    winner: int | None = None

    @property
    def seats(self) -> int:
        return len(self.bought)

    @property
    def contract(self) -> Contract:
        return self.rules.contracts[self.number - 1]

    @property
    def pack(self) -> Pile:
        return pack_for(self.rules, self.seats)

    @property
    def cutter(self) -> int:
        return (self.dealer - 1) % self.seats

    @property
    def exact_cut(self) -> int:
        """The depth that earns the bonus: every hand, and the face-up card."""
        return self.seats * self.contract.cards + 1

    @property
    def cut_depths(self) -> range:
        """The depths that can be aimed at. No slip takes one off the pack."""
        return range(1 - SLIPS[0], len(self.pack) - SLIPS[-1])

    @property
    def to_act(self) -> int | None:
        if self.phase == "over":
            return None
        if self.phase in ("slip", "remake"):
            return CHANCE
        if self.phase == "cut":
            return self.cutter
        return self.asked[0] if self.asked else self.turn

    def is_down(self, seat: int | None) -> bool:
        return seat in self.owners

    def after(self, seat: int) -> list[int]:
        """The other seats, clockwise."""
        return [*range(seat + 1, self.seats), *range(seat)]


class State(NamedTuple):
    """Hands keep the order in which their cards arrived. The stock's top card is first.

    Until the cut is done the hands are empty, and the stock is the whole pack.
    """

    table: Table
    hands: tuple[Pile, ...]
    stock: Pile
    events: EventLog[Event]
