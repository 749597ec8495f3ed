"""What the play so far says of the other players: their styles, and the cards they can't hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, power
from kcorner.bots.kings.cardset import (
    EVERY,
    FIRSTS,
    KIND,
    KINGS,
    cardset,
    free_sides,
    one,
    plus,
    wanted,
)
from kcorner.bots.kings.styles import ACES, FORTHRIGHT, LOW, Style, cards_for, spares_pay
from kcorner.games.kings.model import SIDES, Event
from kcorner.games.kings.views import View

Odds = dict[Style, float]

_PRIOR: Odds = {"greedy": 0.25, "brisk": 0.45, "blocking": 0.13, "hoarding": 0.13, "waiting": 0.04}
_HANDS_RECALLED = 8
_TURNS_RECALLED = 12  # Of each seat, in each earlier hand.
_FADING = 0.8  # The weight of a hand beside the one after it.
_SURE = 0.8  # Of a hoarder, before `normal` stops playing freely.
_CERTAIN = 0.98  # Of a greedy player, whom anybody resembles in a turn with little choice.
_SLIP = 0.03  # The chance of a turn that a style would never play.


@dataclass
class PastTurn:
    """One finished turn. `laid` and `empty` are the layout that the player chose from.

    `played` leaves out forced kings, and a card that was drawn until it fitted.
    """

    seat: int
    obliged: bool
    laid: int = 0
    empty: int = 0
    events: list[Event] = field(default_factory=list)
    played: int = 0
    fills: list[int] = field(default_factory=list)
    moved_pile: bool = False
    passed: bool = False

    @property
    def after(self) -> int:
        return plus(self.laid, self.played)

    @property
    def chose(self) -> bool:
        return bool(self.played or self.moved_pile or self.passed)


def past_turns(view: View) -> Iterator[PastTurn]:
    """A turn that won is left out."""
    laid = 0
    empty = len(SIDES)
    idle = 0
    turn = None
    for event in view.events:
        kind = event.kind
        card = one(KIND[event.card]) if event.card and kind in ("play", "turn up") else 0
        fills = bool(card) and event.target in SIDES and not event.onto
        if kind != "turn up" and not (event.forced and kind == "move"):
            turn = turn or PastTurn(event.seat, obliged=idle >= len(view.table.seats))
            turn.events.append(event)
            if not turn.chose:
                turn.laid = laid
                turn.empty = empty
            if not (event.forced or turn.passed):
                turn.played = plus(turn.played, card)
                if fills:
                    turn.fills.append(card)
                turn.moved_pile |= kind == "move"
                turn.passed = kind == "pass"
            if kind == "end":
                idle = idle + 1 if turn.passed and len(turn.events) == 2 else 0
                yield turn
                turn = None
        laid = plus(laid, card)
        empty += (kind == "move") - fills


Slot = tuple[int, int]
"""A face-down card: the kinds that it can't be, and those that it is unlikely to be."""


class Reading(NamedTuple):
    """A face-down hand, if its holder plays in some style, and how well that explains the play."""

    slots: list[Slot]
    likelihood: float


def read_hand(view: View, turns: list[PastTurn], seat: int, style: Style) -> Reading:
    """`slots` is oldest first, since the longer a card has been held, the more is known of it."""
    rules = view.table.rules
    likelihood = 1.0
    own = [turn for turn in turns if turn.seat == seat]
    kinds_seen = [event.kind for turn in own for event in turn.events]
    slots = [(0, 0)] * (view.counts[seat] + kinds_seen.count("play") - kinds_seen.count("draw"))
    for turn in own:
        judged = False
        for event in turn.events:
            if not (judged or turn.obliged) and _ends_choice(view, event):
                judged = True
                likelihood *= _turn_likelihood(turn, style, slots)
                slots = _after_turn(turn, style, slots, spares_pay(rules))
            if event.kind == "draw":
                slots.append((0, 0))
            elif event.kind == "play" and event.card:
                card = one(KIND[event.card])
                fitting = [at for at, (never, _) in enumerate(slots) if not never & card]
                likelihood *= 1 if fitting else 5 * _SLIP
                del slots[-1 if judged else fitting[0] if fitting else 0]
        if rules.forced_kings:
            slots = [(never | KINGS & FIRSTS, seldom) for never, seldom in slots]
    return Reading(slots, likelihood)


def _ends_choice(view: View, event: Event) -> bool:
    return (
        view.table.rules.draw != "start" if event.kind == "draw" else event.kind in ("pass", "end")
    )


def _after_turn(turn: PastTurn, style: Style, slots: list[Slot], passes_cost: bool) -> list[Slot]:
    """What is learnt of the cards that stayed in hand."""
    kings = KINGS & FIRSTS
    fits = wanted(turn.after)
    lower = max(turn.fills, default=1) - 1 & FIRSTS
    higher = -(min(turn.fills) << 2) & FIRSTS if turn.fills else 0
    never, seldom = {
        "greedy": (fits | higher, 0),
        "brisk": (fits, lower),
        "blocking": (0, kings | lower | fits & LOW),
        "hoarding": (lower, 0),
        "waiting": (0, fits & ACES),
    }[style]
    learnt = [(was_never | never, was_seldom | seldom) for was_never, was_seldom in slots]
    if style == "brisk" and passes_cost and turn.played and slots:
        learnt[-1] = kings, FIRSTS & ~fits  # The card kept to save a pass.
    return learnt


