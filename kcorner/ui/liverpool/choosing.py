"""What Enter would table just now, the other ways to do it, and asking when that matters."""

from typing import TYPE_CHECKING, Any

from kcorner.cards import Card
from kcorner.game import Illegal
from kcorner.games.liverpool import suggestions
from kcorner.games.liverpool.melds import spent
from kcorner.games.liverpool.model import Move, Pile
from kcorner.games.liverpool.views import View
from kcorner.session import Session
from kcorner.text import count
from kcorner.ui.liverpool.arranging import match
from kcorner.ui.liverpool.hand import HandTable
from kcorner.ui.liverpool.reading import Reading
from kcorner.ui.liverpool.seats import Seat, SeatsPane, seats_of
from kcorner.ui.shell import Shell
from kcorner.ui.table.lesson import Lesson

if TYPE_CHECKING:
    from kcorner.coach import Hint

_Found = tuple[list[Move], str]


def tabled_by(move: Move) -> list[Card]:
    """The cards that the move takes from the hand to the table."""
    if move.kind == "lay":
        return spent(move.plays)
    return [card for meld in move.melds for card in meld.cards]


def _search(view: View, reading: Reading, cards: Pile) -> _Found:
    """The ways to table those cards, or else why there are none. No cards means the contract."""
    phase, near = view.table.phase, reading.near
    if not view.acting or phase != "play":
        return suggestions.calls(view) if view.acting and phase == "call" else [], ""
    if near and not cards:
        short = f"you are {count(near.short, 'card')} short of {view.table.contract}"
        return list(reading.downs), short * bool(near.short)
    try:
        return (suggestions.go_down_with if near else suggestions.lay_offs)(view, cards), ""
    except Illegal as error:
        return [], str(error)


class ChoosingTable(HandTable):
    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.ways: list[Move] = []
        """The ways to table the selection, best first."""
        self.obstacle = ""
        """Why there are none."""
        self.aim: Move | None = None
        """The way that the player or a hint has settled on."""
        self.melds = SeatsPane()
        self.seats: tuple[Seat, ...] = ()
        self._previewed: Move | None = None
        self._found: dict[Pile, _Found] = {}

    @property
    def move(self) -> Move | None:
        """What Enter tables. None if there is nothing to table, or it must ask where first."""
        if self.aim or not self.ways:
            return self.aim
        best = self.ways[0]
        goes_out = len(tabled_by(best)) == len(self.cards)
        return best if len(self.ways) == 1 or best.kind == "down" or goes_out else None

    @property
    def asking(self) -> bool:
        return bool(self.aim and self.aim.plays and len(self.ways) > 1 and not self.hint)

    def seen(self) -> None:
        self._found, self.seats, self.aim = {}, (), None
        super().seen()
        view, reading = self.view, self.reading
        if self.lesson and self.discarding and (move := self.lesson.scripted_move(self.record)):
            self.point_at(move)
            self.chosen = False  # So that the rank's key, as the guide says, stays on it.
            self.take_aim(None)
        if reading.lay_all:  # Weighing a joker's places takes longer than a cursor move may.
            found, singles = self._found, [(card,) for card in reading.fits]
            self.think(
                lambda _: [_search(view, reading, cards) for cards in singles],
                lambda ways: found.update(zip(singles, ways, strict=True)),
            )
        last = self.view.events[-1] if self.view.events else None
        if last and (last.melds or last.plays):
            self.melds.reveal(last.seat, last.plays[-1].meld if last.plays else None)
        elif not self.my_turn and self.view.table.phase == "draw":
            self.melds.reveal(self.view.table.turn)

    def reconsider(self) -> None:
        slots = self.picked or ([self.selected] if self.selected and not self.reading.near else [])
        cards = tuple(sorted(slot.card for slot in slots)) if self.phase == "play" else ()
        if cards not in self._found:
            self._found[cards] = _search(self.view, self.reading, cards)
        self.ways, self.obstacle = self._found[cards]
        self.take_aim(self.aim if self.aim in self.ways and self.reading.near else None)

    def take_aim(self, aim: Move | None) -> None:
        """The table shows an aimed move as if it were made, and a contract once it is held."""
        self.aim = aim
        move = self.move
        preview = move if move and (aim or move.kind == "down") else None
        self.melds.lit = [
            play.meld for play in (move.plays if move else [way.plays[0] for way in self.ways])
        ]
        if self.melds.lit or preview != self._previewed:
            self.melds.reveal(self.viewer or 0, next(iter(self.melds.lit), None))
        if preview != self._previewed or not self.seats:
            self._previewed, self.seats = preview, seats_of(self.record, self.view, preview)

    def do_other_way(self, step: int = 1) -> None:
        if not self.ways:
            self.refuse(self.obstacle or "there is nothing to table just now")
        elif len(self.ways) == 1:
            self.notice = "This is the only way."
        else:
            at = self.ways.index(self.move) + step if self.move in self.ways else 0
            self.take_aim(self.ways[at % len(self.ways)])

    def step_back(self) -> bool:
        if self.aim:
            self.take_aim(None)
        elif self.picked:
            self.picked = []
            self.reconsider()
        else:
            return False
        return True

    def show_hint(self, hint: "Hint") -> None:
        super().show_hint(hint)
        last: Any = hint.moves[-1]
        if last.kind == "discard":  # Enter never discards, not even to go out.
            self.hint = hint._replace(goes_out=False)

    def follow_hint(self, hint: "Hint") -> None:
        self.point_at(hint.moves[0])

    def offered(self) -> Move | None:
        if self.move or self.ways or not (self.discarding and self.selected):
            return self.move
        return Move(self.view.table.turn, "discard", (self.selected.card,))

    def point_at(self, move: Any) -> None:
        self.picked = []
        likeliest = sorted(self.cards, key=self.promise)
        for slot in match(likeliest, (move.cards or tabled_by(move))[:1]):
            self.select(slot)
        self.take_aim(move if move.melds or move.plays else None)
