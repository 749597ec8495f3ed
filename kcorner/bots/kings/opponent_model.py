"""What the play so far says of the other players: their styles, and the cards they can't hold.

It is Bayes' rule over the styles of `styles`. Each rival starts with the same prior, which is then
multiplied by how likely each style makes its turns, in this hand and in the last few.
"""

from functools import lru_cache
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, power
from kcorner.bots.kings.cardset import (
    ACES,
    ALL_CARDS,
    FIRST_COPIES,
    KIND,
    KINGS,
    CardSet,
    both_copies,
    free_sides,
    one_of,
    open_places,
)
from kcorner.bots.kings.past_turns import PastTurn, past_turns, with_hands
from kcorner.bots.kings.styles import LOW_CARDS, MUST_PLAY_STYLES, Style, cards_for, spares_pay
from kcorner.games.kings.model import Event
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.views import View

Odds = dict[Style, float]

Slot = tuple[CardSet, CardSet]
"""A face-down card in a hand: the kinds that it can't be, and those that it is unlikely to be."""

_UNKNOWN: Slot = (0, 0)
_KING_KINDS = KINGS & FIRST_COPIES

_PRIOR: Odds = {"greedy": 0.25, "brisk": 0.45, "blocking": 0.13, "hoarding": 0.13, "waiting": 0.04}
_HANDS_RECALLED = 8
_TURNS_RECALLED = 12  # Of each seat, in each earlier hand.
_FADING = 0.8  # The weight of a hand beside the one after it.
_SURE_OF_HOARDER = 0.8
_SURE_OF_GREEDY = 0.98  # This is higher, since anybody looks greedy in a turn with little choice.

# These are the likelihoods of turns that don't suit a style.
_SLIP = 0.03  # The style would never play it.
_SHOWN_SLIP = 2 * _SLIP  # The cards, once shown, prove that it wasn't the style's choice.
_CAREFUL_SLIP = 4 * _SLIP  # The style stands for any careful player, and those vary.
_IMPOSSIBLE_CARD = 5 * _SLIP  # The style would have played that card earlier.
_PER_HIGH_BUILD = 0.4  # A blocker makes a build that it would usually keep.
_PER_FURTHER_CARD = 0.6  # One more card differs from the style's choice.
_MOST_FURTHER_CARDS = 4


class Reading(NamedTuple):
    """What follows about a face-down hand, if its holder plays in a given style."""

    slots: list[Slot]  # The oldest is first. The longer a card is held, the more is known of it.
    likelihood: float  # How well the style explains the holder's turns in this hand.


class Rival(NamedTuple):
    """The chance that a player has each style, and what its hand is like under each."""

    odds: Odds
    readings: dict[Style, Reading]


def read_rivals(view: View) -> dict[int, Rival]:
    """Return what is known of each seat in the hand, other than the one to act."""
    turns = list(past_turns(view))
    rivals = {}
    for seat in view.table.seats:
        if seat != view.table.turn:
            readings = {style: _read_hand(view, turns, seat, style) for style in _PRIOR}
            rivals[seat] = Rival(_style_odds(view, seat, readings), readings)
    return rivals


def rivals_are_predictable(view: View) -> bool:
    """Return whether every rival is almost surely greedy or a hoarder."""
    return all(
        odds["greedy"] > _SURE_OF_GREEDY or odds["hoarding"] + odds["waiting"] > _SURE_OF_HOARDER
        for odds, _ in read_rivals(view).values()
    )


def faces_hoarder(view: View) -> bool:
    """Return whether some rival is very likely to be holding its cards back.

    Between two players, a blocker whose hand is growing does the same harm as a true hoarder.
    """
    rivals = read_rivals(view)
    for seat, (odds, _) in rivals.items():
        hoarding = odds["hoarding"] + odds["waiting"]
        hand_is_growing = view.counts[seat] > view.table.rules.hand_size + 1
        if len(rivals) == 1 and hand_is_growing:
            hoarding += odds["blocking"]
        if hoarding > _SURE_OF_HOARDER:
            return True
    return False


def _style_odds(view: View, seat: int, readings: dict[Style, Reading]) -> Odds:
    """Return the chance that a seat plays in each style, from this hand and the earlier ones."""
    priors = dict(_PRIOR)
    if view.table.rules.must_play:
        for style in priors:
            if style not in MUST_PLAY_STYLES:
                priors[style] = 0
    odds = {style: prior * readings[style].likelihood for style, prior in priors.items()}
    for age, past_hand in enumerate(reversed(view.past[-_HANDS_RECALLED:]), 1):
        weight = power(_FADING, age)
        for style, likelihood in _shown_likelihoods(past_hand)[seat].items():
            odds[style] *= power(likelihood, weight)
    total = add_up(odds.values())
    if not total:
        return priors
    return {style: share / total for style, share in odds.items()}


