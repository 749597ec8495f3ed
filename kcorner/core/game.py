"""The `Game` protocol, which is all that shared code knows of a game's rules.

A game is a package of pure functions over five frozen types of its own:

    Rules   a preset with its house rules, fixed for the session
    Deal    where every card lay when a hand began
    State   a position, with every hidden card
    View    what one seat may know of a State; screens and bots get only this
    Move    one step from a State to the next

A *session* is a series of *hands*. One hand is played like this:

    deal = game.shuffle(rules, standing, rng)
    state = game.start(rules, standing, deal)
    while (seat := game.to_act(state)) is not None:
        if seat == CHANCE:
            move = game.chance(state, rng)
        else:
            move = choose(game.view(state, seat))
        state = game.apply(state, move)
    standing = standing.after(deal.dealer, game.result(state))

Only `shuffle` and `chance` are random, and what they return is recorded. So a deal and its moves
always replay to the same state.

Seats count from 0 in code, and from 1 in files and messages.
"""

from collections.abc import Container, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypeVar

from kcorner.core.cards import Card
from kcorner.core.options import Option, Preset, Value

CHANCE = -1
"""The seat of a move that nobody chooses, such as a reshuffle."""

DealTable = dict[str, int | str | list[str]]
"""A deal as the TOML table of a game file. The key `deal` has the cards of each seat."""


class Move(Protocol):
    """One step of play, as a frozen, hashable value. `str(move)` is its notation in a file."""

    @property
    def seat(self) -> int:
        """The seat that makes the move, or CHANCE."""


class View(Protocol):
    """What one seat knows of a hand."""

    @property
    def seat(self) -> int | None:
        """The seat whose view this is, or None for an onlooker's view or an open view."""

    @property
    def hands(self) -> Sequence[Sequence[Card] | None]:
        """Each seat's cards, or None where they are face down."""

    @property
    def counts(self) -> Sequence[int]:
        """How many cards each seat holds."""


class Rules(Protocol):
    """A preset with its house rules, as one frozen value."""

    @property
    def preset(self) -> str: ...


class Deal(Protocol):
    """Where every card lay when a hand began."""

    @property
    def dealer(self) -> int: ...

    @property
    def hands(self) -> Sequence[Sequence[Card]]: ...

    @property
    def cuts(self) -> Sequence[tuple[int, Card]]:
        """The (seat, card) of each cut for the first deal, in the order cut."""


