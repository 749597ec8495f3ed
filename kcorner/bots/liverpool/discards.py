"""The discards that a level may choose from, and those to be wary of."""

from kcorner.bots.liverpool.opponent_model import Rivals, meld_mates
from kcorner.bots.liverpool.turns import idle_cards
from kcorner.core.cards import Card
from kcorner.games.liverpool.bookkeeping import prospects_of
from kcorner.games.liverpool.model import naturals_in
from kcorner.games.liverpool.scoring import dearest_first
from kcorner.games.liverpool.views import View

_WELL_STARTED = 3
"""A run of this many cards is needed even where another would leave the hand as near."""


def sound_discards(view: View) -> list[Card]:
    """Return each natural card once, but none that breaks a needed run while a duplicate could go.

    A wild card is returned only if the hand has nothing else, and then the dearest.
    """
    cards = sorted(set(naturals_in(view.hand)))
    if not cards:
        return dearest_first(view.table.rules, view.hand)[:1]
    duplicates = [card for card in cards if view.hand.count(card) > 1]
    needs_runs = view.table.contract.runs and not view.table.is_down(view.seat)
    if not duplicates or not needs_runs:
        return cards
    prospects = prospects_of(view)
    spare_duplicates = [card for card in duplicates if prospects.can_spare(card)]
    if not spare_duplicates:
        return cards

    def loses_helpers(card: Card) -> bool:
        return prospects.helpful_cards_without(card) != prospects.helpful_cards

    has_useless_duplicate = not all(map(loses_helpers, spare_duplicates))

    def breaks_a_run(card: Card) -> bool:
        run_length = prospects.longest_run_with(card)
        if not prospects.can_spare(card):
            return run_length > 0
        return has_useless_duplicate and run_length >= _WELL_STARTED and loses_helpers(card)

    return [card for card in cards if not breaks_a_run(card)]


def sound_idle_cards(view: View) -> list[Card]:
    """Return the sound discards that aren't helping the hand, or all of them if each one is."""
    sound = sound_discards(view)
    idle = [card for card in idle_cards(view) if card in sound]
    return idle or sound


def _bought_since_its_turn(view: View, seat: int) -> list[Card]:
    bought = []
    for event in reversed(view.events):
        if event.seat != seat:
            continue
        if event.kind == "discard":
            break
        if event.kind == "buy" and event.card:
            bought.append(event.card)
    return bought


def feeds_the_next_seat(view: View, card: Card) -> bool:
    """Return whether the card could share a meld with one that the next seat has just bought."""
    table = view.table
    next_seat = (table.turn + 1) % table.seats
    if next_seat == view.seat:
        return False
    return bool(meld_mates(table.contract, _bought_since_its_turn(view, next_seat), card))


def lets_a_rival_out(view: View, card: Card) -> bool:
    """Return whether a rival with one card left could lay this one off, and so go out."""
    return any(view.counts[seat] == 1 for seat in Rivals(view).who_can_lay_off(card))
