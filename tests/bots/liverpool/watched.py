"""Views with a made-up past, for testing what a bot makes of its rivals' play."""

from kcorner.core.events import EventLog
from kcorner.games.liverpool.model import Event
from tests.rules.liverpool_positions import cards, look, position

RIVALS = ["3C 6D 3C 6D 3D 6C 3H 6H 3S 6S"] * 3


def seen(held, *events, **given):
    """The view of a seat that holds those cards, and has seen those events."""
    state = position(held, *RIVALS, stock="2C " * 60, **given)
    return look(state._replace(events=EventLog(events)))


def did(kind, seat, text):
    """An event of that kind for each of the cards."""
    return [Event(kind, seat, card) for card in cards(text)]