# The defaults let a bare `Game` or `Record` stand for either game, as when a file names the game.
StateT = TypeVar("StateT", default=Any)
ViewT = TypeVar("ViewT", bound=View, default=Any)
MoveT = TypeVar("MoveT", bound=Move, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
DealT = TypeVar("DealT", bound=Deal, default=Any)


class Result(NamedTuple):
    """How a hand ended: what each seat adds to its total, and who went out, if anyone did."""

    scores: tuple[int, ...]
    winner: int | None


class Standing(NamedTuple):
    """The score of a session between two hands."""

    totals: tuple[int, ...]  # Each seat's total score.
    wins: tuple[int, ...]  # How many hands each seat has gone out in.
    played: int = 0  # How many hands are finished.
    last_dealer: int | None = None

    @classmethod
    def fresh(cls, seats: int) -> "Standing":
        """Return the standing before the first hand."""
        return cls(totals=(0,) * seats, wins=(0,) * seats)

    def after(self, dealer: int, result: Result) -> "Standing":
        """Return the standing with one more finished hand counted."""
        totals = [total + score for total, score in zip(self.totals, result.scores, strict=True)]
        wins = list(self.wins)
        if result.winner is not None:
            wins[result.winner] += 1
        return Standing(tuple(totals), tuple(wins), self.played + 1, dealer)


class Line(NamedTuple):
    """One sentence of a hand's log.

    The last three fields let a short log join lines together. A turn's lines become one sentence
    from their `subject` and each `clause`: "Ann draws a card and discards 4♠." So a clause begins
    with its verb, which is one word, or two if the second is "off". Turns in a row that have the
    same `plural_clause` become one too: "Ann and Bob pass."
    """

    seat: int | None  # The seat that the line is about, if any.
    text: str
    subject: str = ""  # That seat's name, if the line is part of its turn.
    clause: str = ""  # The action without the name, such as "discards 4♠".
    plural_clause: str = ""  # The same in the plural, such as "pass", if lines can be joined.

    @classmethod
    def action(cls, seat: int, name: str, text: str, plural_clause: str = "") -> "Line":
        """Return the line for something that a seat did. `text` must start with `name`."""
        clause = text.removeprefix(name).strip(" .!:")
        return cls(seat, text, name, clause, plural_clause)


class Game(Protocol[StateT, ViewT, MoveT, RulesT, DealT]):
    """The rules of one game. The packages `games.kings` and `games.liverpool` each implement this.

    Shared code never tests which game it has: whatever differs between games is asked here.

    Shared code writes `Game[StateT, ViewT, MoveT]`. It only hands rules and deals back to the game
    that made them, so RulesT and DealT are named only in `games.catalog`, where mypy checks each
    package against this protocol.
    """

    # Facts about the game

    @property
    def KEY(self) -> str:
        """The game's name in files and on the command line, such as "kings"."""

    @property
    def TITLE(self) -> str:
        """The game's name as people read it."""

    @property
    def HAND(self) -> str:
        """The game's word for one hand: "hand" or "deal"."""

    @property
    def SESSION(self) -> str:
        """The game's word for a whole series of hands: "session" or "game"."""

    @property
    def BOT_LEVELS(self) -> tuple[str, ...]:
        """The levels at which a seat can be played by a bot."""

    @property
    def BOT_STYLES(self) -> Mapping[str, str]:
        """A sentence on how each level of bot plays."""

    @property
    def BOT_LINES(self) -> Mapping[str, str]:
        """A sentence for each name that `record.bot` gives, which is true of that bot's level."""

    @property
    def HAS_OFFERS(self) -> bool:
        """Whether seats are ever asked something out of turn. See `offer`."""

    @property
    def HAS_PASSES(self) -> bool:
        """Whether a whole turn can be passed."""

    @property
    def HIGH_CUT_DEALS(self) -> bool:
        """Whether the first deal goes to the highest card cut, and not to the lowest."""

    # Presets and house rules

    @property
    def PRESETS(self) -> Mapping[str, Preset]:
        """The named ways to play. The default comes first."""

    @property
    def OPTIONS(self) -> Mapping[str, Option]:
        """Every house rule, by its key in files and in `--rule KEY=VALUE`."""

    def make_rules(self, chosen: Mapping[str, Value]) -> RulesT:
        """Build the game's Rules from what `options.choose_rules` returned."""

    def check_rules(self, rules: RulesT, seats: int) -> None:
        """Raise Illegal, with the cause and a remedy, if that many can't play by these rules."""

    def advise_on_rules(self, rules: RulesT, seats: int) -> str:
        """Return a tip for setting up, if that many would play better by another rule, or ""."""

    # Playing a hand

    def shuffle(self, rules: RulesT, standing: Standing, rng: Random) -> DealT:
        """Choose the dealer and shuffle, and return the session's next deal."""

    def start(self, rules: RulesT, standing: Standing, deal: DealT) -> StateT:
        """Return the first state of a hand. Raises Illegal for an impossible deal."""

    def to_act(self, state: StateT) -> int | None:
        """Return the seat that moves next, or CHANCE, or None once the hand is over."""

    def chance(self, state: StateT, rng: Random) -> MoveT:
        """Return a random move for when CHANCE is to act."""

    def legal_moves(self, state: StateT) -> Sequence[MoveT]:
        """Return legal moves for whoever is to act.

        Where a kind of move has very many forms, such as going down in Liverpool, only a few are
        listed. `apply` accepts them all.
        """

    def apply(self, state: StateT, move: MoveT) -> StateT:
        """Return the state after the move. Raises Illegal with a reason fit to show."""

    # Questions about a move, each given the state before it

    def ends_plan(self, state: StateT, move: MoveT) -> bool:
        """Return whether the move shows its maker a new card, or hands play to someone else.

        Nobody can plan past such a move, so it is the last of a bot's plan or of a hint.
        """

    def opens_turn(self, state: StateT, move: MoveT) -> bool:
        """Return whether the move is the first of a turn. An answer given out of turn is not."""

    def is_pass(self, state: StateT, move: MoveT) -> bool:
        """Return whether the move gives up a turn in which nothing was played."""

    def beats_before(self, state: StateT, move: MoveT, people: Container[int]) -> int:
        """Return how many beats to pause before showing a bot's move, so that people can follow.

        The pace setting says how long a beat is. 0 shows the move together with the one before.
        `people` has the seats that are not bots.
        """

    # Undo, and answers out of turn

    def can_take_back(self, state: StateT) -> bool:
        """Return whether the seat to act may undo the move that led to this state."""

    def pending_offers(self, state: StateT) -> Mapping[int, tuple[StateT, MoveT]]:
        """Return the seats that are waiting to answer one question, such as whether to buy.

        The rules ask them in order, but a hosted table asks them all at once. So each seat maps
        to (the state as if it were asked first, the move by which it declines).
        """

    def coming_offers(self, state: StateT) -> Mapping[int, tuple[StateT, MoveT]]:
        """Return what `pending_offers` will, if everybody who has a better claim declines first.

        A hosted table takes the answers early, while the seat in turn is still thinking.
        """

    # What a seat may know

    def view(self, state: StateT, seat: int | None, past: tuple[ViewT, ...] = ()) -> ViewT:
        """Return what a seat knows, or what an onlooker knows if `seat` is None.

        `past` has the open views of earlier hands, from which bots learn how the others play.
        """

    def open_view(self, state: StateT) -> ViewT:
        """Return a view with every hand face up. Use it only on the states of a finished hand."""

    # Scoring a hand, and ending a session

    def result(self, state: StateT) -> Result | None:
        """Return the hand's scores and winner, or None while it is being played."""

    def card_cost(self, rules: RulesT, card: Card) -> int:
        """Return what a card costs if it is left in a hand."""

    def kinds_of_card(self, rules: RulesT) -> Sequence[Card]:
        """Return one of each card that a hand can hold, as it plays, for a table of costs."""

    def lowest_wins(self, rules: RulesT) -> bool:
        """Return whether a low total is better than a high one."""

    def session_length(self, rules: RulesT) -> int | None:
        """Return the number of hands in a session, or None if it is played to a target."""

    def hands_skipped(self, rules: RulesT) -> int:
        """Return how many of the game's list of hands a session leaves out at the start.

        A Liverpool game that begins at the third contract skips 2.
        """

    def dealt_in(self, rules: RulesT, standing: Standing) -> tuple[int, ...]:
        """Return the seats that get cards in the next hand."""

    def winners(self, rules: RulesT, standing: Standing) -> tuple[int, ...]:
        """Return the seats that won the session, or an empty tuple until it is over."""

    def single_hand_session(
        self, chosen: Mapping[str, Value], standing: Standing
    ) -> tuple[dict[str, Value], Standing]:
        """Return (chosen rules, opening standing) for exporting one hand as a session by itself.

        `standing` is the one before that hand. Only what the hand needs to replay is kept of it.
        """

    # Wording

    def explain_rules(self, rules: RulesT) -> list[str]:
        """Return the rules in force, as short paragraphs."""

    def narrate(self, view: ViewT, names: Sequence[str]) -> list[Line]:
        """Return the log of the hand so far, oldest line first. `names` has each seat's name."""

    def describe_move(self, move: MoveT) -> str:
        """Word a move as advice, such as "play Q♥ to NW"."""

    def explain_score(self, view: ViewT, seat: int) -> str:
        """Explain a seat's score, such as "pays 10 for 1 king", from a hand's last open view."""

    def explain_bonus(self, view: ViewT, seat: int) -> str:
        """Word any bonus in a seat's score, such as "50 off for the exact cut", or return ""."""

    def score_noun(self, rules: RulesT) -> str:
        """Return the unit of the totals, such as "chip"."""

    def hand_goals(self, rules: RulesT) -> Sequence[tuple[str, str]]:
        """Return what each hand of a session asks for, as (in words, in brief).

        An example is ("2 books", "2B"). The list is empty if all hands are alike.
        """

    # Notation in game files

    @property
    def DEAL_KEYS(self) -> tuple[str, ...]:
        """The keys of a hand's TOML table that `read_deal` reads."""

    def read_deal(self, table: Mapping[str, object]) -> DealT:
        """Parse a deal from a hand's TOML table. Raises Unreadable. `start` checks the cards."""

    def write_deal(self, deal: DealT) -> DealTable:
        """Return the TOML table that `read_deal` would parse as this deal."""

    def read_move(self, text: str, rules: RulesT) -> MoveT:
        """Parse a move such as "p1 play QH NW". Raises Unreadable. `apply` checks legality.

        The rules can change what a word means, as when they make a card wild.
        """
