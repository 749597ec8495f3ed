"""All that the table works out about a hand, once for each position and never while painting."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kcorner.controls.liverpool.wanted import Wanted, wanted_by
from kcorner.controls.liverpool.wording import book_name
from kcorner.core.cards import ACE, JOKER, KING, Card
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.layoffs import most_cards_laid
from kcorner.games.liverpool.legality import extra_melds_in
from kcorner.games.liverpool.melds import cards_spent, plays_for
from kcorner.games.liverpool.model import Move, Pile, Play
from kcorner.games.liverpool.views import View

if TYPE_CHECKING:  # Importing it loads NumPy.
    from kcorner.bots.liverpool.opinion import Opinion

_RUN_REACH = 3  # Ranks between the ends of the shortest run.
_NOTHING_WANTED = Wanted()


class HandAnalysis(NamedTuple):
    """What a hand can do, and what it lacks, in one position."""

    near: Nearness | None  # How near the contract is. None once the seat is down.
    downs: Sequence[Move]  # The ways to go down now, best first.
    fits: Mapping[Card, Sequence[Play]]  # Where each card could go on the melds as they stand.
    lay_all: Move | None  # The move that lays off all that can be.
    extra: Move | None  # The best extra meld.
    helps: str  # What the discard on offer would do for the hand, if anything.
    wanted: Wanted = _NOTHING_WANTED
    opinion: "Opinion | None" = None  # What `expert` thinks, once `advice` has brought it in.
    overruled: bool = False  # The discard on offer is one to look for, but `expert` leaves it.
    suggests_discard: bool = True  # Whether the cursor starts on a likely one.

    @property
    def melds(self) -> list[Pile]:
        """The cards that are held for each meld of the contract, or for an extra meld."""
        if self.downs:
            best = self.downs[0].melds
            melds = sorted(best, key=lambda meld: _meld_order(bool(meld.suit), meld.cards))
            return [meld.cards for meld in melds]
        if self.extra:
            return [self.extra.melds[0].cards]
        return [partial.cards for partial in self.near.partials] if self.near else []

    def layable(self, view: View) -> list[Card]:
        """Return the cards that `lay_all` takes from the hand of the view that was analysed."""
        return cards_spent(view.table.melds, self.lay_all.plays) if self.lay_all else []


BLANK = HandAnalysis(near=None, downs=(), fits={}, lay_all=None, extra=None, helps="")


def analysis_key(view: View) -> Hashable:
    """Return all that `analyse` depends on. Most of the bots' moves leave it as it was."""
    table = view.table
    question = (table.phase, view.discard) if view.acting else None
    return view.seat, view.hand, table.number, table.melds, question


def analyse(view: View) -> HandAnalysis:
    """Return the plain facts about the view's hand."""
    if not view.hand:
        return BLANK
    table = view.table
    near = _nearness(view)
    is_short = near is not None and near.short > 0
    has_contract = near is not None and near.short == 0
    may_go_down = has_contract and view.acting and table.phase == "play"
    is_offered = view.acting and table.phase in ("draw", "buy")
    offered_card = view.discard if is_offered else None
    helps = ""
    if is_offered:
        helps = why_buy(view) if table.phase == "buy" else _how_discard_helps(view, near)
    return HandAnalysis(
        near=near,
        downs=suggestions.ways_down(view) if may_go_down else (),
        fits=_fits(view),
        lay_all=suggestions.lay_off_all(view),
        extra=suggestions.best_extra_meld(view),
        helps=helps,
        wanted=_wanted(view, offered_card) if is_short else _NOTHING_WANTED,
    )


def _meld_order(is_run: bool, cards: Pile) -> tuple[bool, str, int]:
    """Return a sort key that keeps each meld in the same part of the hand as it grows."""
    highest = max(cards, default=JOKER)
    return is_run, highest.suit if is_run else "", highest.rank


def _nearness(view: View) -> Nearness | None:
    """Return how near the contract is, with its melds in a steady order, or None once down."""
    if view.table.is_down(view.seat):
        return None
    return in_steady_order(bookkeeping.prospects_of(view).near)


def in_steady_order(near: Nearness) -> Nearness:
    """Return the same arrangement, with its melds in the order in which the hand shows them."""
    partials = sorted(near.partials, key=lambda partial: _meld_order(partial.run, partial.cards))
    return near._replace(partials=tuple(partials))