@lru_cache(maxsize=4 * _HANDS_RECALLED)
def _shown_likelihoods(view: View) -> tuple[Odds, ...]:
    """Return, by seat, how well each style explains its turns in a hand that was shown face up."""
    likelihoods = tuple(dict.fromkeys(_PRIOR, 1.0) for _ in view.counts)
    turns = list(past_turns(view))[: _TURNS_RECALLED * len(view.table.seats)]
    may_keep_spare = spares_pay(view.table.rules)
    for turn, hand in with_hands(view, turns):
        if turn.obliged:
            continue
        for style in _PRIOR:
            expected = cards_for(style, turn.laid, hand, turn.empty_sides > 0, may_keep_spare)
            if differing := (expected ^ turn.played).bit_count():
                slip = _CAREFUL_SLIP if style == "blocking" else _SHOWN_SLIP
                further = min(differing - 1, _MOST_FURTHER_CARDS)
                likelihoods[turn.seat][style] *= slip * power(_PER_FURTHER_CARD, further)
    return likelihoods


def _read_hand(view: View, turns: list[PastTurn], seat: int, style: Style) -> Reading:
    """Follow a seat's face-down cards through this hand, supposing that it plays in that style."""
    rules = view.table.rules
    own_turns = [turn for turn in turns if turn.seat == seat]
    actions = [event.kind for turn in own_turns for event in turn.events]
    cards_dealt = view.counts[seat] + actions.count("play") - actions.count("draw")
    slots = [_UNKNOWN] * cards_dealt
    likelihood = 1.0
    for turn in own_turns:
        judged = False
        for event in turn.events:
            if not judged and not turn.obliged and _ends_choice(rules, event):
                judged = True
                likelihood *= _turn_likelihood(turn, style, slots)
                slots = _slots_after(turn, style, slots, spares_pay(rules))
            if event.kind == "draw":
                slots.append(_UNKNOWN)
            elif event.kind == "play" and event.card:
                slot = _oldest_slot_for(one_of(KIND[event.card]), slots)
                if slot is None:
                    likelihood *= _IMPOSSIBLE_CARD
                    slot = 0
                if judged:  # A card played after the choice is the one just drawn.
                    slot = -1
                del slots[slot]
        if rules.forced_kings:
            slots = [(impossible | _KING_KINDS, unlikely) for impossible, unlikely in slots]
    return Reading(slots, likelihood)


def _oldest_slot_for(card: CardSet, slots: list[Slot]) -> int | None:
    """Return the index of the first slot that could hold the card, or None."""
    for index, (impossible, _) in enumerate(slots):
        if not impossible & card:
            return index
    return None


def _ends_choice(rules: Rules, event: Event) -> bool:
    """Return whether the event shows that the player has played all that it chose to."""
    if event.kind == "draw":
        return rules.draw != "start"
    return event.kind in ("pass", "end")


def _slots_after(
    turn: PastTurn, style: Style, slots: list[Slot], may_keep_spare: bool
) -> list[Slot]:
    """Return the slots, with the kinds ruled out that the style would have played in that turn."""
    fits = open_places(turn.laid_after)
    below_fills = above_fills = 0  # The kinds below and above a card that it put on a side.
    if turn.fills:
        below_fills = _kinds_below(max(turn.fills))
        lowest_fill = min(turn.fills)
        above_fills = FIRST_COPIES & ~lowest_fill & ~_kinds_below(lowest_fill)
    now_impossible, now_unlikely = {
        "greedy": (fits | above_fills, 0),
        "brisk": (fits, below_fills),
        "blocking": (0, _KING_KINDS | below_fills | (fits & LOW_CARDS)),
        "hoarding": (below_fills, 0),
        "waiting": (0, fits & ACES),
    }[style]
    after = [
        (impossible | now_impossible, unlikely | now_unlikely) for impossible, unlikely in slots
    ]
    if style == "brisk" and may_keep_spare and turn.played and slots:
        after[-1] = _KING_KINDS, FIRST_COPIES & ~fits  # One card is probably a spare, which fits.
    return after


def _kinds_below(card: CardSet) -> CardSet:
    """Return every kind that is lower than a single card's."""
    return (card - 1) & FIRST_COPIES


def _turn_likelihood(turn: PastTurn, style: Style, slots: list[Slot]) -> float:
    """Return roughly how likely a player of that style was to play the turn, from those slots."""
    cards = turn.played.bit_count()
    if style == "hoarding":
        expected = 1 if turn.empty_sides else 0
        typical = not turn.moved_pile and cards == len(turn.fills) == expected
        return 1 if typical else _SLIP
    if style == "waiting":
        return _CAREFUL_SLIP if turn.played & ~ACES else 1
    if free_sides(turn.laid_after):  # The other styles all fill a free side.
        return _CAREFUL_SLIP if style == "blocking" else _SLIP
    if not cards:
        willing = KINGS | LOW_CARDS if style == "blocking" else ALL_CARDS
        would_play = open_places(turn.laid) & willing
        return _SLIP + (1 - _SLIP) * _chance_of_none(would_play, turn.laid, slots)
    if style == "blocking":
        high_cards = (turn.played & ~KINGS & ~LOW_CARDS).bit_count()
        return power(_PER_HIGH_BUILD, max(0, high_cards - len(turn.fills)))
    return 1


def _chance_of_none(kinds: CardSet, laid: CardSet, slots: list[Slot]) -> float:
    """Return the chance that none of these face-down cards is of those kinds."""
    cards = both_copies(kinds)
    chance = 1.0
    for impossible, unlikely in slots:
        possible = ALL_CARDS & ~laid & ~both_copies(impossible | unlikely)
        if matching := possible & cards:
            chance *= 1 - matching.bit_count() / possible.bit_count()
    return chance