def _turn_likelihood(turn: PastTurn, style: Style, slots: list[Slot]) -> float:
    cards = turn.played.bit_count()
    if style == "hoarding":
        usual = not turn.moved_pile and cards == len(turn.fills) == min(turn.empty, 1)
        return 1 if usual else _SLIP
    if style == "waiting":
        return 4 * _SLIP if turn.played & ~ACES else 1
    if free_sides(turn.after):
        return 4 * _SLIP if style == "blocking" else _SLIP
    if not cards:
        due = wanted(turn.laid) & (KINGS | LOW if style == "blocking" else EVERY)
        return _SLIP + (1 - _SLIP) * _holds_none(due, turn.laid, slots)
    if style == "blocking":
        return power(0.4, max(0, (turn.played & ~KINGS & ~LOW).bit_count() - len(turn.fills)))
    return 1


def _holds_none(kinds: int, laid: int, slots: list[Slot]) -> float:
    """The chance that none of these face-down cards is of those kinds."""
    pools = (EVERY & ~laid & ~(3 * (never | seldom)) for never, seldom in slots)
    return prod(
        1 - (due.bit_count() / pool.bit_count()) for pool in pools if (due := pool & 3 * kinds)
    )


def _hands_faced(view: View, turns: list[PastTurn]) -> Iterator[tuple[PastTurn, int]]:
    """Each turn of an open view, with the hand that the player chose from."""
    hands = [set(hand or ()) for hand in view.hands]
    for event in reversed(view.events):
        if event.card and event.kind in ("play", "draw"):
            hands[event.seat] ^= {event.card}
    for turn in turns:
        chose = False
        for event in turn.events:
            if not chose and not (event.forced or event.kind == "draw"):
                chose = True
                yield turn, cardset(hands[turn.seat])
            if event.card and event.kind in ("play", "draw"):
                hands[event.seat] ^= {event.card}


@lru_cache(maxsize=4 * _HANDS_RECALLED)
def _shown_styles(view: View) -> tuple[Odds, ...]:
    """How well each style explains each seat's turns, in a hand that has been shown face up."""
    odds = tuple(dict.fromkeys(_PRIOR, 1.0) for _ in view.counts)
    turns = [*past_turns(view)][: _TURNS_RECALLED * len(view.table.seats)]
    passes_cost = spares_pay(view.table.rules)
    for turn, hand in _hands_faced(view, turns):
        for style in () if turn.obliged else _PRIOR:
            choice = cards_for(style, turn.laid, hand, turn.empty > 0, passes_cost)
            if apart := (choice ^ turn.played).bit_count():
                # Nobody blocks by rote, so that style stands for any careful player.
                slip = 4 * _SLIP if style == "blocking" else 2 * _SLIP
                odds[turn.seat][style] *= slip * power(0.6, min(apart - 1, 4))
    return odds


def style_odds(view: View, seat: int, readings: dict[Style, Reading]) -> Odds:
    """The chance that a seat plays in each style."""
    priors = dict(_PRIOR)
    if view.table.rules.must_play:
        priors = {style: prior if style in FORTHRIGHT else 0 for style, prior in priors.items()}
    odds = {style: prior * readings[style].likelihood for style, prior in priors.items()}
    for age, past in enumerate(reversed(view.past[-_HANDS_RECALLED:]), 1):
        fading = power(_FADING, age)
        for style, likelihood in _shown_styles(past)[seat].items():
            odds[style] *= power(likelihood, fading)
    total = add_up(odds.values())
    return {style: weight / total for style, weight in odds.items()} if total else priors


class Rival(NamedTuple):
    odds: Odds
    readings: dict[Style, Reading]


def read_rivals(view: View) -> dict[int, Rival]:
    turns = [*past_turns(view)]
    rivals = {}
    for seat in view.table.seats:
        if seat != view.table.turn:
            readings = {style: read_hand(view, turns, seat, style) for style in _PRIOR}
            rivals[seat] = Rival(style_odds(view, seat, readings), readings)
    return rivals


def plays_by_rote(view: View) -> bool:
    """Whether every rival is all but surely greedy or a hoarder, whose turns can be foreseen."""
    return all(
        odds["greedy"] > _CERTAIN or odds["hoarding"] + odds["waiting"] > _SURE
        for odds, _ in read_rivals(view).values()
    )


def faces_hoarder(view: View) -> bool:
    """Between two players, one who sits on a growing hand does the same harm as a true hoarder."""
    rivals = read_rivals(view)
    for seat, (odds, _) in rivals.items():
        growing = len(rivals) == 1 and view.counts[seat] > view.table.rules.hand_size + 1
        harmful = odds["hoarding"] + odds["waiting"]
        if growing:
            harmful += odds["blocking"]
        if harmful > _SURE:
            return True
    return False
