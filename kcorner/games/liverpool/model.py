"""The types of Liverpool, and the words that the whole package uses.

book     A meld of three or more cards of one rank.
run      A meld of four or more cards in sequence in one suit.
wild     A joker, or a card that the rule `wilds` makes one. Names that say "joker" mean either.
natural  Any card that is not wild.
place    A position in a run, from 1 for the low ace to 14 for the high ace.
face     What a card stands for in a meld. In the run 9♣ Jk J♣ Q♣ the joker's face is 10♣. In a
         book every face is a rank with no suit, such as `Card(7, "")`.
go down  To table the melds of the deal's contract. Only then may a player lay off.
lay off  To add a card to any meld on the table.
buy      To take a discard out of turn, with cards from the stock as its price.
call     To table another player's discard that fits a meld, by calling "Liverpool!".
"""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from kcorner.core.cards import JOKER, KING, PACK, Card, codes
from kcorner.core.dealing import Cuts
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE, Standing
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.presets import Rules

HIGH_ACE = 14
"""The place above the king, which is also the length of the longest run."""

SLIPS = range(-2, 3)
"""By how many cards a cut may miss the depth that the cutter aimed at."""

IDLE_LAPS = 3
"""After this many laps of the table in which everybody only takes a discard, one must draw."""

Pile = tuple[Card, ...]

Phase = Literal["cut", "slip", "call", "shed", "draw", "buy", "remake", "play", "over"]
"""What a deal is waiting for:

cut     The cutter aims at a depth. The first two phases are left out if there is no cut bonus.
slip    Chance says by how much the cut missed, and then the cards are dealt.
draw    The seat in turn takes the discard, or declines it by drawing.
buy     The other seats are asked in order whether they buy the declined discard.
remake  Chance shuffles the discards into a new stock.
play    The seat in turn goes down, melds or lays off, and then discards.
call    The seats that are down are asked in order whether they call that discard.
shed    The seat that called discards one card.
over    Somebody has gone out, or the stock has run out for the last time.
"""

Kind = Literal[
    "cut", "slip", "take", "draw", "buy", "pass", "stock",
    "down", "meld", "lay", "call", "discard",
]  # fmt: skip


def packs_for(rules: Rules, seats: int) -> int:
    """Return how many packs are shuffled together for that many players."""
    if rules.packs is not None:
        return rules.packs
    return 2 if seats <= 4 else 3


def pack_for(rules: Rules, seats: int) -> Pile:
    """Return every card that is shuffled for that many players, jokers included, as printed."""
    packs = packs_for(rules, seats)
    if rules.jokers_total is not None:
        return PACK * packs + (JOKER,) * rules.jokers_total
    return (PACK + (JOKER,) * rules.jokers) * packs


def as_played(cards: Iterable[Card], wilds: Container[Card]) -> Pile:
    """Return printed cards as they play, which is wild if they are among the rule `wilds`."""
    return tuple(card.as_wild() if card in wilds else card for card in cards)


def pack_in_play(rules: Rules, seats: int) -> Pile:
    """Return the cards of `pack_for` as they play."""
    pack = pack_for(rules, seats)
    return as_played(pack, rules.wilds) if rules.wilds else pack


def wilds_in(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.wild]


def naturals_in(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if not card.wild]


def card_at(place: int, suit: str) -> Card:
    """Return the card that belongs at a place in a run. Places 1 and 14 are both the ace."""
    return Card((place - 1) % KING + 1, suit)


def has_face(card: Card, face: Card) -> bool:
    """Return whether a natural card is the one that a face names, or has a book's rank."""
    return card.rank == face.rank and face.suit in (card.suit, "")


def _code_with_face(card: Card, face: Card) -> str:
    """Write a card for a file, with what it stands for if it is a joker: "9C", "Jk=10C"."""
    if card.wild and face != JOKER:
        return f"{card.code}={face.code}"
    return card.code


