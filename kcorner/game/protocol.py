"""The Protocol that each game's package meets. Seats count from 0, except in files."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from kcorner.game.options import Option, Preset, Value

CHANCE = -1
"""The seat of a move that nobody chooses, such as a reshuffle."""


class Move(Protocol):
    """A frozen, hashable value. `str(move)` is its file notation."""

    @property
    def seat(self) -> int: ...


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


class Game(Protocol):
    """Pure rules. The values typed `Any` are the game's own frozen types, opaque to other layers.

    A deal has a `dealer`. A view has `seat` (None for an onlooker or an open view).
    """

    @property
    def KEY(self) -> str: ...
    @property
    def TITLE(self) -> str: ...
    @property
    def HAND(self) -> str:
        """The game's word for one hand."""

    @property
    def DEAL_KEYS(self) -> tuple[str, ...]:
        """The keys of a hand's table that `read_deal` knows."""

    @property
    def PRESETS(self) -> Mapping[str, Preset]:
        """The default comes first."""

    @property
    def OPTIONS(self) -> Mapping[str, Option]: ...

    def make_rules(self, chosen: Mapping[str, Value]) -> Any:
        """The rules value for the output of `choose_rules`."""

    def explain_rules(self, rules: Any) -> list[str]:
        """The rules in force, as short paragraphs."""

    def shuffle(self, rules: Any, standing: Standing, rng: Random) -> Any:
        """The next deal."""

    def start(self, rules: Any, standing: Standing, deal: Any) -> Any:
        """The first state of a hand. Raises Illegal for a deal that can't be."""

    def to_act(self, state: Any) -> int | None:
        """A seat, CHANCE, or None once the hand is over."""

    def chance(self, state: Any, rng: Random) -> Move:
        """The move to make when CHANCE is to act."""

    def legal_moves(self, state: Any) -> Sequence[Move]: ...

    def apply(self, state: Any, move: Any) -> Any:
        """The next state. Raises Illegal."""

    def closes(self, state: Any, move: Any) -> bool:
        """Whether the move shows its maker a new card or hands the play on, so ending a plan."""

    def can_take_back(self, state: Any) -> bool:
        """Whether the seat to act may undo the move that led here."""

    def view(self, state: Any, seat: int | None, past: tuple[Any, ...] = ()) -> Any:
        """What a seat knows, or an onlooker for None. `past` holds open views of earlier hands."""

    def open_view(self, state: Any) -> Any:
        """Every hand face up. Only for the positions of a finished hand."""

    def result(self, state: Any) -> Result | None: ...

    def lowest_wins(self, rules: Any) -> bool: ...

    def length(self, rules: Any) -> int | None:
        """The number of hands in a session, where that is fixed."""

    def dealt_in(self, rules: Any, standing: Standing) -> tuple[int, ...]:
        """The seats that get cards in the next hand."""

    def winners(self, rules: Any, standing: Standing) -> tuple[int, ...]:
        """Empty until the session is over."""

    def stand_alone(
        self, chosen: Mapping[str, Value], standing: Standing
    ) -> tuple[dict[str, Value], Standing]:
        """The rules and the least standing under which one hand makes a file of its own."""

    def narrate(self, view: Any, names: Sequence[str]) -> list[Line]:
        """The hand so far, in words."""

    def account(self, view: Any, seat: int) -> str:
        """How a seat's score came about, from the open view of a hand's end."""

    def score_noun(self, rules: Any) -> str:
        """What totals count, such as "chip"."""

    def bonus(self, view: Any, seat: int) -> str:
        """Any bonus within that score, such as "50 off for the exact cut"."""

    def programme(self, rules: Any) -> Sequence[tuple[str, str]]:
        """What each hand of a session asks for, in words and in brief. Empty if all are alike."""

    def phrase(self, move: Any) -> str:
        """A move as advice, such as "play Q♥ to NW"."""

    def read_deal(self, table: Mapping[str, object]) -> Any:
        """Raises Unreadable."""

    def write_deal(self, deal: Any) -> dict[str, Any]: ...

    def read_move(self, text: str) -> Move:
        """Raises Unreadable."""
