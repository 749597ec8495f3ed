"""All that the table works out about a hand, once for each position and never while painting."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from kcorner.controls.liverpool.wanted import NOTHING, Wanted, wanted
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.layoffs import most_laid
from kcorner.games.liverpool.legality import extra_melds_in
from kcorner.games.liverpool.melds import plays_for, spent
from kcorner.games.liverpool.model import Move, Pile, Play
from kcorner.games.liverpool.views import View


def _place(run: bool, cards: Pile) -> tuple[bool, str, int]:
    """A sort key that keeps each meld in the same part of the hand as it grows."""
    card = max(cards, default=JOKER)
    return run, card.suit * run, card.rank


class HandAnalysis(NamedTuple):
    near: Nearness | None  # None once the seat is down.
    downs: Sequence[Move]
    fits: Mapping[Card, Sequence[Play]]  # Where each card could go on the melds as they stand.
    lay_all: Move | None
    extra: Move | None  # The best extra meld.
    helps: str  # What the discard on offer would do for the hand, if anything.
    wanted: Wanted = NOTHING

    @property
    def melds(self) -> list[Pile]:
        """The cards that are held for each meld of the contract."""
        if self.downs:
            melds = sorted(self.downs[0].melds, key=lambda m: _place(bool(m.suit), m.cards))
            return [meld.cards for meld in melds]
        if self.extra:
            return [self.extra.melds[0].cards]
        return [partial.cards for partial in self.near.partials] if self.near else []

    @property
    def layable(self) -> list[Card]:
        return spent(self.lay_all.plays) if self.lay_all else []


BLANK = HandAnalysis(None, (), {}, None, None, "")


def basis(view: View) -> Hashable:
    """Views with the same basis read the same, which spares a search at most of the bots' moves."""
    table = view.table
    asked = (table.phase, view.discard) if view.acting else None
    return view.seat, view.hand, table.number, table.melds, asked


def what_it_does(view: View, near: Nearness | None) -> str:
    """A few words on how the discard would help, to follow "which"."""
    card = view.discard
    if card is None:
        return ""
    table = view.table
    if near and (short := bookkeeping.progress(view, [card]).short) < near.short:
        return "helps" if short else "makes your contract"
    if card == JOKER:
        return "is wild"
    if near and table.phase == "buy" and not near.short and bookkeeping.buys_needed(view):
        return "makes your hand big enough"
    if table.contract.whole or (near and near.short):
        return ""
    if plays := plays_for(card, table.melds, table.rules.swaps):
        return f"fits meld {plays[0].meld + 1}"
    with_others = spent(most_laid(table.melds, (*view.hand, card), lambda _: 1, table.rules.swaps))
    if near:
        return ""
    if with_others.count(card) > view.hand.count(card):
        return "you can lay off"
    melds = extra_melds_in(table, (*view.hand, card))
    return "makes a meld" if any(card in meld.cards for meld in melds) else ""


def read(view: View) -> HandAnalysis:
    table = view.table
    if not view.hand:
        return BLANK
    near = None if table.is_down(view.seat) else bookkeeping.prospects_of(view).near
    if near:
        near = near._replace(partials=tuple(sorted(near.partials, key=lambda p: _place(*p[:2]))))
    ready = near and not near.short and view.acting and table.phase == "play"
    fits = {card: plays_for(card, table.melds, table.rules.swaps) for card in set(view.hand)}
    offered = view.acting and table.phase in ("draw", "buy")
    return HandAnalysis(
        near,
        suggestions.ways_down(view) if ready else (),
        {
            card: sorted(plays, key=lambda play: not (play.swap and table.melds[play.meld].suit))
            for card, plays in fits.items()
            if plays
        },
        suggestions.lay_off_all(view),
        suggestions.best_extra_meld(view),
        what_it_does(view, near) if offered else "",
        wanted(view, view.discard if offered else None) if near and near.short else NOTHING,
    )


def new_cards(view: View) -> list[Card]:
    """Those that the seat has taken, drawn or bought since its last discard."""
    cards: list[Card] = []
    for event in reversed(view.events):
        if event.seat == view.seat and event.kind == "discard":
            break
        if event.seat == view.seat and event.kind in ("take", "draw", "buy"):
            cards += filter(None, (event.card, event.drawn))
    return cards
