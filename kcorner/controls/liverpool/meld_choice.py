"""What Enter would table just now, the other ways to do it, and asking when that matters."""

from typing import NamedTuple

from kcorner.controls.base import step_round
from kcorner.controls.liverpool.hand_analysis import HandAnalysis
from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.text import count
from kcorner.games.liverpool import suggestions
from kcorner.games.liverpool.contracts import BOOK_SIZE
from kcorner.games.liverpool.layoffs import ways_to_lay
from kcorner.games.liverpool.melds import cards_of, cards_spent, freed_by, melds_after, plays_for
from kcorner.games.liverpool.model import Move, Pile
from kcorner.games.liverpool.views import View


class _Found(NamedTuple):
    """The ways to table some cards, best first, or else why there are none."""

    ways: list[Move]
    obstacle: str = ""


def tabled_by(view: View, move: Move) -> list[Card]:
    """Return the cards that the move takes from the hand to the table."""
    if move.kind == "lay":
        return cards_spent(view.table.melds, move.plays)
    return cards_of(move.melds)


def _find_ways(view: View, analysis: HandAnalysis, cards: Pile) -> _Found:
    """Find the ways to table those cards. With no cards, find the ways to call or to go down."""
    phase = view.table.phase
    if view.acting and phase == "call":
        return _Found(suggestions.calls(view))
    if not view.acting or phase != "play":
        return _Found([])
    if not cards:
        return _ways_down(view, analysis)
    try:
        if view.table.is_down(view.seat):
            return _Found(_ways_once_down(view, cards))
        return _Found(suggestions.go_down_with(view, cards))
    except Illegal as error:
        return _Found([], str(error))


def _ways_down(view: View, analysis: HandAnalysis) -> _Found:
    """Return the ways to go down that the analysis has found, for a player who picked no cards."""
    near = analysis.near
    if not near:
        return _Found([], "pick the cards to table first")
    if near.short:
        return _Found([], f"you are {count(near.short, 'card')} short of {view.table.contract}")
    if not analysis.downs:
        return _Found([], "going down must leave a card to discard")
    return _Found(list(analysis.downs))


def _ways_once_down(view: View, cards: Pile) -> list[Move]:
    """Return the ways to lay those cards off, or failing that to meld them. Raises Illegal."""
    try:
        return suggestions.lay_offs(view, cards)
    except Illegal:
        if not view.table.rules.extra_melds or len(cards) < BOOK_SIZE:
            raise
    return suggestions.meld_with(view, cards)


class Ways:
    """The ways to table the selected cards in one position. Each selection is searched once."""

    def __init__(self, view: View, analysis: HandAnalysis) -> None:
        self._view = view
        self._analysis = analysis
        self._cache: dict[Pile, _Found] = {}
        self.all: list[Move] = []
        """The ways to table the selection, best first."""
        self.obstacle = ""
        """Why there are none."""
        self.aim: Move | None = None
        """The way that the player or a hint has settled on."""

    @property
    def move(self) -> Move | None:
        """The move that Enter makes. None if there is nothing to table, or it must ask where."""
        if self.aim:
            return self.aim
        if not self.all:
            return None
        best = self.all[0]
        goes_out = len(tabled_by(self._view, best)) == len(self._view.hand)
        if len(self.all) == 1 or best.melds or goes_out:
            return best
        return None

    @property
    def preview(self) -> Move | None:
        """The move that the table shows as if it were made: an aimed one, or new melds."""
        move = self.move
        return move if move and (self.aim or move.melds) else None

    @property
    def melds(self) -> tuple[int, ...]:
        """The indexes of the melds that the selection goes on, or could."""
        plays = self.move.plays if self.move else [way.plays[0] for way in self.all]
        return tuple(play.meld for play in plays)

    def consider(self, cards: Pile, picked: bool) -> None:
        """Find the ways for a new selection: picked cards, or else the one under the cursor.

        A card that is only under the cursor stands for the extra meld that it is in.
        """
        extra = self._analysis.extra
        if extra and cards and not picked and cards[0] in tabled_by(self._view, extra):
            self.all = [extra]
            self.obstacle = ""
        else:
            self.all, self.obstacle = self._search(cards)
        # Only a way to go down stays aimed at while the cursor moves.
        if self.aim not in self.all or not self._analysis.near:
            self.aim = None

    def look_ahead(self) -> None:
        """Search each card that fits, on another thread: a joker is too slow for a cursor move."""
        for card in self._analysis.fits:
            self._search((card,))

    def step(self, step: int) -> None:
        """Aim at the next way (+1), or the one before (-1)."""
        self.aim = step_round(self.all, self.move, step)

    def choose_meld(self, index: int) -> Move | None:
        """Return the way that puts the selection on that meld, or aim at the first of several.

        Raises Illegal if there is none.
        """
        lay_offs = [way for way in self.all if way.plays]
        if not lay_offs:
            raise Illegal(self.obstacle)
        # A swap plays on two melds. The one that gets the freed joker tells the ways apart.
        ways = [way for way in lay_offs if way.plays[-1].meld == index]
        if not ways:
            ways = [way for way in lay_offs if way.plays[0].meld == index]
        if not ways:
            way = lay_offs[0]
            return self._with_joker_on(way, index) or self._on_twin_meld(way, index)
        if self.aim in ways:
            return self.aim
        if len(ways) == 1:
            return ways[0]
        self.aim = ways[0]
        return None

    def onto(self, cards: Pile, index: int) -> list[Move]:
        """Return the ways to put one card on that very meld, or with no card to call the discard.

        Raises Illegal if there is none. It leaves the selection's ways as they are.
        """
        found, obstacle = self._search(cards)
        if not found:
            raise Illegal(obstacle)
        ways = [way for way in found if way.plays[0].meld == index]
        return ways or [self._on_twin_meld(found[0], index)]

    def _with_joker_on(self, way: Move, index: int) -> Move | None:
        """Return a swap with its freed joker redirected to that meld, if it is one and may be."""
        swap, *rest = way.plays
        if not swap.swap or len(rest) != 1:
            return None
        melds = melds_after(self._view.table.melds, [swap])
        plays = (play for play in plays_for(rest[0].card, melds, "none") if play.meld == index)
        return next((way._replace(plays=(swap, play)) for play in plays), None)

    def _on_twin_meld(self, way: Move, index: int) -> Move:
        """Redirect a single card to that meld. Twin melds count as one way, but either will do."""
        table = self._view.table
        card, *others = cards_spent(table.melds, way.plays)
        swaps = table.rules.swaps if way.kind == "lay" else "none"
        plays = [play for play in plays_for(card, table.melds, swaps) if play.meld == index]
        if others or not plays:
            raise Illegal(f"that doesn't fit meld {index + 1}")
        play = plays[0]
        freed = freed_by(table.melds, [play])
        rest = next(ways_to_lay(melds_after(table.melds, [play]), freed, "none"), None)
        if rest is None:
            raise Illegal(f"the freed {table.contract.wild_noun} would fit no meld")
        return way._replace(plays=(play, *rest))

    def _search(self, cards: Pile) -> _Found:
        if cards not in self._cache:
            self._cache[cards] = _find_ways(self._view, self._analysis, cards)
        return self._cache[cards]
