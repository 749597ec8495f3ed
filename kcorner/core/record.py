"""A session's hands and moves. Everything else is derived by replaying them through the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Self

from kcorner.core.bot_names import bot_name
from kcorner.core.errors import Illegal
from kcorner.core.game import Deal, Game, MoveT, Result, Rules, Standing, StateT, ViewT
from kcorner.core.options import Value, choose_rules
from kcorner.core.positions import Positions
from kcorner.core.text import NAME_LIMIT, printable, shorten

HUMAN = "human"
REMEMBERED_HANDS = 20
"""How many earlier hands a view carries, which keeps a look cheap late in a long session."""

Extras = Mapping[str, Any]
"""Keys of a file that kcorner doesn't know, kept so that they can be written back."""


def levels_for(game: Game) -> tuple[str, ...]:
    return game.BOT_LEVELS


class Player(NamedTuple):
    name: str
    level: str
    extras: Extras = MappingProxyType({})
    presence: str = ""  # Such as "away", at a table with guests. It is never saved.

    @property
    def human(self) -> bool:
        return self.level == HUMAN


def bot(level: str, seat: int) -> Player:
    return Player(bot_name(level, seat), level)


def default_players(seats: int, level: str = "normal") -> tuple[Player, ...]:
    return (Player("You", HUMAN), *(bot(level, seat) for seat in range(1, seats)))


def shown_name(name: str, seat: int) -> str:
    """A name made safe and short for a screen or a listing. The file keeps it as it was given."""
    return shorten(" ".join(printable(name[:500]).split()), NAME_LIMIT) or f"Seat {seat + 1}"


@dataclass(frozen=True, eq=False)
class Hand(Generic[StateT, ViewT, MoveT]):
    """One deal and its moves so far. `standing` is the session before it."""

    game: Game[StateT, ViewT, MoveT]
    rules: Rules
    standing: Standing
    deal: Deal
    moves: tuple[MoveT, ...]
    state: StateT
    extras: Extras = field(default_factory=dict)

    @property
    def number(self) -> int:
        return self.standing.played + 1

    @cached_property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    @cached_property
    def open_view(self) -> ViewT:
        """The end of the hand with every card face up. An unfinished hand is never revealed."""
        if self.result is None:
            raise Illegal(f"{self.game.HAND} {self.number} is not finished")
        return self.game.open_view(self.state)

    def positions(self) -> Sequence[StateT]:
        """The state before each move, and then the last."""
        first = self.game.start(self.rules, self.standing, self.deal)
        return Positions(first, self.moves, self.game.apply)

    def rewound(self, moves: int) -> Self:
        kept = self.moves[:moves]
        first = self.game.start(self.rules, self.standing, self.deal)
        return replace(self, moves=kept, state=reduce(self.game.apply, kept, first))


@dataclass(frozen=True, eq=False)
class Record(Generic[StateT, ViewT, MoveT]):
    """An immutable session. A hand that hasn't changed stays the same object, to key caches by."""

    game: Game[StateT, ViewT, MoveT]
    chosen: Mapping[str, Value]  # The [rules] table, with every option written out.
    rules: Rules
    players: tuple[Player, ...]
    opening: Standing  # Not fresh only for a hand that was exported from a longer session.
    hands: tuple[Hand[StateT, ViewT, MoveT], ...] = ()
    started: str = ""  # ISO 8601, where known.
    practice: bool = False
    extras: Extras = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # Sentences on what its file held that wasn't read, or is odd.

    @classmethod
    def new(
        cls,
        game: Game[StateT, ViewT, MoveT],
        given: Mapping[str, object],
        players: Iterable[Player],
    ) -> Record[StateT, ViewT, MoveT]:
        """A session with no hands yet. Raises GameError for rules that can't be played."""
        seated = tuple(players)
        chosen = choose_rules(game.PRESETS, game.OPTIONS, given, len(seated))
        rules = game.make_rules(chosen)
        game.check_rules(rules, len(seated))
        return cls(game, chosen, rules, seated, Standing.fresh(len(seated)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(shown_name(player.name, seat) for seat, player in enumerate(self.players))

    @property
    def has_extras(self) -> bool:
        """Whether its file held keys that kcorner doesn't know, at any level."""
        in_tables = any(player.extras for player in self.players) or any(
            hand.extras for hand in self.hands
        )
        return in_tables or bool(self.extras)

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.human)

    @property
    def live(self) -> Hand[StateT, ViewT, MoveT] | None:
        """The hand being played, if the last one isn't finished."""
        return self.hands[-1] if self.hands and self.hands[-1].result is None else None

    @property
    def finished_hands(self) -> tuple[Hand[StateT, ViewT, MoveT], ...]:
        return self.hands[:-1] if self.live else self.hands

    @property
    def to_act(self) -> int | None:
        return self.game.to_act(self.hands[-1].state) if self.hands else None

    @cached_property
    def standing(self) -> Standing:
        """Totals over the finished hands."""
        if not self.hands:
            return self.opening
        last = self.hands[-1]
        return last.standing.after(last.deal.dealer, last.result) if last.result else last.standing

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.rules, self.standing)

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    def listed(self, number: int) -> int:
        """The number by which a hand of this session is shown: its place in the game's list."""
        return number + self.game.skipped(self.rules)

    def past(self, index: int) -> tuple[ViewT, ...]:
        """Open views of the hands just before the one at `index`."""
        return tuple(h.open_view for h in self.hands[max(0, index - REMEMBERED_HANDS) : index])

    def view(self, seat: int | None) -> ViewT:
        """What a seat knows of the last hand."""
        return self.game.view(self.hands[-1].state, seat, self.past(len(self.hands) - 1))

    def deal(self, deal: Deal, extras: Extras | None = None) -> Self:
        word = self.game.HAND
        if self.live:
            raise Illegal(f"{word} {self.live.number} is not finished, so no other can be dealt")
        if self.finished:
            raise Illegal(f"the session ended with {word} {self.standing.played}")
        state = self.game.start(self.rules, self.standing, deal)
        hand = Hand(self.game, self.rules, self.standing, deal, (), state, extras or {})
        return replace(self, hands=(*self.hands, hand))

    def play(self, *moves: MoveT) -> Self:
        """Each call copies the hand's list of moves, so give a long run of them in one."""
        hand = self.hands[-1]
        state = reduce(self.game.apply, moves, hand.state)
        return self.with_last(replace(hand, moves=hand.moves + moves, state=state))

    def with_last(self, hand: Hand[StateT, ViewT, MoveT]) -> Self:
        return replace(self, hands=(*self.hands[:-1], hand))

    def rewound(self, index: int, moves: int) -> Self:
        """The session as it stood in the hand at `index`, after that many of its moves."""
        return replace(self, hands=(*self.hands[:index], self.hands[index].rewound(moves)))
