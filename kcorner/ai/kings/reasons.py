"""Why a plan starts as it does. Each reason is checked against the layout before it is given."""

from collections import Counter
from collections.abc import Sequence

from kcorner.ai.kings.cardset import KIND, cardset, free_sides, one, plus, wanted
from kcorner.ai.kings.turn_builder import TurnBuilder
from kcorner.cards import ACE, JACK, KING, RANK_WORDS, Card, by_rank
from kcorner.games.kings.legality import builds_on
from kcorner.games.kings.model import CORNERS, SIDES, Move
from kcorner.games.kings.narration import score_noun
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost
from kcorner.games.kings.views import View
from kcorner.text import count


def explain(view: View, plan: Sequence[Move]) -> str:
    first = plan[0]
    if first.kind in ("end", "draw"):
        return _why_stop(view)
    if view.table.must_play_drawn:
        return f"the {first.card} just drawn must be played"
    if not TurnBuilder(view, plan).hand:
        if len(plan) == 1:
            return f"the {first.card} is your last card, so you go out"
        return f"you can go out this turn, in {len(plan)} moves"
    if TurnBuilder(view, plan[:1]).table.corners != view.table.corners:
        return "it brings the corner down to its ace, so you collect it"
    return _why_play(view, first.card, plan) if first.card else _why_move(view, plan)


def _yours(card: Card) -> str:
    return f"your {RANK_WORDS[card.rank] if card.rank >= JACK else card}"


def _price(rules: Rules, amount: int) -> str:
    noun = score_noun(rules)
    return f"a {noun}" if amount == 1 else count(amount, noun)


def _next_onto(place: int, plan: Sequence[Move]) -> Move | None:
    """The plan's next move to a place, unless the pile there leaves first."""
    move = next((move for move in plan[1:] if place in (move.source, move.target)), None)
    return move if move and move.target == place else None


def _spares_pass(view: View, plan: Sequence[Move]) -> bool:
    return len(plan) <= 2 and not view.table.moved and view.table.rules.pass_cost > 0


def _why_move(view: View, plan: Sequence[Move]) -> str:
    rules, source = view.table.rules, plan[0].source
    moving = f"moving the {view.table.piles[source][0]}"
    if (filler := _next_onto(source, plan)) and filler.card:
        return f"{moving} frees a side for {_yours(filler.card)}"
    if rules.must_play and len(plan) > 2:
        return f"{moving} frees a side"
    if TurnBuilder(view).obliged:
        return f"you may not pass, and {moving} gives up no card"
    if _spares_pass(view, plan):
        return f"{moving} saves {_price(rules, rules.pass_cost)} for a pass, and gives up no card"
    return f"{moving} frees a side"


def _why_play(view: View, card: Card, plan: Sequence[Move]) -> str:
    rules, target = view.table.rules, plan[0].target
    cost = card_cost(rules, card)
    if card.rank == KING and cost > rules.card_cost:
        return f"the {card} would cost {_price(rules, cost)} if someone else went out"
    if follower := _next_onto(target, plan):
        if follower.card:
            return f"the {card} makes a place for {_yours(follower.card)}"
        base = TurnBuilder(view, plan[: plan.index(follower)]).table.piles[follower.source][0]
        return f"the {card} lets the {base} move, which frees a side"
    if target in SIDES and not view.table.piles[target]:
        if not free_sides(TurnBuilder(view, plan).laid):
            return f"the {card} fills a side, and this turn leaves none for the next player"
        return f"any card may fill an empty side, so the {card} can go"
    if rules.must_play:
        return f"the {card} fits, and a turn can't end while a card does"
    if _spares_pass(view, plan):
        return f"playing the {card} saves {_price(rules, rules.pass_cost)} for a pass"
    if card.rank == ACE:
        return f"nothing goes on an ace, so the {card} makes a place for nobody"
    if not _lets_in(view, card):
        return f"nobody else can hold a card that goes on the {card}"
    if target in CORNERS and card.rank == KING:
        return f"the {card} opens a corner, and leaves you a card fewer"
    return f"the {card} fits on the {view.table.piles[target][-1]}, and leaves you a card fewer"


def _lets_in(view: View, card: Card) -> bool:
    return any(builds_on(other, card) for other in view.unseen())


def _why_stop(view: View) -> str:
    line = TurnBuilder(view)
    kept = sorted(filter(line.play_for, view.hand), key=by_rank, reverse=True)
    if not kept:
        if line.pile_move():
            return "no card of yours fits as the piles lie, and moving one would open a side"
        return "none of your cards fits, and no pile can move"
    kings = [card for card in kept if card.rank == KING]  # Keeping one is what needs explaining.
    return (
        _feeds(view, line, kings)
        or _saves_a_pass(view, line, kept)
        or _feeds(view, line, kept)
        or _waits(view, line, kept)
    )


def fault(view: View, played: Sequence[Move], better: Sequence[Move]) -> str:
    """Why `better` keeps a card that was played, and that it could have played too."""
    line = TurnBuilder(view, better)
    spent = Counter(KIND[move.card] for move in played if move.card)
    spent -= Counter(KIND[move.card] for move in better if move.card)
    kept = [
        card
        for move in played
        if (card := move.card) and card in line.hand and spent[KIND[card]] and line.play_for(card)
    ]
    if not kept:
        return ""
    return _feeds(view, line, kept) or _saves_a_pass(view, line, kept) or _waits(view, line, kept)


def _saves_a_pass(view: View, line: TurnBuilder, kept: list[Card]) -> str:
    rules = view.table.rules
    if not (line.table.moved and rules.pass_cost):
        return ""
    sure = [card for card in kept if _will_fit(view, line.laid, card)]
    saves = "saves" if sure else "may save"
    return f"keep the {(sure or kept)[0]}: it {saves} {_price(rules, rules.pass_cost)} next turn"


def _feeds(view: View, line: TurnBuilder, kept: list[Card]) -> str:
    for card in kept:
        if free_sides(plus(line.laid, one(KIND[card]))) > free_sides(line.laid):
            return f"keep the {card}: playing it would let a pile move, and free a side"
    for card in kept:
        if _lets_in(view, card):
            needs = f"{'black' if card.red else 'red'} {RANK_WORDS[card.rank - 1]}"
            return f"keep the {card}: playing it would make a place for a {needs}"
    return ""


def _waits(view: View, line: TurnBuilder, kept: list[Card]) -> str:
    sure = [card for card in kept if _will_fit(view, line.laid, card)]
    return f"keep the {(sure or kept)[0]}: it {'will' if sure else 'may'} still fit next turn"


def _will_fit(view: View, laid: int, card: Card) -> bool:
    """Whether the card has a place that nobody else can take."""
    kind, taken = (
        one(KIND[card]),
        cardset(other for other in view.unseen() if KIND[other] == KIND[card]),
    )
    return bool(wanted(plus(laid, taken)) & kind)