class Meld(NamedTuple):
    """A book or a run. Nothing here says that it is valid: see `melds.check_meld`.

    The book 7♠ 7♥ Jk has `low` 7 and no suit. The run Jk 10♣ J♣ Q♣ has `low` 9 and the suit "C".
    """

    cards: Pile  # A run's cards are in ascending order.
    low: int  # A book's rank, or the place of a run's first card.
    suit: str = ""  # A run's suit. A book has none.

    @property
    def is_run(self) -> bool:
        return self.suit != ""

    @property
    def high(self) -> int:
        """The place of a run's last card, or a book's rank."""
        return self.low + len(self.cards) - 1 if self.suit else self.low

    @property
    def faces(self) -> Pile:
        """What each card stands for. In a book that is a rank with no suit."""
        return tuple(map(self.face_at, range(len(self.cards))))

    def face_at(self, index: int) -> Card:
        """Return what the card at that index stands for."""
        return card_at(self.low + index, self.suit) if self.suit else Card(self.low, "")

    @property
    def joker_faces(self) -> Pile:
        """What each of the meld's jokers stands for."""
        return tuple(self.face_at(index) for index, card in enumerate(self.cards) if card.wild)

    @property
    def code(self) -> str:
        """The meld as a file writes it: "9C Jk=10C JC QC"."""
        return " ".join(map(_code_with_face, self.cards, self.faces))


class Play(NamedTuple):
    """One card of a lay-off or a call, and the meld that it goes on."""

    card: Card
    meld: int  # An index into `Table.melds`.
    face: Card = JOKER  # What a joker stands for. It stays JOKER if that isn't needed.
    swap: bool = False  # The card replaces a joker, which the same move must table again.


def group_plays(plays: Iterable[Play]) -> Iterator[tuple[int, bool, list[Play]]]:
    """Yield (meld index, whether they are swaps, plays) for each stretch of plays that is alike."""
    for (meld, swap), group in groupby(plays, lambda play: (play.meld, play.swap)):
        yield meld, swap, list(group)


class Move(NamedTuple):
    """One step of play. Each kind uses only some of the fields:

    cut      Aim to lift `number` cards.
    slip     (Chance.) The cut misses by `number` cards.
    take     Take the top discard.
    draw     Decline the discard, and draw from the stock once the others have had a chance to buy.
    buy      Buy the declined discard.
    pass     Decline to buy or to call.
    stock    (Chance.) The remade stock is `cards`.
    down     Go down with `melds`.
    meld     Table the one extra meld in `melds`.
    lay      Lay off `plays`.
    call     Call the discard, and table it by the one play in `plays`.
    discard  Discard the one card in `cards`.
    """

    seat: int
    kind: Kind
    cards: Pile = ()
    melds: tuple[Meld, ...] = ()
    plays: tuple[Play, ...] = ()
    number: int = 0
    # The indexes of melds typed like `JC Jk Jk Jk`, which could be a book or a run. They are held
    # as runs until `melds.resolve_melds` sees what the contract needs.
    undecided: tuple[int, ...] = ()

    @property
    def card(self) -> Card:
        """The card of a discard."""
        return self.cards[0]

    def __str__(self) -> str:
        who = "chance" if self.seat == CHANCE else f"p{self.seat + 1}"
        if self.plays:
            return f"{who} {self._plays_code()}"
        if self.melds:
            return f"{who} {self.kind} {self._melds_code()}"
        if self.kind in ("cut", "slip"):
            return f"{who} {self.kind} {self.number}"
        return " ".join([who, self.kind, *(card.code for card in self.cards)])

    def _plays_code(self) -> str:
        """Write the plays with their verbs: "swap 10C m2 / lay Jk=KC m2"."""
        parts = []
        for meld, swap, plays in group_plays(self.plays):
            verb = "swap" if swap else self.kind
            cards = " ".join(_code_with_face(play.card, play.face) for play in plays)
            parts.append(f"{verb} {cards} m{meld + 1}")
        return " / ".join(parts)

    def _melds_code(self) -> str:
        """Write the melds, leaving the jokers of an undecided one without their faces."""
        return " / ".join(
            codes(meld.cards) if index in self.undecided else meld.code
            for index, meld in enumerate(self.melds)
        )


