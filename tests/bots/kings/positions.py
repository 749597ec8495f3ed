"""Kings positions for the bots' tests and benchmark: from play, or set out card by card."""

from pathlib import Path
from random import Random

from kcorner.bots import Thinking
from kcorner.bots import kings as bots
from kcorner.core.cards import PACK, find_card, words
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.core.options import choose_rules
from kcorner.games import kings
from kcorner.games.kings.model import PLACES, Event, State
from kcorner.storage.saves import load

# Costs under which no two cards cost the same, and either suit may be the dearer twin.
ALL_DIFFERENT = [f"{card.code}: {1 + index * 23 % 53}" for index, card in enumerate(PACK)]


def rules_for(seats, **given):
    return kings.make_rules(choose_rules(kings.PRESETS, kings.OPTIONS, given, seats))


def dealt(seed, seats=4, **given):
    """Return a new hand, under the given preset and house rules."""
    rules = rules_for(seats, **given)
    standing = Standing.fresh(seats)
    return kings.start(rules, standing, kings.shuffle(rules, standing, Random(seed)))


def case(name):
    """Load a game in which the advice was once wrong. Its first line says how."""
    return load(Path(__file__).with_name("cases") / f"{name}.toml")


def any_deal(seed):
    """Return a new hand with a random preset, number of players and house rules."""
    rng = Random(f"rules {seed}")
    preset = rng.choice([*kings.PRESETS])
    return dealt(
        seed,
        rng.randint(2, 4 if preset in ("knockout", "corners") else 6),
        preset=preset,
        draw=rng.choice(["end", "start", "until-playable"]),
        dealt_kings=rng.choice(["stay", "corner"]),
        forced_kings=rng.random() < 0.3,
        must_play=preset == "plain" or rng.random() < 0.15,
    )


def random_states(state, seed, passing=0.3):
    """Yield every unfinished state of a hand played index random, in mid-turn too."""
    rng = Random(seed)
    while moves := kings.legal_moves(state):
        yield state
        state = kings.apply(state, moves[-1] if rng.random() < passing else rng.choice(moves))


def any_state(seed):
    """Return a random state of a random hand."""
    states = [*random_states(any_deal(seed), seed)]
    return Random(seed).choice(states) if states else any_state(seed + 10_000)


def seen(state, past=()):
    """Return the view of the seat to act."""
    return kings.view(state, state.table.turn, past)


def after(state, moves):
    for move in moves:
        state = kings.apply(state, move)
    return state


def plan_for(state, level, seed=0, past=()):
    return bots.plan(seen(state, past), level, Thinking(seed))


def played_out(state, levels):
    """Play a hand with those levels. Return the state before each plan, and then the last."""
    states = [state]
    while (seat := kings.to_act(states[-1])) is not None:
        states.append(after(states[-1], plan_for(states[-1], levels[seat], len(states))))
    return states


def cards(text):
    return tuple(map(find_card, words(text)))


def set_out(hand, seats=4, rules=None, others=5, **piles):
    """Return a state with seat 1 to play. The rest hold `others` cards each."""
    layout = tuple(cards(piles.get(place, "")) for place in PLACES)
    used = {*cards(hand), *(card for pile in layout for card in pile)}
    rest = [card for card in Random(0).sample(PACK, len(PACK)) if card not in used]
    hands = (cards(hand), *(tuple(rest.pop() for _ in range(others)) for _ in range(seats - 1)))
    events = EventLog(
        Event("turn up", 0, card, target=place, onto=pile[index - 1] if index else None)
        for place, pile in enumerate(layout)
        for index, card in enumerate(pile)
    )
    table = dealt(0, seats, **rules or {}).table._replace(piles=layout, turn=0)
    return State(table, hands, tuple(rest), events)


def reshuffled(state, seed):
    """Return the state with every card that the seat to act hasn't seen somewhere else."""
    seat = state.table.turn
    unseen = seen(state).unseen()
    swap = dict(zip(unseen, Random(seed).sample(unseen, len(unseen)), strict=True))
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in state.hands)
    events = EventLog(
        event._replace(card=swap.get(event.card, event.card)) if event.seat != seat else event
        for event in state.events
    )
    return State(state.table, hands, tuple(map(swap.get, state.stock)), events)
