"""Small endings, solved by trying every legal move under the real rules."""

from functools import cache
from itertools import islice
from random import Random

from kcorner.bots import Thinking
from kcorner.bots.kings.cardset import can_play, cardset, free_sides
from kcorner.bots.kings.endings import forced_win, position_of, wins_by_force
from kcorner.bots.kings.move_generation import FreePlayMoves, MustPlayMoves, possible_turns
from kcorner.bots.kings.solver import Solver, StepBudget, goes_out
from kcorner.core.cards import KING, PACK
from kcorner.core.events import EventLog
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on
from kcorner.games.kings.model import Event, State
from tests.bots.kings.positions import after, dealt, plan_for, random_states, seen


def ending(seed, held, seats=2, **rules):
    """Return a state with no stock, and `held` cards in hands that have no way out yet."""
    rng = Random(f"ending {seed}")
    table = dealt(seed, seats, **rules).table
    holdable = [card for card in PACK if card.rank < KING or not table.rules.forced_kings]
    assert held >= 8, "with fewer cards, somebody always has a way out"
    piles = None
    while not piles:
        cards = _runs(holdable, held, rng)
        hands = tuple(tuple(cards[seat::seats]) for seat in range(seats))
        laid = [card for card in PACK if card not in cards]
        bits = cardset(laid)
        if free_sides(bits) >= 0 and not any(can_play(bits, cardset(hand)) for hand in hands):
            piles = _layout(laid, table.rules, rng)
    events = EventLog(Event("turn up", 0, card) for card in PACK if card not in cards)
    passes = tuple(rng.randrange(4) for _ in hands)
    table = table._replace(
        piles=piles, passes=passes, began_without_stock=rng.random() < 0.9, moved=False
    )
    idle = rng.choice([0, 0, *range(seats + 1)]) if table.began_without_stock else 0
    return State(table._replace(idle=idle, winner=None), hands, (), events)


def _runs(cards, size, rng):
    """Choose cards in a few runs, since each run that is held back takes a side."""
    chosen = rng.sample(cards, rng.randint(2, 5))
    while len(chosen) < size:
        left = [card for card in cards if card not in chosen]
        below = [card for card in left if any(builds_on(card, other) for other in chosen)]
        chosen.append(rng.choice(below or left))
    return rng.sample(chosen, size)


def _layout(cards, rules, rng):
    """Lay the cards out in piles, or return None if they need too many sides."""
    sides = []
    corners = []
    for card in sorted(rng.sample(cards, len(cards)), key=lambda card: -card.rank):
        fits = [p for p in sides + corners if p[-1].rank == card.rank + 1 and p[-1].red != card.red]
        if card.rank == KING:
            (corners if rules.forced_kings or rng.random() < 0.95 else sides).append([card])
        elif fits and rng.random() < 0.98:
            rng.choice(fits).append(card)
        else:
            sides.append([card])
        if len(sides) > 4:
            return None
    corners = [pile for pile in corners if len(pile) < KING or rules.scoring != "corners"]
    return tuple(tuple(pile) for piles in (sides, corners) for pile in (piles + [[]] * 4)[:4])


def _gist(state):
    """Return a key for the state that ignores suits, and which side or corner a pile is on."""

    def kinds(cards):
        return tuple((card.rank, card.red) for card in cards)

    table = state.table
    ends = [kinds(pile[:1] + pile[-1:]) for pile in table.piles]
    hands = (tuple(sorted(kinds(hand))) for hand in state.hands)
    flags = table.turn, table.moved, table.began_without_stock, table.must_play_drawn
    return *sorted(ends[:4]), *sorted(ends[4:]), *hands, *flags, min(table.idle, len(table.seats))


class BruteForce:
    """A solver for two players. It remembers positions, so use one for each set of rules."""

    def __init__(self):
        self._winners = {}

    def winner(self, state):
        if state.table.winner is not None:
            return state.table.winner
        key = _gist(state)
        seat = state.table.turn
        if key not in self._winners:
            moves = sorted(kings.legal_moves(state), key=lambda move: move.kind != "play")
            won = any(self.winner(kings.apply(state, move)) == seat for move in moves)
            self._winners[key] = seat if won else 1 - seat
        return self._winners[key]


def any_ending(seed, held):
    """Return an ending under a random preset and house rules."""
    rng = Random(f"rules {seed}")
    preset = rng.choice([*kings.PRESETS])
    return ending(
        seed,
        held,
        preset=preset,
        draw=rng.choice(["end", "start", "until-playable"]),
        forced_kings=rng.random() < 0.3,
        must_play=preset == "plain" or rng.random() < 0.15,
    )


def check_against_brute_force(state, seed):
    """Check every position of a random walk to the end, and return how many there were."""
    brute = BruteForce()
    states = [*random_states(state, seed)]
    for state in states:
        winner = brute.winner(state)
        seat = state.table.turn
        for view in (kings.view(state, 0), kings.view(state, 1), kings.open_view(state)):
            assert wins_by_force(view, 0, Thinking(0)) == (winner == 0)
        plan = forced_win(seen(state), Thinking(0))
        assert bool(plan) == (winner == seat)
        for turn in (plan, plan_for(state, "expert")) if plan else ():
            assert brute.winner(after(state, turn)) == seat
    return len(states)


class _EveryMove(FreePlayMoves):
    """A move generator that leaves nothing out."""

    def choices(self, laid, hand, other, sides, moved):
        return [(0, *end, True) for end in reversed(self.next_states(laid, hand, sides))]


@cache
def unpruned_solver(must_play):
    return Solver(MustPlayMoves() if must_play else _EveryMove(), StepBudget(10**12, int))


def winner_unpruned(state):
    """Return the winner of an ending too big for brute force, with every turn tried."""
    if state.table.winner is not None:
        return state.table.winner
    won = unpruned_solver(state.table.rules.must_play).wins(position_of(seen(state)))
    return state.table.turn if won else 1 - state.table.turn


def check_pruning(state, seed):
    """Solve positions near an ending with and without pruning, and return how many."""
    rng = Random(seed)
    position = position_of(seen(state))
    checked = 0
    pruned = Solver(FreePlayMoves(), StepBudget(10**12, int))
    unpruned = unpruned_solver(False)
    queue = [position]
    for position in islice(queue, 150):
        assert pruned.wins(position) == unpruned.wins(position), position
        checked += 1
        ends = [*islice(possible_turns(FreePlayMoves(), position.state, int), 60)]
        onward = [position.after(end) for end in rng.sample(ends, len(ends)) if end[1]]
        queue += [then for then in onward if not goes_out(*then[:3])][:4]
    return checked
