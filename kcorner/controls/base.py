"""Turning keys into moves, with no widgets: what both games' controls have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from kcorner.controls.keys import Keymap
from kcorner.core.cards import RANK_WORDS
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import possessive, with_verb
from kcorner.live import Memo, Update
from kcorner.storage.settings import Settings

PieceT = TypeVar("PieceT", default=Any)
"""What a game's cursor can be on: a card in the hand or, in Kings, a pile too."""


class Answer(NamedTuple, Generic[MoveT]):
    """A move to make for a person. With `after_pause`, they have a moment to say otherwise."""

    move: MoveT | None  # None while it is not yet known whether they need be asked at all.
    after_pause: bool = False


def step_round(items: Sequence[PieceT], current: PieceT | None, step: int = 1) -> PieceT:
    """Return the item that many places on from `current`, wrapping round, or else the first."""
    if current not in items:
        return items[0]
    return items[(items.index(current) + step) % len(items)]


class Controls(ABC, Generic[ViewT, MoveT, PieceT]):
    """One screen's cursor and half-made move, with a method for each key that changes them.

    A key's method returns the move to make, if there is one, or raises Illegal to say why not.
    The viewer is the seat whose cards are shown. `pane` is the id of the pane that has the focus.
    """

    update: Update[ViewT, MoveT]

    def __init__(self, keymap: Keymap | None, names: Sequence[str]) -> None:
        self._keymap = keymap
        self.has_keys = keymap is not None
        """False on a touch screen, where nothing is selected unasked and no words name a key."""
        self.names = names
        self.selected: PieceT | None = None
        self.selected_by_player = False
        """Whether the player put the cursor there, so that its key again goes on to the next."""
        self.hinted: MoveT | None = None
        self.auto_answering = False
        """Whether the viewer is to act, but a move is about to be made for them, unasked."""
        self.settings: Callable[[], Settings] = Settings
        self.hints_allowed: Callable[[], bool] = lambda: True
        """Whether this table gives hints. One that doesn't must not pass on a bot's opinion."""
        self.store_memo: Callable[[int, Memo], None] = lambda seat, memo: None
        """Stores a seat's own choices, for when its player comes back."""

    def key(self, actions: str) -> str:
        """Return the label of an action's key, such as "Enter", or "" if there are no keys."""
        return self._keymap.label(actions) if self._keymap else ""

    @property
    def assisted(self) -> bool:
        """Whether the table may show what plays, and what the hand needs."""
        return self.settings().assists == "all" or bool(self.update.guidance)

    @property
    def view(self) -> ViewT:
        return self.update.view

    @property
    def my_turn(self) -> bool:
        """Whether the table is waiting for the viewer's move."""
        update = self.update
        if update.stopped or self.auto_answering:
            return False
        return update.to_act is not None and update.to_act == update.view.seat

    @abstractmethod
    def see(self, update: Update[ViewT, MoveT]) -> None:
        """Take in a new position, or a new viewer."""

    @property
    @abstractmethod
    def cards(self) -> Sequence[PieceT]:
        """The hand as it is shown. No two are equal."""

    @abstractmethod
    def of_rank(self, rank: int) -> list[PieceT]:
        """Return the held cards of that rank, with the likeliest to be wanted first."""

    @abstractmethod
    def select(self, piece: PieceT) -> None:
        """Move the cursor there, as the player's own choice."""

    @abstractmethod
    def steer(self, across: int, down: int, pane: str) -> bool:
        """Use an arrow key to choose something other than a card. Returns whether it was used."""

    @abstractmethod
    def offered(self) -> MoveT | None:
        """Return the move that the status line names, if it names just one."""

    @abstractmethod
    def confirm(self) -> MoveT | None:
        """Do what the status line says that Enter does."""

    @abstractmethod
    def point_at(self, move: MoveT | None) -> None:
        """Select a hint's move, or stop aiming at one."""

    @abstractmethod
    def step_back(self, pane: str) -> bool:
        """Back out of a half-made move. Returns whether there was one."""

    def select_rank(self, rank: int) -> None:
        """Select a card of that rank, or the next one if the player has just selected one."""
        if cards := self.of_rank(rank):
            current = self.selected if self.selected_by_player else None
            self.select(step_round(cards, current))
        elif self.my_turn:
            raise Illegal(f"you hold no {RANK_WORDS[rank]}")

    def select_next(self, step: int) -> None:
        """Move the cursor one card right (+1) or left (-1). From no card, it enters at an end."""
        cards = self.cards
        if self.selected in cards:
            self.select(step_round(cards, self.selected, step))
        elif cards:
            self.select(cards[0] if step > 0 else cards[-1])

    # A game overrides the rest only if it needs to.

    def describe_hint(self, move: MoveT) -> str:
        """Return the words for a hint's first move."""
        return self.update.record.game.describe_move(move)

    def may_play_through(self, moves: Sequence[MoveT]) -> bool:
        """Return whether one Enter may make all of these moves."""
        return True

    def restore_memo(self, update: Update[ViewT, MoveT], memo: Memo) -> None:
        """Apply what was given to `store_memo` for that update's seat. It may be damaged."""
        return

    def answer_for(self, update: Update[ViewT, MoveT]) -> Answer[MoveT] | None:
        """Return any move that the seat to act wants made for it, such as declining a buy."""
        return None

    def is_mid_turn(self, public: ViewT, seat: int) -> bool:
        """Return whether that person's turn goes on once the seat to act has answered."""
        return False

    def asks_in_the_open(self, public: ViewT) -> bool:
        """Return whether the person to act can answer with no cards on the screen."""
        return False

    def open_prompt(self, seat: int) -> str:
        """Return the status line while the table waits for that person, with cards face down."""
        return f"{self.names[seat]}: {self.key('any.confirm')} shows your cards again."

    def has_secrets(self) -> bool:
        """Return whether anybody holds cards that a hand-over must hide."""
        return True

    def asked_of(self, seat: int) -> str:
        """Return what a seat is to do, such as "Ann's turn"."""
        return f"{possessive(self.names[seat])} turn"

    def waiting_for(self, seat: int) -> tuple[str, str]:
        """Return the title's note and the status line's first sentence, while another seat acts."""
        return self.asked_of(seat), f"{with_verb(self.names[seat], 'be')} playing."
