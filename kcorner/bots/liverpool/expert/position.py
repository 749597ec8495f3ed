"""What a seat knows, in the compact form that `expert` thinks in."""

from typing import NamedTuple

from kcorner.bots.liverpool.expert.faces import HIGH_ACE, WILD, face_at, has_face

# The wild limits: how many of a meld's cards may be jokers.
WILD_ANY, WILD_HALF, WILD_ONE = range(3)
UNLIMITED_BUYS = 99


class Terms(NamedTuple):
    """The contract and the house rules of one deal."""

    meld_sizes: tuple[int, int, int, int]  # The runs, then the books, then zeros.
    runs: int
    books: int
    size: int  # The cards in all of the contract's melds.
    dealt: int
    whole: bool  # Going down takes the whole hand.
    wild_limit: int
    long_melds: bool
    lay_at_once: bool
    must_discard: bool
    calls: bool
    swaps: bool
    buy_size: int  # The cards that a buy adds to a hand.
    most_buys: int


class Run(NamedTuple):
    """A run on the table, from the place `low` to the place `high`."""

    suit: int
    low: int
    high: int


class Player:
    """What everybody has seen one seat do in this deal."""

    card_count: int
    down: bool
    buying_habit: float  # 1 if it bought in earlier deals, -1 if it never has, 0 in the first.
    buys: int
    turns: int
    turns_before_down: int
    turns_since_pickup: int

    # The rest are masks.
    known: int  # Picked up from the discards, and still held.
    last_pickup: int
    declined: int  # Left on the discards in its own turn.
    passed: int  # Not bought when it was for sale.
    discarded: int
    last_discard: int
    left_lately: int  # Declined or passed since its last discard but one.
    left_since_discard: int  # Declined or passed since its last discard.
    newly_fitting: int  # May have come to fit a meld since its last discard.

    def __init__(self) -> None:
        self.card_count = 0
        self.down = False
        self.buying_habit = 0.0
        self.buys = 0
        self.turns = 0
        self.turns_before_down = 0
        self.turns_since_pickup = 0
        self.known = 0
        self.last_pickup = 0
        self.declined = 0
        self.passed = 0
        self.discarded = 0
        self.last_discard = 0
        self.left_lately = 0
        self.left_since_discard = 0
        self.newly_fitting = 0

    def note_pickup(self, face: int) -> None:
        """Record that the seat took or bought the top discard."""
        self.last_pickup = 1 << face
        self.known |= self.last_pickup
        self.turns_since_pickup = 0

    def note_refusal(self, face: int, in_turn: bool) -> None:
        """Record that the seat left the top discard, in its own turn or as a buyer."""
        card = 1 << face
        self.left_lately |= card
        self.left_since_discard |= card
        if in_turn:
            self.declined |= card
        else:
            self.passed |= card

    def note_going_down(self) -> None:
        self.down = True
        self.turns_before_down = self.turns

    def note_played(self, face: int) -> None:
        """Record that a card left the seat's hand, so that it is no longer known to be there."""
        self.known &= ~(1 << face)

    def note_discard(self, face: int) -> None:
        """Record a discard, which ends the seat's turn."""
        self.note_played(face)
        self.last_discard = 1 << face
        self.discarded |= self.last_discard
        self.left_lately = self.left_since_discard
        self.left_since_discard = 0
        self.newly_fitting = 0
        self.turns += 1
        self.turns_since_pickup += 1


class Position(NamedTuple):
    """Everything that one seat knows about the deal."""

    terms: Terms
    costs: list[float]  # For each face, the points that it costs if it is left in a hand.
    hand: list[int]
    unseen: list[int]  # For each face, the copies that could be in the stock or hidden in a hand.
    players: list[Player]  # The seat itself, and then its rivals in turn order.
    seats_to_wait: int  # 0 in the seat's own turn.
    runs: list[Run]
    book_or_swap_faces: int  # The mask of faces that go on a book, or in place of a joker.
    cards_to_come: int  # In the stock, counting the times that it may be remade.


def fitting_faces(runs: list[Run], book_or_swap_faces: int) -> int:
    """Return the mask of the natural faces that could be laid off as the table stands."""
    faces = book_or_swap_faces
    for suit, low, high in runs:
        if low > 1:
            faces |= 1 << face_at(suit, low - 1)
        if high < HIGH_ACE:
            faces |= 1 << face_at(suit, high + 1)
    return faces


def most_jokers(terms: Terms, size: int) -> int:
    """Return how many jokers a meld of that size may hold."""
    if terms.wild_limit == WILD_ANY:
        return size - 1
    if terms.wild_limit == WILD_HALF:
        return size // 2
    return 1


def cards_over_usual(terms: Terms) -> int:
    """Return how much bigger the contract is than if its books had 3 cards and its runs 4."""
    return terms.size - 3 * terms.books - 4 * terms.runs


def has_dear_low_cards(position: Position) -> bool:
    """Return whether low cards cost more than their pips, as they do when each costs 5."""
    two = position.costs[face_at(0, 2)]
    three = position.costs[face_at(0, 3)]
    return min(two, three) > 4  # One of the two ranks may be dear only because it is wild.


def may_buy(terms: Terms, player: Player) -> bool:
    return not player.down and player.buys < terms.most_buys


def buys_needed(terms: Terms, size: int) -> int:
    """Return the buys that make a hand big enough to go down. It has `size` cards after a draw."""
    cards_needed = terms.size + 1 if terms.must_discard else terms.size
    return max(0, (cards_needed - size + terms.buy_size - 1) // terms.buy_size)


def hidden_cards(player: Player) -> int:
    """Return how many of the player's cards nobody else has seen."""
    return max(0, player.card_count - player.known.bit_count())


def nearly_out(player: Player) -> float:
    """Return 1 for a player who is down with one card, less with more, and 0 if it isn't down."""
    return 1 / max(1, player.card_count) if player.down else 0.0


def shows_a_joker(player: Player) -> bool:
    """Return whether the player is known to hold a joker."""
    return has_face(player.known, WILD)
