"""Passes that need no key: a turn with no choice in it, and a run that the player has asked for."""

from typing import NamedTuple

from kcorner.core.cards import KING, Card, labels
from kcorner.core.text import count
from kcorner.games.kings.legality import builds_on, closing_move, places_for
from kcorner.games.kings.model import Move
from kcorner.games.kings.scoring import card_cost, usual_cost
from kcorner.games.kings.views import View
from kcorner.live import Update

_NEARLY_OUT = 3  # With no more cards stuck than this, moving piles might get rid of them all.


def has_no_choice(view: View) -> bool:
    """Return whether the viewer's whole turn can only be a pass."""
    if view.table.moved:  # They may yet take a move back.
        return False
    return view.legal_moves() == [closing_move(view.table, view.stock_size)]


def passed_last_turn(view: View) -> bool:
    """Return whether the viewer's last deed was a pass."""
    for event in reversed(view.events):
        if event.seat == view.seat and event.kind in ("play", "move", "pass"):
            return event.kind == "pass"
    return False


def _playable(view: View) -> set[Card]:
    """Return the held cards that fit somewhere, or would once others of them had been played."""
    found = {card for card in view.hand if places_for(card, view.table.piles)}
    for card in sorted(view.hand, key=lambda card: card.rank, reverse=True):
        if any(builds_on(card, other) for other in found):
            found.add(card)
    return found


def _drawn_cards_that_matter(before: View, now: View) -> list[Card]:
    """Return the playable cards drawn since `before` that the player would want to stop for.

    Somebody who is holding cards back on purpose will hold one more, unless it is a king, is
    made dear by the rule `costs`, or might let them go out.
    """
    playable = _playable(now)
    drawn = [card for card in now.hand if card in playable and card not in before.hand]
    if not _playable(before) or len(now.hand) - len(playable) <= _NEARLY_OUT:
        return drawn
    rules = now.table.rules
    dear = [card for card in drawn if rules.costs and card_cost(rules, card) > usual_cost(rules)]
    return [card for card in drawn if card.rank == KING or card in dear]


def what_changed(before: View, now: View) -> str:
    """Return why a run of passes should stop at the viewer's turn, or "" if it may go on."""
    if closing_move(now.table, now.stock_size) not in now.legal_moves():
        return "you must move"
    if now.table.piles != before.table.piles:
        return "the piles have changed"
    if drawn := _drawn_cards_that_matter(before, now):
        return f"you drew {labels(drawn)}"
    if before.stock_size and not now.stock_size:
        return "the stock has run out"
    return ""


class _DuePass(NamedTuple):
    """A pass that is about to be made, in the position with that serial."""

    serial: int
    forced: bool


class Passing:
    """Decides which of a lone player's turns pass with no key, and keeps count of those that do."""

    def __init__(self) -> None:
        self._run_began: View | None = None  # The position in which the player asked for a run.
        self._hand_number = 0
        self._due: _DuePass | None = None
        # What has happened since the player's last key.
        self._forced_passes = 0
        self._stopped_because = ""

    @property
    def running(self) -> bool:
        """Whether the player has asked to go on passing."""
        return self._run_began is not None

    def start_run(self, view: View) -> None:
        self._run_began = view

    def stop_run(self) -> None:
        self._run_began = None

    def news(self, view: View) -> str:
        """Return a sentence on what has happened with no key, or "" if nothing has."""
        if self._stopped_because:
            return f"Stopped passing: {self._stopped_because}."
        turns = self._forced_passes
        if not turns:
            return ""
        times = "" if turns == 1 else f" {turns} times"
        chips = turns * view.table.rules.pass_cost
        price = f", for {count(chips, 'chip')}" if chips else ""
        return f"Nothing fitted, so you passed{times}{price}."

    def clear_news(self) -> None:
        self._forced_passes = 0
        self._stopped_because = ""

    def follow(self, update: Update[View, Move]) -> None:
        """Count the pass that was due, if play has moved on. A new hand starts afresh."""
        if self._due and self._due.serial != update.serial:
            self._forced_passes += self._due.forced
            self._due = None
        if update.number != self._hand_number or update.to_act is None or update.stand_in:
            self._hand_number = update.number
            self._due = None
            self.stop_run()
            self.clear_news()

    def pass_for(self, update: Update[View, Move], assisted: bool) -> Move | None:
        """Return the pass to make for the seat to act, or None to leave the turn to its player."""
        if not update.plays_alone or update.stopped:
            return None
        self.follow(update)
        self._due = None
        view = update.view
        forced = assisted and has_no_choice(view)
        if not forced:
            if self._run_began is None:
                return None
            if reason := what_changed(self._run_began, view):
                self.stop_run()
                self._stopped_because = reason
                return None
        self._due = _DuePass(update.serial, forced)
        return closing_move(view.table, view.stock_size)