def _fits(view: View) -> dict[Card, list[Play]]:
    """Return the plays of each held card that has any, with swaps for a run's joker first."""
    table = view.table

    def swaps_into_run(play: Play) -> bool:
        return bool(play.swap and table.melds[play.meld].suit)

    fits = {}
    for card in set(view.hand):
        if plays := plays_for(card, table.melds, table.rules.swaps):
            fits[card] = sorted(plays, key=swaps_into_run, reverse=True)
    return fits


def _wanted(view: View, offered: Card | None) -> Wanted:
    """Return the cards to look for, among which is the one on offer if it would help at all."""
    prospects = bookkeeping.prospects_of(view)
    wanted = wanted_by(prospects, view)
    if offered is None or offered.wild:
        return wanted
    with_offered = bookkeeping.progress(view, [offered])
    if with_offered.short >= prospects.short:
        return wanted
    serving = Counter(wanted.serving)
    if offered not in prospects.helpful_cards:  # A buy makes a whole contract's melds longer.
        serving |= Counter(view.hand) - Counter(with_offered.spare)
    return wanted.with_card(offered)._replace(serving=tuple(serving.elements()))


def new_cards(view: View) -> list[Card]:
    """Return the cards that the seat has taken, drawn or bought since its last discard."""
    cards: list[Card] = []
    for event in reversed(view.events):
        if event.seat != view.seat:
            continue
        if event.kind == "discard":
            break
        if event.kind in ("take", "draw", "buy"):
            cards += [event.card, *event.drawn] if event.card else event.drawn
    return cards


# Each of the next functions returns a few words to follow "which", or "" if the card is no help.


def _how_discard_helps(view: View, near: Nearness | None) -> str:
    """Return what the discard would certainly do for the hand. `near` is None once it is down."""
    card = view.discard
    if card is None:
        return ""
    if near:
        short_with_card = bookkeeping.progress(view, [card]).short
        if short_with_card < near.short:
            return "brings you nearer" if short_with_card else "makes your contract"
    if card.wild:
        return "is wild"
    table = view.table
    if near and near.short:
        return ""
    if near and table.phase == "buy" and bookkeeping.buys_needed(view):
        return "makes your hand big enough"
    if table.contract.whole:
        return ""
    if plays := plays_for(card, table.melds, table.rules.swaps):
        return f"fits meld {plays[0].meld + 1}"
    return "" if near else _help_with_held_cards(view, card)


def _help_with_held_cards(view: View, card: Card) -> str:
    """Return how a seat that is down could table the card together with cards that it holds."""
    table = view.table
    hand = (*view.hand, card)
    laid = cards_spent(table.melds, most_cards_laid(table.melds, hand, table.rules.swaps))
    if laid.count(card) > view.hand.count(card):
        return "you can lay off"
    if any(card in meld.cards for meld in extra_melds_in(table, hand)):
        return "makes a meld"
    return ""


def why_buy(view: View) -> str:
    """Return a plain fact in favour of buying the discard, which may still be a poor buy."""
    card = view.discard
    table = view.table
    if card is None:
        return ""
    near = bookkeeping.progress(view)
    if certain_help := _how_discard_helps(view, near):
        return certain_help
    if bookkeeping.buys_needed(view):
        return "grows a hand that is too small"
    if table.contract.whole:
        return ""  # Every card bought would have to find a place in a meld.
    if plays := plays_for(card, table.melds, table.rules.swaps):
        return f"fits meld {plays[0].meld + 1}"
    unfinished = [partial for partial in near.partials if partial.lacks]
    same_rank = [held for held in view.hand if held.rank == card.rank]
    if len(same_rank) > 1 and table.contract.books:
        return f"goes with your {book_name(card.rank)}"
    if same_rank and any(not partial.run for partial in unfinished):
        return "makes a pair"
    if any(partial.run for partial in unfinished) and _could_join_run(card, view.hand):
        return "could join a run"
    return ""


def _could_join_run(card: Card, hand: Pile) -> bool:
    """Return whether a new card is next to a held one of its suit, or within reach of two."""
    if card in hand:
        return False
    distances = [_ranks_apart(card, held) for held in set(hand) if held.suit == card.suit]
    within_reach = [distance for distance in distances if distance <= _RUN_REACH]
    return 1 in distances or len(within_reach) > 1


def _ranks_apart(one: Card, other: Card) -> int:
    """Return the distance between two ranks. An ace counts at whichever end is nearer."""
    low, high = sorted((one.rank, other.rank))
    return min(high - low, KING + 1 - high) if low == ACE else high - low
