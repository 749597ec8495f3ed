"""The record of a session: its rules, its players, and each hand's deal and moves.

The record is the truth. Positions, scores and the log are never saved. They are derived by
replaying the moves through the game's rules, and so are resume, undo, review and statistics.

A record is immutable, and each step returns a new one:

    record = Record.new(kings, {"preset": "paper"}, default_players(4))
    record = record.deal(kings.shuffle(record.rules, record.standing, rng))
    record = record.play(kings.legal_moves(record.current_hand.state)[0])

Both `deal` and `play` go through the rules and raise Illegal, so a record holds only legal play.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate, islice
from types import MappingProxyType
from typing import Generic, NamedTuple, Self, overload

from kcorner.core.errors import Illegal
from kcorner.core.game import Deal, Game, MoveT, Result, Rules, Standing, StateT, ViewT
from kcorner.core.options import Value, choose_rules
from kcorner.core.text import NAME_LIMIT, printable, shorten

HUMAN = "human"
"""The `level` of a player who is not a bot."""

REMEMBERED_HANDS = 20
"""How many earlier hands a view carries. The limit keeps views cheap late in a long session."""

CHECKPOINT_INTERVAL = 32
"""How many moves lie between the states that `Positions` keeps."""

RULES_NAME = "rules_name"
"""The key in a club's game for the name that its rules were saved under."""

Extras = Mapping[str, object]
"""Keys of a file that a record has no field for. They are written back as they were read.

Some are a person's own. Others are kcorner's, which `storage.saves.provenance` lists.
"""

# Each level has its own names, so a bot of a given name always plays the same way. No name is
# wider than five letters, which is all the room that a crowded table has.
_BOT_NAMES = {
    "easy": ("Snail", "Duck", "Lamb", "Newt", "Toad", "Moth", "Panda", "Koala"),
    "normal": ("Ibis", "Otter", "Finch", "Hare", "Gecko", "Seal", "Vole", "Llama"),
    "hard": ("Pike", "Fox", "Lynx", "Stoat", "Crow", "Hawk", "Mink", "Wolf"),
    "expert": ("Viper", "Owl", "Raven", "Tiger", "Eagle", "Shark", "Cobra", "Puma"),
    "greedy": ("Tapir", "Gull", "Boar", "Shrew", "Carp", "Hyena", "Dingo", "Perch"),
    "hoarder": ("Stag", "Mole", "Ant", "Pika", "Crab", "Bee", "Rook", "Wasp"),
}


class Player(NamedTuple):
    """The person or bot in one seat."""

    name: str
    level: str  # HUMAN, or one of the game's BOT_LEVELS.
    extras: Extras = MappingProxyType({})
    presence: str = ""  # A guest's status at a hosted table, such as "away". It is never saved.

    @property
    def human(self) -> bool:
        return self.level == HUMAN


def bot(level: str, seat: int) -> Player:
    """Return a bot of that level, with the name that such a bot has in that seat."""
    names = _BOT_NAMES[level]
    return Player(names[seat % len(names)], level)


def default_players(seats: int, level: str = "normal") -> tuple[Player, ...]:
    """Return "You" in the first seat, and a bot of that level in each of the others."""
    bots = [bot(level, seat) for seat in range(1, seats)]
    return (Player("You", HUMAN), *bots)


def shown_name(name: str, seat: int) -> str:
    """Return a name made safe and short for a screen. The file keeps it as it was given."""
    safe = printable(name[:500])
    single_spaced = " ".join(safe.split())
    return shorten(single_spaced, NAME_LIMIT) or f"Seat {seat + 1}"


