"""The turns that a player might play instead of a hint's, for its reason to be held against."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random

from kcorner.bots.kings.cardset import KIND, cardset, one_of, playable_kinds
from kcorner.bots.kings.heuristic import greedy
from kcorner.bots.kings.move_generation import state_after
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder
from kcorner.core.cards import Card, by_rank
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View


def outcome(view: View, plan: Sequence[Move]) -> Hashable:
    """Return a key that is equal for turns that differ only in order, like cards or like places."""
    turn = TurnBuilder(view, plan)
    return state_after(view, plan), turn.corners, turn.table.moved, frozenset(turn.cheap_twins)


def view_after(view: View, moves: Sequence[Move]) -> View:
    """Return the seat's view once it has made some plays and pile moves of its turn."""
    if not moves:
        return view
    turn = TurnBuilder(view, moves)
    hands = list(view.hands)
    counts = list(view.counts)
    hands[turn.seat] = turn.hand
    counts[turn.seat] = len(turn.hand)
    events = view.events.then(*turn.events)
    return view._replace(table=turn.table, hands=tuple(hands), counts=tuple(counts), events=events)


def without_first_move(view: View, plan: Sequence[Move]) -> list[Plan]:
    """Return legal turns that do without the plan's first move, the most like it first."""
    first = plan[0]
    if first.kind in ("end", "draw"):
        return _distinct(view, plan, _with_one_more_card(view, plan))
    if first.card:
        return _distinct(view, plan, _keeping(view, plan, first.card))
    return _distinct(view, plan, _leaving_the_pile(view, plan))


def tempting_turns(view: View, plan: Sequence[Move]) -> list[Plan]:
    """Return the turns without its first move, with a card more, with least, and with most."""
    turns = [
        *without_first_move(view, plan),
        *_with_one_more_card(view, plan),
        TurnBuilder(view).finish(),
        greedy(view, Random(0)),
    ]
    return _distinct(view, plan, turns)


def _distinct(view: View, plan: Sequence[Move], turns: Iterable[Plan]) -> list[Plan]:
    """Return the first turn with each outcome, but for the plan's own."""
    by_outcome: dict[Hashable, Plan] = {}
    for turn in turns:
        by_outcome.setdefault(outcome(view, turn), turn)
    by_outcome.pop(outcome(view, plan), None)
    return list(by_outcome.values())


def _playable_cards(turn: TurnBuilder) -> list[Card]:
    """Return the cards that fit now or, if none does, those that would after a pile move."""
    cards = sorted(turn.hand, key=by_rank)
    kinds = playable_kinds(turn.laid, cardset(cards))
    fitting = [card for card in cards if turn.play_for(card)]
    return fitting or [card for card in cards if kinds & one_of(KIND[card])]


def _with_one_more_card(view: View, plan: Sequence[Move]) -> Iterator[Plan]:
    """Yield the same turn with each card that could be played at its end."""
    for card in _playable_cards(TurnBuilder(view, plan)):
        turn = TurnBuilder(view, plan)
        turn.play(card)
        yield turn.finish()


def _keeping(view: View, plan: Sequence[Move], card: Card) -> Iterator[Plan]:
    """Yield turns that keep the card: the rest of the plan, and then with another card first."""
    others = [other for other in _playable_cards(TurnBuilder(view)) if KIND[other] != KIND[card]]
    for opening in (None, *others):
        turn = TurnBuilder(view)
        if opening:
            turn.play(opening)
        for move in plan:
            is_wanted = move.card in turn.hand and move.card != card
            if move.card and is_wanted and playable_kinds(turn.laid, cardset([move.card])):
                turn.play(move.card)
        finished = turn.finish()
        if card in turn.hand:
            yield finished


def _leaving_the_pile(view: View, plan: Sequence[Move]) -> Iterator[Plan]:
    """Yield turns that move no pile at first: the plan's cards that still fit, or one card."""
    turn = TurnBuilder(view)
    for move in plan:
        if play := move.card and turn.play_for(move.card):
            turn.make(play)
    yield turn.finish()
    for play in TurnBuilder(view).plays_for(sorted(view.hand, key=by_rank)):
        yield TurnBuilder(view, [play]).finish()
