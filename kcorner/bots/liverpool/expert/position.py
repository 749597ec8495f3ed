"""What a seat knows, in the compact form that `expert` thinks in."""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import HIGH_ACE, WILD, face_at

ANY = 0
HALF = 1
ONE = 2
"""The wild limits."""
UNLIMITED = 99


class Terms(NamedTuple):
    """The contract and the house rules. `sizes` has the runs, then the books, then zeros."""

    sizes: tuple[int, int, int, int]
    runs: int
    melds: int
    size: int
    dealt: int
    whole: bool
    wild_limit: int
    long_melds: bool
    lay_at_once: bool
    must_discard: bool
    calls: bool
    swaps: bool
    buys: int


class Run(NamedTuple):
    suit: int
    low: int
    high: int


class Player:
    """What everybody has seen a seat do in this deal. The cards are masks."""

    cards: int
    down: bool
    habit: float
    """1 if it bought in earlier deals, -1 if it never has, and 0 in the first."""
    bought: int
    turns: int
    went_down: int
    """The turns that it had had by then."""
    quiet: int
    """Its turns since it last picked a discard up."""
    known: int
    newest: int
    declined: int
    passed: int
    discarded: int
    last: int
    lately: int
    """What it has left since its last discard but one."""
    left_since: int
    opened: int
    """What has come to fit a meld since its last discard."""

    def __init__(self) -> None:
        self.cards = 0
        self.down = False
        self.habit = 0.0
        self.bought = self.turns = self.went_down = self.quiet = 0
        self.known = self.newest = self.declined = self.passed = self.discarded = 0
        self.last = self.lately = self.left_since = self.opened = 0

    def picks_up(self, face: int) -> None:
        self.newest = 1 << face
        self.known |= self.newest
        self.quiet = 0

    def leaves(self, face: int, in_turn: bool) -> None:
        self.lately |= 1 << face
        self.left_since |= 1 << face
        if in_turn:
            self.declined |= 1 << face
        else:
            self.passed |= 1 << face

    def goes_down(self) -> None:
        self.down, self.went_down = True, self.turns

    def parts_with(self, face: int) -> None:
        self.known &= ~(1 << face)

    def discards(self, face: int) -> None:
        self.parts_with(face)
        self.last = 1 << face
        self.discarded |= self.last
        self.lately = self.left_since
        self.left_since = 0
        self.opened = 0
        self.turns += 1
        self.quiet += 1


class Position(NamedTuple):
    """`hand`, `unseen` and `costs` have a number for each face. `unseen` leaves out known cards.

    `players` starts with the seat itself, which `waits` so many seats for its turn. `fixed` has the
    faces that go on a book or in place of a joker. `to_come` counts the stock with its remakes.
    """

    terms: Terms
    costs: list[float]
    hand: list[int]
    unseen: list[int]
    players: list[Player]
    waits: int
    runs: list[Run]
    fixed: int
    to_come: int


def fitting(runs: list[Run], fixed: int) -> int:
    """The natural faces that could be laid off as the table stands."""
    for suit, low, high in runs:
        if low > 1:
            fixed |= 1 << face_at(suit, low - 1)
        if high < HIGH_ACE:
            fixed |= 1 << face_at(suit, high + 1)
    return fixed


def most_jokers(terms: Terms, size: int) -> int:
    if terms.wild_limit == ANY:
        return size - 1
    return size // 2 if terms.wild_limit == HALF else 1


def may_buy(terms: Terms, player: Player) -> bool:
    return not player.down and player.bought < terms.buys


def buys_needed(terms: Terms, size: int) -> int:
    """For a hand that will have `size` cards at its next draw to be big enough to go down."""
    return max(0, (terms.size + terms.must_discard - size + 1) // 2)


def hidden_cards(player: Player) -> int:
    return max(0, player.cards - player.known.bit_count())


def holds_a_joker(player: Player) -> int:
    return player.known >> WILD