class Positions(Sequence[StateT], Generic[StateT, MoveT]):
    """Every state of a hand: the one before each move, and then the last. A slice is a list.

    To save memory, only a checkpoint every CHECKPOINT_INTERVAL moves is kept. The block of states
    that follows a checkpoint is replayed when it is wanted, and the latest block is cached.
    """

    def __init__(
        self, first: StateT, moves: Sequence[MoveT], apply: Callable[[StateT, MoveT], StateT]
    ) -> None:
        self._moves = moves
        self._apply = apply
        every_state = accumulate(moves, apply, initial=first)
        self._checkpoints = list(islice(every_state, 0, None, CHECKPOINT_INTERVAL))
        # The number and the states are one value, so that no thread reads a mismatched pair.
        self._cached_block: tuple[int, list[StateT]] = (-1, [])

    def __len__(self) -> int:
        return len(self._moves) + 1

    @overload
    def __getitem__(self, index: int) -> StateT: ...
    @overload
    def __getitem__(self, index: slice) -> list[StateT]: ...
    def __getitem__(self, index: int | slice) -> StateT | list[StateT]:
        # Indexing a range resolves negative indexes and slices, and raises IndexError.
        indexes = range(len(self))
        if isinstance(index, slice):
            return [self[each] for each in indexes[index]]
        number, offset = divmod(indexes[index], CHECKPOINT_INTERVAL)
        return self._block(number)[offset]

    def _block(self, number: int) -> list[StateT]:
        """Return the states from that checkpoint up to, but not including, the next."""
        cached_number, states = self._cached_block
        if cached_number != number:
            start = number * CHECKPOINT_INTERVAL
            moves = self._moves[start : start + CHECKPOINT_INTERVAL - 1]
            states = list(accumulate(moves, self._apply, initial=self._checkpoints[number]))
            self._cached_block = number, states
        return states


@dataclass(frozen=True, eq=False)
class Hand(Generic[StateT, ViewT, MoveT]):
    """One deal of a session, and the moves made in it so far."""

    game: Game[StateT, ViewT, MoveT]
    rules: Rules
    standing: Standing  # The session's score before this hand.
    deal: Deal
    moves: tuple[MoveT, ...]
    state: StateT  # The position after all of the moves.
    extras: Extras = field(default_factory=dict)
    stand_in_moves: frozenset[int] = frozenset()  # The index of each that a bot made for a person.

    def had_stand_in(self, seat: int) -> bool:
        """Return whether a bot made any move of this hand for the person in that seat."""
        return any(self.moves[index].seat == seat for index in self.stand_in_moves)

    @property
    def number(self) -> int:
        """The hand's number in the session, from 1."""
        return self.standing.played + 1

    @cached_property
    def result(self) -> Result | None:
        """The scores and the winner, or None while the hand is being played."""
        return self.game.result(self.state)

    @cached_property
    def open_view(self) -> ViewT:
        """The end of the hand with every card face up. Raises Illegal if it is not finished."""
        if self.result is None:
            raise Illegal(f"{self.game.HAND} {self.number} is not finished")
        return self.game.open_view(self.state)

    def positions(self) -> Sequence[StateT]:
        """Replay the hand, and return the state before each move, and then the last."""
        first = self.game.start(self.rules, self.standing, self.deal)
        return Positions(first, self.moves, self.game.apply)

    def rewound(self, moves: int) -> Self:
        """Return the hand as it stood after that many of its moves."""
        earlier_moves = self.moves[:moves]
        first = self.game.start(self.rules, self.standing, self.deal)
        state = reduce(self.game.apply, earlier_moves, first)
        stand_in_moves = frozenset(at for at in self.stand_in_moves if at < len(earlier_moves))
        return replace(self, moves=earlier_moves, state=state, stand_in_moves=stand_in_moves)


