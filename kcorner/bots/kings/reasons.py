"""A hint's reason: what a plan's first move is for, or how the plan beats doing without it."""

from collections.abc import Sequence
from functools import cache, partial

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.cardset import KIND, can_play, cardset, minus, one_of, playable_kinds
from kcorner.bots.kings.differences import (
    Difference,
    amount_text,
    odds_text,
    rival_text,
    sure_to_fit,
)
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.estimates import Estimate, estimate
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder
from kcorner.core.cards import Card, by_rank
from kcorner.core.text import count
from kcorner.games.kings.model import SIDES, Move
from kcorner.games.kings.views import View

_DEALS = 1024
_LEAST_GAIN_TOLD = 0.1  # Of a chip, point, corner or win.


def explain(view: View, plan: Sequence[Move], ending: Ending | None, thinking: Thinking) -> str:
    """Return a true reason for the plan's first move. `ending` is the view's `ending_of`."""
    first = plan[0]
    if not TurnBuilder(view, plan).hand:
        if len(plan) == 1:
            return f"the {first.card} is your last card, so you go out"
        return f"you can go out this turn, in {len(plan)} moves"
    if ending and ending.won is False and view.table.rules.scoring != "corners":
        return _why_in_lost_ending(ending, plan)
    if ending and ending.won and ending.wins_after(plan):
        return _why_in_won_ending(ending, plan)
    if view.table.must_play_drawn:
        return f"the {first.card} just drawn must be played"
    if first.kind in ("end", "draw"):
        return _why_stop(view, plan, thinking)
    if TurnBuilder(view, [first]).table.corners != view.table.corners:
        return "this brings a corner down to its ace, so you collect it"
    if first.card:
        return _why_play(view, first.card, plan, thinking)
    return _why_move_pile(view, plan)


def _why_in_lost_ending(ending: Ending, plan: Sequence[Move]) -> str:
    """Return the reason for a plan in an ending that the rival wins by force."""
    view = ending.view
    lost = "your rival can win by force"
    if view.legal_moves() == [Move(view.table.turn, "end")]:
        return f"you have no move, and {lost}"
    if ending.lets_rival_out(plan):
        left = count(len(TurnBuilder(view, plan).hand), "card")
        return f"{lost} and go out next turn, which would catch you with {left}"
    return f"{lost}, so hope for a slip: this way they can't go out next turn"


def _why_in_won_ending(ending: Ending, plan: Sequence[Move]) -> str:
    """Return the reason for a plan that keeps a forced win."""
    view = ending.view
    turn = TurnBuilder(view, plan)
    if not (view.table.must_play_drawn or view.table.rules.must_play):
        for card in _playable_cards(turn):
            if ending.lets_rival_out(_plan_with(view, plan, card)):
                return f"you win by force, but keep the {card}: playing it lets your rival go out"
    if not playable_kinds(turn.laid, ending.position.other):
        return "you win by force: this leaves your rival no card to play"
    return "you win by force: whatever your rival plays, you can go out first"


def _why_stop(view: View, plan: Sequence[Move], thinking: Thinking) -> str:
    """Return the reason for a plan that makes no further move."""
    turn = TurnBuilder(view)
    playable = _playable_cards(turn)
    if not playable:
        return "none of your cards fits, and no pile can move"
    alternatives = {f"if you play the {card}": _plan_with(view, plan, card) for card in playable}
    if reason := _why_better(view, plan, alternatives, thinking):
        return reason
    for card in playable:
        if sure_to_fit(view, turn.laid, card):
            return f"the {card} can wait, since nobody can take its place"
    return f"you don't have to play the {playable[0]} yet"


def _why_move_pile(view: View, plan: Sequence[Move]) -> str:
    """Return the reason for a plan that starts with a pile move."""
    rules = view.table.rules
    source = plan[0].source
    moving = f"moving the {view.table.piles[source][0]} pile"
    if filler := _next_move_onto(source, plan):
        return f"{moving} frees a side for your {filler.card}"
    if not any(move.card for move in plan):
        if TurnBuilder(view).obliged:
            return f"you may not pass, and {moving} lets you keep all your cards"
        if rules.pass_cost and not view.table.moved and not rules.must_play:
            fee = amount_text(rules, rules.pass_cost)
            return f"{moving} saves you {fee}, which is what a pass costs"
    return f"{moving} leaves an empty side, which {rival_text(view, 'the next player')} may fill"


