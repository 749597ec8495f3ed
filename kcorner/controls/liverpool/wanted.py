"""The few cards that a hand should look for, out of all that would bring its contract nearer."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from kcorner.core.cards import PACK, SUITS, Card
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.prospects import Gap, Prospects
from kcorner.games.liverpool.views import View

MOST_NAMED = 5
"""A longer list is no use at a glance. All four suits of a rank count as one."""
_MOST_WINNERS = 8  # This many single cards are all named if any one of them makes the contract.
_STARTED = 2  # A meld with fewer natural cards than this has hardly begun.


class Wanted(NamedTuple):
    """The cards for a hand to look for, and the held cards that are worth keeping meanwhile."""

    cards: Pile = ()
    serving: Pile = ()
    unnamed: Pile = ()  # Cards that would make the contract as well, but are too many to list.
    any_pair: bool = False  # A second card of almost any rank would help, so none is named.
    only_wild: bool = False  # No natural card would help, as when A♠ 3♠ 4♠ lacks a wild two.
    extra: Card | None = None  # The card on offer, if it helps but brings the contract no nearer.

    def asks_for(self, card: Card | None) -> bool:
        """Return whether the line over the hand tells the player to look for that card."""
        if card is None:
            return False
        if card.wild:
            return self.only_wild
        return card in self.cards or (self.any_pair and self._pairs_up(card))

    def _pairs_up(self, card: Card) -> bool:
        return any(held.rank == card.rank for held in self.serving)

    def with_card(self, card: Card) -> "Wanted":
        """Return the same, with that card among those to look for."""
        cards = _in_pack_order([(card,), self.cards])
        return self._replace(cards=cards, unnamed=_all_but(card, self.unnamed))

    def without_card(self, card: Card) -> "Wanted":
        """Return the same, with nothing that asks for that card."""
        return self._replace(
            cards=_all_but(card, self.cards),
            unnamed=_all_but(card, self.unnamed),
            only_wild=self.only_wild and not card.wild,
            any_pair=self.any_pair and not self._pairs_up(card),
        )


def wanted_by(prospects: Prospects, view: View) -> Wanted:
    """Return what to look for: cards for the melds that are nearest to being complete.

    A card is left out if the view shows that every copy is held or on the table.
    """
    serving = tuple(prospects.cards_in_use())
    if view.table.rules.wilds and prospects.search_finished and not prospects.helpful_cards:
        return Wanted(serving=serving, only_wild=prospects.short > 0)
    available = Counter(view.table.pack)
    available.subtract(view.hand)
    available.subtract(card for meld in view.table.melds for card in meld.cards)
    choices = [choice for choice in _choices(prospects) if any(map(available.get, choice))]
    has_few_ranks = len([choice for choice in choices if len(choice) > 1]) <= MOST_NAMED
    if prospects.short == 1 and has_few_ranks and len(choices) <= _MOST_WINNERS:
        return Wanted(_in_pack_order(choices), serving)
    started = [choice for choice in choices if prospects.gap_for(choice[0]).held >= _STARTED]
    if not started and not has_few_ranks:
        return Wanted(serving=serving, any_pair=True)

    def tier(choice: Pile) -> tuple[int, bool]:
        # One card short, any of them will do, however many jokers its meld would take.
        holes = prospects.gap_for(choice[0]).holes if prospects.short > 1 else 1
        return holes, not _suits_a_shown_meld(choice, prospects.near)

    def promise(choice: Pile) -> tuple[tuple[int, bool], Gap, int]:
        return tier(choice), prospects.gap_for(choice[0]), -sum(available[card] for card in choice)

    if prospects.short == 1:
        cards = _in_pack_order(sorted(choices, key=promise)[:MOST_NAMED])
        unnamed = tuple(card for card in _in_pack_order(choices) if card not in cards)
        return Wanted(cards, serving, unnamed)
    named: list[Pile] = []
    for _, group in groupby(sorted(started or choices, key=promise), tier):
        equals = list(group)
        if named and len(named) + len(equals) > MOST_NAMED:
            break
        named += equals[:MOST_NAMED]
    return Wanted(_in_pack_order(named), serving)


def _suits_a_shown_meld(choice: Pile, near: Nearness) -> bool:
    """Return whether the choice is of the suit or rank of a meld that is shown as unfinished."""
    card = choice[0]
    return any(
        card.suit == partial.lacks[0].suit if partial.run else card.rank == partial.lacks[0].rank
        for partial in near.partials
        if partial.lacks and (len(choice) == 1 or not partial.run)
    )


def _all_but(card: Card, cards: Pile) -> Pile:
    return tuple(each for each in cards if each != card)


def _in_pack_order(choices: Sequence[Pile]) -> Pile:
    return tuple(card for card in PACK if any(card in choice for choice in choices))


def _choices(prospects: Prospects) -> list[Pile]:
    """Return the helpful cards singly, but a rank as one if any suit of it would do as well."""
    choices: list[Pile] = []
    for _, group in groupby(sorted(prospects.helpful_cards, key=_rank), _rank):
        cards = tuple(group)
        if len(cards) < len(SUITS):
            choices += [(card,) for card in cards]
            continue
        # Some suit may fill a run too, and so matter more than the rest of its rank.
        worst = max(prospects.gap_for(card) for card in cards)
        better = [card for card in cards if prospects.gap_for(card) < worst]
        choices += [(card,) for card in better]
        choices.append(tuple(sorted(cards, key=lambda card: card in better)))
    return choices


def _rank(card: Card) -> int:
    return card.rank
