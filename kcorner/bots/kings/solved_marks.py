"""The coach's marks in a solved ending, where a cost is what best play on both sides comes to."""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import expert
from kcorner.bots.kings.cardset import KIND, kinds, minus
from kcorner.bots.kings.differences import MOST_NAMED, Difference, missed_way_out, named, price
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.payoffs import GOING_OUT, card_worth, payoff
from kcorner.bots.kings.steps import step_after
from kcorner.bots.kings.styles import shedding_cards
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.games.kings.model import Move
from kcorner.games.kings.scoring import has_pool, paid

_LEAST_COST = 3  # In cards. Less than this isn't worth a mark in a hand that is decided.


def win_given_up(
    ending: Ending, played: Sequence[Move], thinking: Thinking
) -> Judgement[Move] | None:
    view = ending.view
    reply = _reply(ending, played)
    better = expert.choose(view, ending, thinking)
    if view.table.rules.scoring == "corners":
        mine, theirs = (
            TurnBuilder(view, p).table.corners[view.table.turn] for p in (better, played)
        )
        cost = mine - theirs + GOING_OUT
        if cost < 0:  # A corner is worth more than going out.
            return None
    else:
        cost = _worth(ending, better, True) - _worth(ending, played, False)
    if missed := missed_way_out(view, better, played):
        words = f"{missed.words}; instead, your rival can {reply}"
        return Judgement(better, cost, words, missed.kind)
    words = f"you win by force this way; after the turn you played, your rival can {reply}"
    return Judgement(better, cost, words, "gave up a forced win")


def in_a_win(ending: Ending, played: Sequence[Move]) -> Judgement[Move] | None:
    better = ending.best_score()
    gain = _exact_gain(ending, better, played)
    if not gain:
        return None
    rules = ending.view.table.rules
    words = f"you win by force either way, but this way the win is worth {price(rules, gain)} more"
    missed = missed_way_out(ending.view, better, played)
    return Judgement(better, gain, words, missed.kind if missed else "settled for a smaller win")


def in_a_loss(ending: Ending, played: Sequence[Move]) -> Judgement[Move] | None:
    """A turn that fights on is never marked, since the rival may slip."""
    view = ending.view
    if view.table.must_play_drawn or not ending.lets_rival_out(played):
        return None
    better = ending.best_score()
    gain = _exact_gain(ending, better, played)
    if not gain:
        return None
    shed = Difference(view, better, played).shed
    deed = f"playing {named(shed)}" if 0 < len(shed) <= MOST_NAMED else "this turn"
    saved = price(view.table.rules, gain)
    words = f"your rival can win by force either way, but {deed} saves you {saved}"
    return Judgement(better, gain, words, "paid too much for a lost hand")


def _exact_gain(ending: Ending, better: Sequence[Move], played: Sequence[Move]) -> int:
    """Between two turns with the same winner. 0 if it is small, or out of reach."""
    winning = bool(ending.won)
    if not ending.stakes.matter:
        return 0
    best, actual = (ending.amount_after(plan, winning) for plan in (better, played))
    if best is None or actual is None:
        return 0
    gain = best - actual if winning else actual - best
    return gain if gain >= _LEAST_COST * card_worth(ending.view.table.rules) else 0


def _worth(ending: Ending, plan: Sequence[Move], winning: bool) -> float:
    """Where the score is out of reach, the loser is taken to shed what it can, and pay the rest."""
    view = ending.view
    table = ending.view.table
    amount = ending.amount_after(plan, winning) if ending.stakes.matter else 0
    if amount is None:
        laid, hand, _ = step_after(view, plan)
        losers = ending.position.other if winning else hand
        amount = max(
            table.rules.card_cost, ending.stakes.cost(minus(losers, shedding_cards(laid, losers)))
        )
    own, theirs = (
        paid(table, seat) * has_pool(table.rules)
        for seat in sorted(table.seats, key=lambda seat: seat != table.turn)
    )
    if winning:
        return payoff(table.rules, 1, True, own, theirs + amount)
    return payoff(table.rules, 1, False, own + amount, theirs)


def _reply(ending: Ending, played: Sequence[Move]) -> str:
    """How the rival wins after that turn."""
    if ending.lets_rival_out(played):
        return "go out at once"
    unseen = ending.view.unseen()
    cards = []
    for kind in kinds(ending.winning_reply(played)):
        cards.append(next(card for card in unseen if KIND[card] == kind and card not in cards))
    if 0 < len(cards) <= MOST_NAMED:
        return f"play {named(cards)} and win by force"
    return "win by force"
