"""The discards that a level may choose from, and those to be wary of."""

from itertools import takewhile

from kcorner.bots.liverpool.opponent_model import Rivals, meld_mates
from kcorner.bots.liverpool.turns import idle_cards
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.bookkeeping import prospects_of
from kcorner.games.liverpool.views import View

_WELL_STARTED = 3
"""A run of this many cards is needed even where another would leave the hand as near."""


def sound_discards(view: View) -> list[Card]:
    """Each natural card once, but none that breaks a needed run while a duplicate could go.

    A joker is there only when the hand has nothing else.
    """
    cards = sorted(set(view.hand) - {JOKER})
    duplicates = [card for card in cards if view.hand.count(card) > 1]
    if not (duplicates and view.table.contract.runs) or view.table.is_down(view.seat):
        return cards or [JOKER]
    prospects = prospects_of(view)
    spare = list(filter(prospects.can_spare, duplicates))
    if not spare:
        return cards
    helpers = prospects.helpers
    useless = any(prospects.helpers_without(card) == helpers for card in spare)

    def breaks_a_run(card: Card) -> bool:
        run = prospects.longest_run_with(card)
        if not prospects.can_spare(card):
            return run > 0
        return useless and run >= _WELL_STARTED and prospects.helpers_without(card) != helpers

    return [card for card in cards if not breaks_a_run(card)]


def sound_idle_cards(view: View) -> list[Card]:
    """Those that aren't helping, if any of them is sound."""
    sound = sound_discards(view)
    return [card for card in idle_cards(view) if card in sound] or sound


def feeds_the_next_seat(view: View, card: Card) -> bool:
    """Whether the card could share a meld with one that that seat has bought since its turn."""
    table = view.table
    seat = (table.turn + 1) % table.seats
    if seat == view.seat:
        return False
    lately = takewhile(
        lambda event: (event.seat, event.kind) != (seat, "discard"), reversed(view.events)
    )
    bought = [event.card for event in lately if (event.seat, event.kind) == (seat, "buy")]
    return bool(meld_mates(table.contract, filter(None, bought), card))


def lets_a_rival_out(view: View, card: Card) -> bool:
    return any(view.counts[seat] == 1 for seat in Rivals(view).can_lay_off(card))
