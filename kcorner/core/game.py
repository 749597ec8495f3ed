"""The Protocol that each game's package meets. Seats count from 0, except in files."""

from collections.abc import Container, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypeVar

from kcorner.core.cards import Card
from kcorner.core.options import Option, Preset, Value, Vocabulary

CHANCE = -1
"""The seat of a move that nobody chooses, such as a reshuffle."""

DealTable = dict[str, int | str | list[str]]
"""A deal as a game file holds it. `deal` has the cards of each seat."""


class Move(Protocol):
    """A frozen, hashable value. `str(move)` is its file notation."""

    @property
    def seat(self) -> int: ...


class View(Protocol):
    """What one seat knows of a hand."""

    @property
    def seat(self) -> int | None:
        """None for an onlooker or an open view."""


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
        """Each card cut for the first deal, with its seat, in the order cut."""


# Left out, these mean "of whichever game a file named": a bare `Record` is of either game.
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
    """The session between two hands."""

    totals: tuple[int, ...]
    wins: tuple[int, ...]
    played: int = 0
    last_dealer: int | None = None

    @classmethod
    def fresh(cls, seats: int) -> "Standing":
        return cls((0,) * seats, (0,) * seats)

    def after(self, dealer: int, result: Result) -> "Standing":
        return Standing(
            tuple(total + score for total, score in zip(self.totals, result.scores, strict=True)),
            tuple(wins + (seat == result.winner) for seat, wins in enumerate(self.wins)),
            self.played + 1,
            dealer,
        )


class Line(NamedTuple):
    """One sentence of a log, and the seat that it is about."""

    seat: int | None
    text: str
    subject: str = ""  # The seat's name, if the line is a part of its turn.
    clause: str = ""  # What it adds to that turn, told as one sentence.
    chorus: str = ""  # The same deed as several would do it, such as "pass".

    @classmethod
    def deed(cls, seat: int, name: str, text: str, chorus: str = "") -> "Line":
        """For a `text` that starts with the name."""
        return cls(seat, text, name, text.removeprefix(name).strip(" .!:"), chorus)


class Game(Protocol[StateT, ViewT, MoveT, RulesT, DealT]):
    """Pure rules, over the game's own frozen types.

    Shared code writes `Game[StateT, ViewT, MoveT]`. It only hands rules and deals back to the game
    that made them, so those two are named only where a package is checked against this Protocol.
    """

    @property
    def KEY(self) -> str: ...
    @property
    def TITLE(self) -> str: ...
    @property
    def HAND(self) -> str:
        """The game's word for one hand."""

    @property
    def BOT_LEVELS(self) -> tuple[str, ...]:
        """The levels at which a seat can be played by a bot."""

    @property
    def BOT_STYLES(self) -> Mapping[str, str]:
        """For each level, a line on how it plays."""

    @property
    def HAS_OFFERS(self) -> bool:
        """Whether `offer` ever asks anybody."""

    @property
    def HAS_PASSES(self) -> bool:
        """Whether a whole turn can be passed."""

    @property
    def HIGH_CUT_DEALS(self) -> bool:
        """Whether the first deal goes to the highest card cut, and not to the lowest."""

    @property
    def DEAL_KEYS(self) -> tuple[str, ...]:
        """The keys of a hand's table that `read_deal` knows."""

    @property
    def PRESETS(self) -> Mapping[str, Preset]:
        """The default comes first."""

    @property
    def OPTIONS(self) -> Mapping[str, Option]: ...

    @property
    def FORMAT_1(self) -> Vocabulary:
        """What the first file format can say, so that older releases open all they can play."""

    def make_rules(self, chosen: Mapping[str, Value]) -> RulesT:
        """The rules value for the output of `choose_rules`."""

    def check_rules(self, rules: RulesT, seats: int) -> None:
        """Raises Illegal if that many can't play by them, with the cause and what would mend it."""

    def explain_rules(self, rules: RulesT) -> list[str]:
        """The rules in force, as short paragraphs."""

    def shuffle(self, rules: RulesT, standing: Standing, rng: Random) -> DealT:
        """The next deal."""

    def start(self, rules: RulesT, standing: Standing, deal: DealT) -> StateT:
        """The first state of a hand. Raises Illegal for a deal that can't be."""

    def to_act(self, state: StateT) -> int | None:
        """A seat, CHANCE, or None once the hand is over."""

    def chance(self, state: StateT, rng: Random) -> MoveT:
        """The move to make when CHANCE is to act."""

    def legal_moves(self, state: StateT) -> Sequence[MoveT]: ...

    def apply(self, state: StateT, move: MoveT) -> StateT:
        """The next state. Raises Illegal."""

    def closes(self, state: StateT, move: MoveT) -> bool:
        """Whether the move shows its maker a new card or hands the play on, so ending a plan."""

    def opens_turn(self, state: StateT, move: MoveT) -> bool:
        """Whether the move is the first of a turn. An answer given out of turn is not."""

    def is_pass(self, state: StateT, move: MoveT) -> bool:
        """Whether the move gives up a turn in which nothing was played."""

    def offer(self, state: StateT) -> Mapping[int, tuple[StateT, MoveT]]:
        """The seats that are being asked one thing, such as whether to buy, if any are.

        For each: the position as if it were asked first, and the move that declines.
        """

    def beats_before(self, state: StateT, move: MoveT, people: Container[int]) -> int:
        """How long a table should stand before this move of a bot's. 0 shows it with the last."""

    def can_take_back(self, state: StateT) -> bool:
        """Whether the seat to act may undo the move that led here."""

    def view(self, state: StateT, seat: int | None, past: tuple[ViewT, ...] = ()) -> ViewT:
        """What a seat knows, or an onlooker for None. `past` holds open views of earlier hands."""

    def open_view(self, state: StateT) -> ViewT:
        """Every hand face up. Only for the positions of a finished hand."""

    def result(self, state: StateT) -> Result | None: ...

    def lowest_wins(self, rules: RulesT) -> bool: ...

    def length(self, rules: RulesT) -> int | None:
        """The number of hands in a session, where that is fixed."""

    def skipped(self, rules: RulesT) -> int:
        """How many hands of its programme a session leaves out at the start."""

    def dealt_in(self, rules: RulesT, standing: Standing) -> tuple[int, ...]:
        """The seats that get cards in the next hand."""

    def winners(self, rules: RulesT, standing: Standing) -> tuple[int, ...]:
        """Empty until the session is over."""

    def stand_alone(
        self, chosen: Mapping[str, Value], standing: Standing
    ) -> tuple[dict[str, Value], Standing]:
        """The rules and the least standing under which one hand makes a file of its own."""

    def narrate(self, view: ViewT, names: Sequence[str]) -> list[Line]:
        """The hand so far, in words."""

    def account(self, view: ViewT, seat: int) -> str:
        """How a seat's score came about, from the open view of a hand's end."""

    def score_noun(self, rules: RulesT) -> str:
        """What totals count, such as "chip"."""

    def bonus(self, view: ViewT, seat: int) -> str:
        """Any bonus within that score, such as "50 off for the exact cut"."""

    def programme(self, rules: RulesT) -> Sequence[tuple[str, str]]:
        """What each hand of a session asks for, in words and in brief. Empty if all are alike."""

    def phrase(self, move: MoveT) -> str:
        """A move as advice, such as "play Q♥ to NW"."""

    def read_deal(self, table: Mapping[str, object]) -> DealT:
        """Raises Unreadable."""

    def write_deal(self, deal: DealT) -> DealTable: ...

    def read_move(self, text: str) -> MoveT:
        """Raises Unreadable."""
