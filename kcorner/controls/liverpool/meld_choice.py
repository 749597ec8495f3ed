"""What Enter would table just now, the other ways to do it, and asking when that matters."""

from kcorner.controls.liverpool.hand_analysis import HandAnalysis
from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.text import count
from kcorner.games.liverpool import suggestions
from kcorner.games.liverpool.contracts import BOOK_SIZE
from kcorner.games.liverpool.melds import spent
from kcorner.games.liverpool.model import Move, Pile
from kcorner.games.liverpool.views import View

_Found = tuple[list[Move], str]


def tabled_by(move: Move) -> list[Card]:
    """The cards that the move takes from the hand to the table."""
    if move.kind == "lay":
        return spent(move.plays)
    return [card for meld in move.melds for card in meld.cards]


def _search(view: View, reading: HandAnalysis, cards: Pile) -> _Found:
    """The ways to table those cards, or else why there are none. No cards means the contract."""
    phase = view.table.phase
    near = reading.near
    down = view.table.is_down(view.seat)
    if not view.acting or phase != "play":
        return suggestions.calls(view) if view.acting and phase == "call" else [], ""
    if near and not cards:
        short = f"you are {count(near.short, 'card')} short of {view.table.contract}"
        if not (near.short or reading.downs):
            return [], "going down must leave a card to discard"
        return list(reading.downs), short if near.short else ""
    if not cards:
        return [], "pick the cards to table first"
    try:
        return _once_down(view, cards) if down else suggestions.go_down_with(view, cards), ""
    except Illegal as error:
        return [], str(error)


def _once_down(view: View, cards: Pile) -> list[Move]:
    """Lay-offs, or failing those an extra meld."""
    try:
        return suggestions.lay_offs(view, cards)
    except Illegal:
        if not view.table.rules.extra_melds or len(cards) < BOOK_SIZE:
            raise
    return suggestions.meld_with(view, cards)


class Ways:
    """Those of one position. Each selection is searched once."""

    def __init__(self, view: View, reading: HandAnalysis) -> None:
        self._view = view
        self._reading = reading
        self._found: dict[Pile, _Found] = {}
        self.all: list[Move] = []
        """The ways to table the selection, best first."""
        self.obstacle = ""
        """Why there are none."""
        self.aim: Move | None = None
        """The way that the player or a hint has settled on."""

    @property
    def move(self) -> Move | None:
        """What Enter tables. None if there is nothing to table, or it must ask where first."""
        if self.aim or not self.all:
            return self.aim
        best = self.all[0]
        goes_out = len(tabled_by(best)) == len(self._view.hand)
        return best if len(self.all) == 1 or best.melds or goes_out else None

    @property
    def preview(self) -> Move | None:
        """The table shows an aimed move as if it were made, and a contract once it is held."""
        move = self.move
        return move if move and (self.aim or move.melds) else None

    @property
    def melds(self) -> tuple[int, ...]:
        """Those that the selection goes on, or could."""
        plays = self.move.plays if self.move else [way.plays[0] for way in self.all]
        return tuple(play.meld for play in plays)

    def consider(self, cards: Pile, picked: bool) -> None:
        """A card that is only under the cursor stands for the extra meld that it is in."""
        extra = self._reading.extra
        if extra and cards and not picked and cards[0] in tabled_by(extra):
            self.all = [extra]
            self.obstacle = ""
        else:
            self.all, self.obstacle = self._search(cards)
        if self.aim not in self.all or not self._reading.near:
            self.aim = None

    def look_ahead(self) -> None:
        """For another thread: weighing a joker's places takes longer than a cursor move may."""
        for card in self._reading.fits:
            self._search((card,))

    def step(self, step: int) -> None:
        at = self.all.index(self.move) + step if self.move in self.all else 0
        self.aim = self.all[at % len(self.all)]

    def _search(self, cards: Pile) -> _Found:
        if cards not in self._found:
            self._found[cards] = _search(self._view, self._reading, cards)
        return self._found[cards]
