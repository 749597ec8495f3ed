"""Random play of every game, preset and table size, under random options.

Set KCORNER_RANDOM_ROUNDS to play more than one session of each; the later ones try the searching
bots too, which takes minutes. A case's id is its seed.
"""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from kcorner.core.cards import JOKER, KING, PACK, RANKS, codes
from kcorner.core.errors import Illegal
from kcorner.core.options import Entries, SomeCards
from kcorner.games.catalog import GAMES, find_game
from kcorner.live.session import Session
from kcorner.storage.saves import dumps, load
from tests.random_games import dealt, new_record, played_out, with_unseen_shuffled
from tests.rules.liverpool_positions import random_contract
from tests.schema import assert_fits_schema

CASES = [
    (key, preset, seats, number)
    for key in GAMES
    for preset, about in find_game(key).PRESETS.items()
    for seats in about.seats
    for number in range(int(os.environ.get("KCORNER_RANDOM_ROUNDS", "1")))
]
# These options are given only small values, to keep sessions short.
SHORT = {"hands": range(1, 4), "target": range(1, 40), "deals": range(1, 3), "remakes": range(3)}
# These options change play the most, so they are varied by rota, and not left to chance.
BY_ROTA = {
    "kings": ("must_play", "hand_size", "costs"),
    "liverpool": (
        "contracts",
        "wild_limit",
        "extra_melds",
        "swaps",
        "joker_cost",
        "cut_bonus",
        "packs",
        "jokers",
        "wilds",
        "costs",
        "cutter",
        "buy_cards",
        "out_bonus",
        "jokers_total",
    ),
}
SEARCHING_LEVELS = ("hard", "expert")
POSITIONS = 25
"""How many positions of a hand get the costly checks."""


def random_cost(rng):
    """Return an entry of `costs`, for a rank, a range of ranks or one card."""
    low, high = sorted(rng.sample(range(1, KING + 1), 2))
    named = rng.choice([RANKS[low], f"{RANKS[low]}-{RANKS[high]}", rng.choice(PACK).code])
    return f"{named}: {rng.choice(['pips', 1, 5, 20, 100])}"


def random_wilds(rng):
    """Return one or two wild ranks, or a few wild cards."""
    if rng.random() < 0.3:
        return codes(rng.sample(PACK, rng.randint(1, 8)))
    return " ".join(rng.sample(RANKS[1:], rng.randint(1, 2)))


def random_value(option, rng):
    """Return a value that the option allows. A number is one of its lowest."""
    if isinstance(option.values, SomeCards):
        return random_wilds(rng)
    if isinstance(option.values, Entries) and option.values.noun == "cost":
        return tuple(random_cost(rng) for _ in range(rng.randint(1, 4)))
    if isinstance(option.values, Entries):
        deals = [random_contract(rng, most=17) for _ in range(rng.randint(2, 4))]
        return tuple(f"{deal} all" if rng.random() < 0.2 else deal for deal in deals)
    if isinstance(option.values, range):
        return rng.choice(option.values[:12])
    return rng.choice(list(option.values))


def value_other_than(default, option, rng):
    while True:
        value = random_value(option, rng)
        if value != default:
            return value


def random_options(game, preset, seats, rng):
    """Return random rules for a short session.

    At each table size, each option of BY_ROTA is changed under two presets in three. Any other
    option keeps its default half of the time.
    """
    given = {"preset": preset}
    rota = BY_ROTA[game.KEY]
    offset = list(game.PRESETS).index(preset) + seats
    for key, default in game.PRESETS[preset].defaults.items():
        option = game.OPTIONS[key]
        if key in SHORT:
            given[key] = rng.choice(SHORT[key])
        elif key in rota:
            if (rota.index(key) + offset) % 3:
                given[key] = value_other_than(default, option, rng)
        elif rng.random() < 0.5:
            given[key] = random_value(option, rng)
    return given


def playable_record(game, preset, seats, rng):
    """Return a new session under the first random rules that can be played."""
    for _ in range(1000):
        with suppress(Illegal):
            return new_record(game, seats, random_options(game, preset, seats, rng))
    raise AssertionError("no rules could be played")