@dataclass(frozen=True, eq=False)
class Record(Generic[StateT, ViewT, MoveT]):
    """A whole session, which is what a game file holds. Only its last hand can be unfinished.

    A session that is given up is finished at once. It keeps its unfinished hand, unscored.

    Records and hands compare by identity. A hand that a step doesn't change stays the same object
    in the new record, so a cache can use a hand as its key.
    """

    game: Game[StateT, ViewT, MoveT]
    chosen: Mapping[str, Value]  # The file's [rules] table: the preset, and every option's value.
    rules: Rules  # The same choice, as the game's own type.
    players: tuple[Player, ...]
    # The score before the first hand. It is fresh, unless that hand came from a longer session.
    opening: Standing
    hands: tuple[Hand[StateT, ViewT, MoveT], ...] = ()
    started: str = ""  # When the session began, in ISO 8601, if that is known.
    practice: bool = False  # Whether this is a practice game, which statistics leave out.
    given_up_by: int | None = None  # The seat of the person who gave the session up, if one did.
    extras: Extras = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # Sentences on anything in the file that was unread or odd.

    @classmethod
    def new(
        cls,
        game: Game[StateT, ViewT, MoveT],
        given: Mapping[str, object],
        players: Iterable[Player],
    ) -> Record[StateT, ViewT, MoveT]:
        """Return a session with no hands yet. Raises GameError for rules that can't be played.

        `given` has the preset and the house rules as a person typed them. Any may be left out.
        """
        seated = tuple(players)
        chosen = choose_rules(game.PRESETS, game.OPTIONS, given, len(seated))
        rules = game.make_rules(chosen)
        game.check_rules(rules, len(seated))
        return cls(game, chosen, rules, seated, Standing.fresh(len(seated)))

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name, made safe to show."""
        return tuple(shown_name(player.name, seat) for seat, player in enumerate(self.players))

    @property
    def rules_title(self) -> str:
        """What people call the rules: by the family's name for them, or else by their preset's."""
        name = self.extras.get(RULES_NAME)
        is_name = isinstance(name, str) and name.strip()
        return shown_name(str(name), 0) if is_name else self.rules.preset

    def without_file_keys(self) -> Self:
        """Return the record without its warnings and `extras`, which may name hidden cards."""
        extras = {RULES_NAME: self.rules_title} if RULES_NAME in self.extras else {}
        return replace(self, extras=extras, warnings=())

    @property
    def has_extras(self) -> bool:
        """Whether the record, or any of its players or hands, has `extras`."""
        return (
            bool(self.extras)
            or any(player.extras for player in self.players)
            or any(hand.extras for hand in self.hands)
        )

    @property
    def humans(self) -> tuple[int, ...]:
        """The seats that people play."""
        return tuple(seat for seat, player in enumerate(self.players) if player.human)

    @property
    def current_hand(self) -> Hand[StateT, ViewT, MoveT] | None:
        """The hand being played, or None between hands and once the session is over."""
        return self.unfinished_hand if self.given_up_by is None else None

    def had_stand_in(self, seat: int) -> bool:
        """Return whether a bot made any move of the session for the person in that seat."""
        return any(hand.had_stand_in(seat) for hand in self.hands)

    @property
    def unfinished_hand(self) -> Hand[StateT, ViewT, MoveT] | None:
        """The hand being played, or the one in which the session was given up."""
        if self.hands and self.hands[-1].result is None:
            return self.hands[-1]
        return None

    @property
    def finished_hands(self) -> tuple[Hand[StateT, ViewT, MoveT], ...]:
        return self.hands[:-1] if self.unfinished_hand else self.hands

    @property
    def to_act(self) -> int | None:
        """The seat that moves next, or CHANCE, or None if no hand is being played."""
        if not self.hands or self.given_up_by is not None:
            return None
        return self.game.to_act(self.hands[-1].state)

    @cached_property
    def standing(self) -> Standing:
        """The session's score, counting only finished hands."""
        if not self.hands:
            return self.opening
        last = self.hands[-1]
        if last.result is None:
            return last.standing
        return last.standing.after(last.deal.dealer, last.result)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the session, or an empty tuple until it is over.

        Whoever gives up loses, whatever the score, to the best total among the others.
        """
        if self.given_up_by is None:
            return self.game.winners(self.rules, self.standing)
        totals = dict(enumerate(self.standing.totals))
        del totals[self.given_up_by]
        best_of = min if self.game.lowest_wins(self.rules) else max
        best = best_of(totals.values())
        return tuple(seat for seat, total in totals.items() if total == best)

    @property
    def finished(self) -> bool:
        """Whether the whole session is over."""
        return bool(self.winners)

    def shown_number(self, number: int) -> int:
        """Convert a hand's number in this session to the number that people are shown.

        The first hand of a Liverpool game that begins at the third contract is shown as deal 3.
        """
        return number + self.game.hands_skipped(self.rules)

    def past(self, index: int) -> tuple[ViewT, ...]:
        """Return the open views of up to REMEMBERED_HANDS hands before `hands[index]`."""
        oldest = max(0, index - REMEMBERED_HANDS)
        return tuple(hand.open_view for hand in self.hands[oldest:index])

    def view(self, seat: int | None) -> ViewT:
        """Return what a seat knows of the last hand, or what an onlooker knows for None."""
        return self.game.view(self.hands[-1].state, seat, self.past(len(self.hands) - 1))

    def deal(self, deal: Deal, extras: Extras | None = None) -> Self:
        """Return the record with a new hand begun from that deal. Raises Illegal."""
        self._refuse_if_given_up()
        noun = self.game.HAND
        if self.current_hand:
            raise Illegal(
                f"{noun} {self.current_hand.number} is not finished, so no other can be dealt"
            )
        if self.finished:
            raise Illegal(f"the session ended with {noun} {self.standing.played}")
        state = self.game.start(self.rules, self.standing, deal)
        hand = Hand(self.game, self.rules, self.standing, deal, (), state, extras or {})
        return replace(self, hands=(*self.hands, hand))

    def read_move(self, text: str) -> MoveT:
        """Parse a move as this session's rules read it. Raises Unreadable."""
        return self.game.read_move(text, self.rules)

    def play(self, *moves: MoveT) -> Self:
        """Return the record with these moves made in its last hand. Raises Illegal.

        Each call copies the hand's list of moves, so pass a long run of them in one call.
        """
        self._refuse_if_given_up()
        hand = self.hands[-1]
        state = reduce(self.game.apply, moves, hand.state)
        return self.with_last(replace(hand, moves=hand.moves + moves, state=state))

    def play_as_stand_in(self, *moves: MoveT) -> Self:
        """Do as `play` does, and record that a bot made the moves for a person."""
        hand = self.play(*moves).hands[-1]
        indexes = range(len(self.hands[-1].moves), len(hand.moves))
        return self.with_last(replace(hand, stand_in_moves=hand.stand_in_moves.union(indexes)))

    def with_player(self, seat: int, player: Player) -> Self:
        """Return the record with another player in a seat.

        If a person takes a bot's seat, the bot's moves so far become a stand-in's.
        """
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        if self.players[seat].human or not player.human:
            return replace(self, players=players)
        hands = []
        for hand in self.hands:
            by_the_bot = [index for index, move in enumerate(hand.moves) if move.seat == seat]
            hands.append(replace(hand, stand_in_moves=hand.stand_in_moves.union(by_the_bot)))
        return replace(self, players=players, hands=tuple(hands))

    def give_up(self, seat: int) -> Self:
        """Return the session ended, and lost by the person in that seat. Raises Illegal."""
        if seat not in self.humans:
            raise Illegal(f"seat {seat + 1} is a bot's, and only a person can give up")
        if self.finished:
            raise Illegal(f"the {self.game.SESSION} is already over")
        if not self.hands:
            raise Illegal(f"no {self.game.HAND} has been dealt, so there is nothing to give up")
        return replace(self, given_up_by=seat)

    def _refuse_if_given_up(self) -> None:
        if self.given_up_by is not None:
            raise Illegal(f"the {self.game.SESSION} was given up")

    def with_last(self, hand: Hand[StateT, ViewT, MoveT]) -> Self:
        """Return the record with its last hand replaced."""
        return replace(self, hands=(*self.hands[:-1], hand))

    def rewound(self, index: int, moves: int) -> Self:
        """Return the session as it stood in `hands[index]`, after that many of its moves."""
        hands = (*self.hands[:index], self.hands[index].rewound(moves))
        return replace(self, hands=hands, given_up_by=None)
