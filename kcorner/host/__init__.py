"""A live game with no screen: its session, its bots, their pace and its file."""

from kcorner.host.hosting import Host
from kcorner.host.lesson import Guidance, Lesson, Step
from kcorner.host.seat import Refusal, Seat, Seats, Update

__all__ = ["Guidance", "Host", "Lesson", "Refusal", "Seat", "Seats", "Step", "Update"]