def _why_play(view: View, card: Card, plan: Sequence[Move], thinking: Thinking) -> str:
    """Return the reason for a plan that starts by playing that card."""
    if reason := _what_it_makes_room_for(view, card, plan):
        return reason
    if alternative := _plan_without(view, plan, card):
        reason = _why_better(view, plan, {f"if you keep the {card}": alternative}, thinking)
        if reason:
            return reason
    target = plan[0].target
    if pile := view.table.piles[target]:
        fits = f"the {card} fits on the {pile[-1]}"
    elif target in SIDES:
        fits = f"the {card} can go on an empty side"
    else:
        fits = f"the {card} can go in an empty corner"
    if view.table.rules.must_play:
        return f"{fits}, and you can't end your turn while a card fits"
    if TurnBuilder(view).obliged:
        return f"you may not pass, and {fits}"
    left = count(len(TurnBuilder(view, plan).hand), "card")
    return f"{fits}, and this turn leaves you {left}"


def _what_it_makes_room_for(view: View, card: Card, plan: Sequence[Move]) -> str | None:
    """Say which later play of the plan its first card makes possible, or return None."""
    follower = _next_move_onto(plan[0].target, plan)
    if follower is None:
        return None
    if follower.card:
        return f"the {card} makes a place for your {follower.card}"
    index = plan.index(follower)
    filler = _next_move_onto(follower.source, plan[index:])
    if filler is None:
        return None
    base = TurnBuilder(view, plan[:index]).table.piles[follower.source][0]
    freed = f"frees a side for your {filler.card}"
    return f"the {base} pile can then move onto the {card}, which {freed}"


def _why_better(
    view: View, plan: Sequence[Move], alternatives: dict[str, Plan], thinking: Thinking
) -> str | None:
    """Say how the plan beats one of the alternatives, whose keys name them: "if you keep the 4♠".

    Failing a plain fact, give the odds against the first of them. Return None if those are close.
    """

    @cache
    def estimates(alternative: Plan) -> list[Estimate]:
        return estimate(Search(view, BUDGETS["expert"], thinking), [plan, alternative], _DEALS)

    for alternative in alternatives.values():
        if reason := Difference(view, plan, alternative).reason(partial(estimates, alternative)):
            return reason.text
    name, alternative = next(iter(alternatives.items()))
    better, worse = estimates(alternative)
    if better.payoff - worse.payoff < _LEAST_GAIN_TOLD:
        return None
    return odds_text(view, better, worse, name)


def _next_move_onto(place: int, plan: Sequence[Move]) -> Move | None:
    """Return the next move onto a place after the plan's first, unless the pile there leaves."""
    for move in plan[1:]:
        if move.target == place:
            return move
        if move.source == place:
            break
    return None


def _playable_cards(turn: TurnBuilder) -> list[Card]:
    """Return the cards that fit now, and then those that would fit after a pile move."""
    kinds = playable_kinds(turn.laid, cardset(turn.hand))
    cards = [card for card in sorted(turn.hand, key=by_rank) if kinds & one_of(KIND[card])]
    return sorted(cards, key=lambda card: turn.play_for(card) is None)


def _plan_with(view: View, plan: Sequence[Move], card: Card) -> Plan:
    """Return the same turn with one more card played at its end."""
    turn = TurnBuilder(view, plan)
    turn.play(card)
    return turn.finish()


def _plan_without(view: View, plan: Sequence[Move], card: Card) -> Plan | None:
    """Return a turn that plays the same cards but for that one, or None if none is allowed."""
    turn = TurnBuilder(view)
    played = minus(TurnBuilder(view, plan).laid, turn.laid)
    rest = minus(played, one_of(KIND[card]))
    if view.table.rules.must_play or not can_play(turn.laid, rest):
        return None
    turn.play_all(rest)
    if turn.obliged or card not in turn.hand:
        return None
    return turn.finish()
