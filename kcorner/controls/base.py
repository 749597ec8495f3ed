"""Turning keys into moves, with no widgets: what both games' controls have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from kcorner.controls.keys import Keymap
from kcorner.core.cards import RANK_WORDS
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import says, whose
from kcorner.live import Memo, Update
from kcorner.storage.settings import Settings

PieceT = TypeVar("PieceT", default=Any)


class Answer(NamedTuple, Generic[MoveT]):
    """A move to make for a person. With `after_pause`, they have a moment to say otherwise."""

    move: MoveT
    after_pause: bool = False


class Controls(ABC, Generic[ViewT, MoveT, PieceT]):
    """A key's method returns the move to make, if there is one, or raises Illegal to say why not.

    `pane` is the id of the pane that has the focus.
    """

    update: Update[ViewT, MoveT]

    def __init__(self, keymap: Keymap, names: Sequence[str]) -> None:
        self.key = keymap.label
        self.names = names
        self.selected: PieceT | None = None
        self.chosen = False
        """Whether the player put the cursor there, so that its key again goes on to the next."""
        self.hinted: MoveT | None = None
        self.lapsing = False
        """Whether the viewer is to act, but the table is not stopping for that."""
        self.settings: Callable[[], Settings] = Settings
        self.keep: Callable[[int, Memo], None] = lambda seat, memo: None
        """Takes what a resume should bring back for a seat."""

    @property
    def assisted(self) -> bool:
        """Whether the table may show what plays, and what the hand needs."""
        return self.settings().assists == "all" or bool(self.update.guidance)

    @property
    def view(self) -> ViewT:
        return self.update.view

    @property
    def my_turn(self) -> bool:
        update = self.update
        to_act = update.to_act is not None and update.to_act == update.view.seat
        return to_act and not (update.stopped or self.lapsing)

    @abstractmethod
    def see(self, update: Update[ViewT, MoveT]) -> None:
        """The position, or the seat whose cards are shown, has changed."""

    @property
    @abstractmethod
    def cards(self) -> Sequence[PieceT]:
        """The hand as it is shown. No two are equal."""

    @abstractmethod
    def of_rank(self, rank: int) -> list[PieceT]:
        """The likeliest first."""

    @abstractmethod
    def select(self, piece: PieceT) -> None: ...

    @abstractmethod
    def steer(self, across: int, down: int, pane: str) -> bool:
        """Take an arrow key, if it is choosing something other than a card."""

    @abstractmethod
    def offered(self) -> MoveT | None:
        """The move that the status line names, where it names just one."""

    @abstractmethod
    def confirm(self) -> MoveT | None:
        """Do what the status line said of Enter."""

    @abstractmethod
    def point_at(self, move: MoveT | None) -> None:
        """Select a hint's move, or stop aiming at one."""

    @abstractmethod
    def step_back(self, pane: str) -> bool:
        """Back out of a half-made move. False if there was none."""

    def may_play_through(self, moves: Sequence[MoveT]) -> bool:
        """Whether one Enter may make all of these moves."""
        return True

    def recall(self, update: Update[ViewT, MoveT], memo: Memo) -> None:
        """Take back what was given to `keep` for that update's seat. It may be damaged."""
        return

    def answer_for(self, update: Update[ViewT, MoveT]) -> Answer[MoveT] | None:
        """A move that the seat to act has asked to have made for it, such as declining a buy."""
        return None

    def keeps_cards(self, public: ViewT, seat: int) -> bool:
        """Whether that person's turn goes on once the seat to act has answered."""
        return False

    def asks_in_the_open(self, public: ViewT) -> bool:
        """Whether the person to act can answer with no cards on the screen."""
        return False

    def open_prompt(self, seat: int) -> str:
        """The status line while the table waits for that person with their cards face down."""
        return f"{self.names[seat]}: {self.key('any.confirm')} shows your cards again."

    def has_secrets(self) -> bool:
        """Whether anybody holds cards that a hand-over must hide."""
        return True

    def asked_of(self, seat: int) -> str:
        """What a seat is to do, such as "Ann's turn"."""
        return f"{whose(self.names[seat])} turn"

    def waiting_for(self, seat: int) -> tuple[str, str]:
        """The title's note and the status line's first sentence, while another seat acts."""
        return self.asked_of(seat), f"{says(self.names[seat], 'be')} playing."

    def select_rank(self, rank: int) -> None:
        if cards := self.of_rank(rank):
            at = cards.index(self.selected) + 1 if self.chosen and self.selected in cards else 0
            self.select(cards[at % len(cards)])
        elif self.my_turn:
            raise Illegal(f"you hold no {RANK_WORDS[rank]}")

    def select_next(self, step: int) -> None:
        if cards := self.cards:
            nowhere = -1 if step > 0 else 0
            here = cards.index(self.selected) if self.selected in cards else nowhere
            self.select(cards[(here + step) % len(cards)])
