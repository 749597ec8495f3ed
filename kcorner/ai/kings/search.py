"""Choosing a turn by playing out sampled deals."""

from collections.abc import Sequence

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.kings.lines import Line, laid_cards, way_out
from kcorner.ai.kings.styles import brisk_cards, greedy_cards, most_cards, sparing_cards
from kcorner.ai.kings.tally import KIND, KINGS, minus, one, plus, tally
from kcorner.game.dealing import left_of
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View


def _play_out(view: View, played: int | None, thinking: Thinking) -> tuple[int, list[int]]:
    thinking.check()
    stock, seat, laid = view.unseen(), view.table.turn, laid_cards(view.events)
    thinking.rng.shuffle(stock)
    hands = [
        tally(hand or [stock.pop() for _ in range(size)])
        for hand, size in zip(view.hands, view.counts, strict=True)
    ]
    while True:
        played = greedy_cards(laid, hands[seat]) if played is None else played
        laid, hands[seat], played = plus(laid, played), minus(hands[seat], played), None
        if not hands[seat]:
            return seat, [hand.bit_count() + 9 * (hand & KINGS).bit_count() for hand in hands]
        if stock:
            hands[seat] = plus(hands[seat], one(KIND[stock.pop()]))
        seat = left_of(seat, view.table.seats)


def _worth(view: View, played: int, thinking: Thinking) -> float:
    ends = [_play_out(view, played, thinking) for _ in range(100)]
    me = view.table.turn
    return sum(sum(costs) if winner == me else -costs[me] for winner, costs in ends) / len(ends)


def best_plan(view: View, level: str, thinking: Thinking) -> tuple[Move, ...]:
    if out := way_out(view):
        return out
    line, hand = Line(view), tally(view.hand)
    laid = line.laid
    options = {most_cards(laid, hand), brisk_cards(laid, hand, True), sparing_cards(laid, hand)}
    line.play_all(max(sorted(options), key=lambda cards: _worth(view, cards, thinking)), tidy=True)
    return line.closed()


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement | None:
    if (out := way_out(view)) and (line := Line(view, played)).hand:
        cards = tally(move.card for move in line.moves if move.card)
        return Judgement(
            out, _worth(view, tally(view.hand), thinking) - _worth(view, cards, thinking)
        )
    return None


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    winners = [_play_out(view, None, thinking)[0] for _ in range(200)]
    return tuple(winners.count(seat) / len(winners) for seat in range(len(view.counts)))