class Deal(NamedTuple):
    """Where every card lay when a deal began. They are as printed: `start` makes some wild."""

    dealer: int
    hands: tuple[Pile, ...]
    upcard: Card  # The first card of the discard pile.
    stock: Pile  # The top card is first.
    cuts: Cuts = ()  # The cards cut to choose the first dealer, not the cut for the bonus.


class Event(NamedTuple):
    """Something that happened in a deal. Most kinds are the move of the same name. The others:

    turn up  The first discard was turned up.
    decline  The seat in turn, or one that could have bought it, left the discard.
    remake   The discards became a new stock.
    dry      There was no stock to draw from, which ends the deal.
    out      The seat has no cards left, which ends the deal.
    """

    kind: Literal[
        "cut", "turn up", "take", "decline", "buy", "remake", "draw", "dry",
        "down", "meld", "lay", "call", "discard", "out",
    ]  # fmt: skip
    seat: int
    card: Card | None = None  # A card that everybody saw.
    drawn: Pile = ()  # Cards from the stock. In a view, another seat's are left out.
    melds: tuple[Meld, ...] = ()
    plays: tuple[Play, ...] = ()
    freed: Pile = ()  # The wild cards that the swaps among `plays` took out of melds.
    number: int = 0  # The depth of the cut, or the size of a remade stock.


class Table(NamedTuple):
    """The part of a position that everybody can see."""

    rules: Rules
    standing: Standing  # The game's score before this deal.
    number: int  # This deal's number in `rules.contracts`, from 1.
    dealer: int
    cuts: Cuts
    turn: int  # The seat whose turn it is. Another may be answering first: see `to_act`.
    bought: tuple[int, ...]  # How often each seat has bought in this deal.
    phase: Phase = "cut"
    asked: tuple[int, ...] = ()  # The seats yet to answer a buy or a call, the next one first.
    cut: int = 0  # The depth aimed at, and after the slip the depth reached.
    discards: Pile = ()  # The top card is last.
    discarder: int | None = None  # The seat that discarded last.
    melds: tuple[Meld, ...] = ()
    owners: tuple[int, ...] = ()  # The seat that tabled each meld.
    just_down: bool = False  # The seat in turn went down in this turn.
    remade: int = 0  # How often the stock has been remade.
    idle: int = 0  # How many turns in a row had no draw from the stock and tabled nothing.
    winner: int | None = None

    @property
    def seats(self) -> int:
        """The number of players."""
        return len(self.bought)

    @property
    def contract(self) -> Contract:
        return self.rules.contracts[self.number - 1]

    @property
    def pack(self) -> Pile:
        """Every card in play, unshuffled."""
        return pack_in_play(self.rules, self.seats)

    @property
    def cutter(self) -> int:
        """The seat that cuts for the bonus."""
        if self.rules.cutter == "dealer":
            return self.dealer
        return (self.dealer - 1) % self.seats

    @property
    def exact_cut(self) -> int:
        """The depth of cut that earns the bonus: enough cards for every hand and the upcard."""
        return self.seats * self.contract.cards + 1

    @property
    def cut_depths(self) -> range:
        """The depths that a cut may aim at, chosen so that any slip stays inside the pack."""
        return range(1 - SLIPS[0], len(self.pack) - SLIPS[-1])

    @property
    def to_act(self) -> int | None:
        """The seat that moves next, or CHANCE, or None once the deal is over."""
        if self.phase == "over":
            return None
        if self.phase in ("slip", "remake"):
            return CHANCE
        if self.phase == "cut":
            return self.cutter
        return self.asked[0] if self.asked else self.turn

    def is_down(self, seat: int | None) -> bool:
        """Return whether a seat has gone down in this deal."""
        return seat in self.owners

    def seats_after(self, seat: int) -> list[int]:
        """Return the other seats, clockwise from the one on this seat's left."""
        return [*range(seat + 1, self.seats), *range(seat)]


class State(NamedTuple):
    """A whole position, hidden cards included.

    Until the cut is done the hands are empty, and the stock is the whole pack.
    """

    table: Table
    hands: tuple[Pile, ...]  # Each hand is in the order that its cards arrived.
    stock: Pile  # The top card is first.
    events: EventLog[Event]