def check_cards(key, state):
    """Check that no card has been lost or made."""
    table = state.table
    if key == "kings":
        found = Counter(sum(state.hands + table.piles, state.stock))
        gone = Counter(PACK) - found
        assert not found - Counter(PACK)
        # A collected corner takes one card of each rank with it.
        ranks = sorted(card.rank for card in gone)
        assert ranks == sorted([*range(1, KING + 1)] * sum(table.corners))
    else:
        melds = tuple(meld.cards for meld in table.melds)
        packs = table.rules.packs or (2 if len(state.hands) <= 4 else 3)
        found = sum(state.hands + melds, state.stock + table.discards)
        jokers = table.rules.jokers_total
        if jokers is None:
            jokers = table.rules.jokers * packs
        assert Counter(card.printed for card in found) == Counter(
            [*PACK * packs, *[JOKER] * jokers]
        )
        assert all(card.wild == (card.printed in {JOKER, *table.rules.wilds}) for card in found)


def check_moves(game, state, rng):
    """Check that each listed move applies, reads back, and is listed in the mover's view too."""
    moves = game.legal_moves(state)
    assert len(set(moves)) == len(moves) > 0
    for move in moves:
        assert move.seat == game.to_act(state)
        assert game.read_move(str(move), state.table.rules) == move
        assert game.apply(state, move) != state
    if (seat := game.to_act(state)) >= 0:
        assert game.view(state, seat).legal_moves() == moves
        assert game.describe_move(rng.choice(moves))


def check_secrets(game, state, names, rng):
    """Check that a seat's view doesn't depend on the cards that it can't see."""
    seat = rng.choice([None, *range(len(names))])
    view = game.view(state, seat)
    assert game.view(with_unseen_shuffled(state, seat, rng), seat) == view
    assert all(line.text for line in game.narrate(view, names))


def check_bots(record, levels, rng):
    """Check that each level's plan is legal, and doesn't depend on the cards that it can't see."""
    hand = record.current_hand
    seat = record.to_act
    other = record.with_last(replace(hand, state=with_unseen_shuffled(hand.state, seat, rng)))
    for level in levels:
        session = Session(record, seed=1)
        plan = session.planner(seat, level)(None)
        assert Session(other, seed=1).planner(seat, level)(None) == plan, level
        session.submit(seat, *plan)


def check_file(record, path):
    """Check that the record loads as it was saved, and return the file's text."""
    text = dumps(record)
    path.write_text(text, encoding="utf-8")
    loaded = load(path)
    assert dumps(loaded) == text
    assert (loaded.chosen, loaded.standing) == (record.chosen, record.standing)
    assert [hand.state for hand in loaded.hands] == [hand.state for hand in record.hands]
    return text


def check_hand(record, levels, rng):
    """Check a sample of the positions of the record's last hand, and its result."""
    game = record.game
    hand = record.hands[-1]
    states = hand.positions()
    for state in states:
        check_cards(game.KEY, state)
    for index in rng.sample(range(len(hand.moves)), min(POSITIONS, len(hand.moves))):
        check_moves(game, states[index], rng)
        check_secrets(game, states[index], record.names, rng)
    turns = [index for index, move in enumerate(hand.moves) if move.seat >= 0]
    for index in rng.sample(turns, min(3, len(turns))):
        earlier = record.with_last(replace(hand, moves=hand.moves[:index], state=states[index]))
        check_bots(earlier, levels, rng)
    scores, winner = hand.result
    assert (game.to_act(hand.state), list(game.legal_moves(hand.state))) == (None, [])
    assert winner is None or not hand.state.hands[winner]
    assert all(game.explain_score(hand.open_view, seat) for seat in range(len(scores)))
    if record.chosen["preset"] in ("chips", "paper"):
        assert sum(scores) == 0


@pytest.mark.parametrize(("key", "preset", "seats", "number"), CASES)
def test_a_random_session(key, preset, seats, number, tmp_path):
    rng = Random(f"{key}-{preset}-{seats}-{number}")
    game = find_game(key)
    record = playable_record(game, preset, seats, rng)
    while not record.finished:
        assert len(record.hands) < 250, "the session never ends"
        record = played_out(dealt(record, rng), rng)
        slow = number and len(record.hands) == 1
        levels = [level for level in game.BOT_LEVELS if slow or level not in SEARCHING_LEVELS]
        check_hand(record, levels, rng)
    assert_fits_schema(check_file(record, tmp_path / "whole.toml"))
    cut_short = record.rewound(0, rng.randrange(len(record.hands[0].moves) or 1))
    assert_fits_schema(check_file(cut_short, tmp_path / "unfinished.toml"))
