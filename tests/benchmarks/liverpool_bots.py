"""How fast Liverpool's finder and bots are: python -m tests.benchmarks.liverpool_bots [PART]

`finder` climbs towards the slowest 30-card hands for each deal of `standard` and `shanghai`, and
`contracts` does so for any contract, wild limit and number of jokers in four packs. `wilds` does
both with as many wild cards as the rules allow: 16 jokers, and two ranks of four packs.
`turns` times
each level in play, and `chances` checks the replay's win chances against what happened. Times are
CPU milliseconds.
"""

import argparse
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random
from statistics import mean, quantiles

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.core.cards import JOKER, PACK, codes
from kcorner.core.errors import Illegal
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.placing import longest_run
from tests.rules.liverpool_positions import look, played_out, position, random_contract, rules_of

HAND, SMALLER = 30, 20  # A smaller hand gets a more thorough search for its best way down.
LEVELS = ("greedy", "easy", "normal", "hard", "expert")
RIVAL_MELDS = ("2S Jk 4S 5S / 9H 10H JH QH", "7S 8S 9S 10S / KC KC KD", "4D 5D 6D 7D / 3H 4H 5H 6H")
USUAL_PACKS = {"packs": 3, "jokers": 2}
PRESETS = ("standard", "family")
KNOTTY = ("R4 R4 R4 R4", "R4 R5 R6 R7", "B3 R4 R4 R4", "B3 B3 R4 R4", "B5 B4 R5 R4", "B3 B3 B3 R4")
"""Melds that give the search most to try."""


def _timed(work, *args):
    started = time.process_time()
    result = work(*args)
    return result, (time.process_time() - started) * 1000


def _pick_everything(view):
    with suppress(Illegal):
        suggestions.go_down_with(view, view.hand)


JOBS = {
    "nearness": bookkeeping.progress,
    "ways down": suggestions.ways_down,
    "all picked": _pick_everything,
}


def _cost(job, rules, hand, repeats=1):
    """Return the job's milliseconds on that hand. Seven rivals are down, if the rules allow."""
    whole = "all" in rules["contracts"]
    down = {seat: RIVAL_MELDS[seat % 3] for seat in range(2, 9) if not whole}
    view = look(position(codes(hand), *["2S"] * 7, down=down, **rules))
    return min(_timed(job, view)[1] for _ in range(repeats))


def _climb(job, rules, size, suits, jokers, steps, rng):
    """Start from a hand of that many suits, and keep any change of a card that slows the job.

    Return the milliseconds that the last hand takes, and that hand.
    """
    packs = rules["packs"]
    pack = Counter((*PACK, *[JOKER] * rules["jokers"]) * packs)
    wild_cards = [card for card in pack.elements() if card in {JOKER, *rules_of(**rules).wilds}]
    hand = rng.sample(wild_cards, min(jokers, size))
    others = Counter(PACK[: 13 * suits] * packs) - Counter(hand)
    hand += rng.sample(list(others.elements()), size - len(hand))
    cost = _cost(job, rules, hand, 2)
    for _ in range(steps):
        card = rng.choice((rng.choice(wild_cards), *PACK[: 13 * rng.choice([suits, 4])]))
        other = [*rng.sample(hand, size - 1), card]
        if other.count(card) <= pack[card] and _cost(job, rules, other) > cost:
            cost, hand = max((cost, hand), (_cost(job, rules, other, 2), other))
    return _cost(job, rules, hand, 5), sorted(hand)


def finder(steps, house_rules=USUAL_PACKS, jokers=(6,)):
    """Time the finder in three packs, as for eight players, and with `family`'s longer melds."""
    for preset in ("family", "shanghai"):
        deals = liverpool.PRESETS[preset].defaults["contracts"]
        print(f"{preset:12}", *(f"{f'deal {n + 1}':>7}" for n in range(len(deals))))
        for name, job in JOBS.items():
            found = []
            for deal in deals:
                rules = {"preset": preset, "contracts": deal, **house_rules}
                rng = Random(1)
                kinds = product(range(1, 5), jokers)
                found.append(max(_climb(job, rules, HAND, *kind, steps, rng) for kind in kinds))
            print(f"{name:12}", *(f"{cost:7.1f}" for cost, _ in found), "", codes(max(found)[1]))


def contracts(size, wilds=("none",), most_wild=16):
    """Survey many kinds of hand and rules, and then climb from the slowest kinds."""
    for name, job in JOBS.items():
        rng, survey = Random(name), []
        for number in range(size):
            deal = random_contract(rng, HAND) if number % 2 else f"15: {rng.choice(KNOTTY)}"
            rules = {
                "contracts": deal + rng.choice(["", " all"]),
                "wild_limit": rng.choice(["any", "half", "one"]),
                "long_melds": rng.random() < 0.7,
                "swaps": "any",
                "packs": 4,
                "jokers": 4,
                "wilds": rng.choice(wilds),
            }
            [contract] = rules_of(**rules).contracts
            if max(contract.runs, default=0) > longest_run(contract):
                continue  # These rules are refused.
            held = rng.choice([SMALLER, HAND, HAND])
            kind = rules, held, rng.randint(1, 4), rng.randint(0, most_wild)
            survey.append((_climb(job, *kind, 0, rng)[0], number, kind))
        slowest = [kind for *_, kind in sorted(survey, reverse=True)[:6]]
        climbs = [(*_climb(job, *kind, size // 5, rng), n) for n, kind in enumerate(slowest)]
        cost, hand, slowest_kind = max(climbs)
        rules, *_ = slowest[slowest_kind]
        print(f"{name:12}{cost:7.1f}  {rules['contracts']}, {rules['wild_limit']}: {codes(hand)}")


def wilds(size):
    """Run `finder` and `contracts` with 48 wild cards, of which a hand may hold any number."""
    finder(size // 10, {"packs": 4, "jokers": 4, "wilds": "2 3"}, jokers=(6, 12, 18, 24, 28))
    contracts(size, wilds=("2 3", "A 2", "5 9", "7 8"), most_wild=HAND)


def _deals(games, choose):
    """Yield the states of each deal of that many games, under each preset and at 4 and 8 seats."""
    for game in range(games):
        for deal in range(1, 8):
            seats = 8 if game % 4 == 3 else 4
            rules = rules_of(seats, preset=PRESETS[(game + deal) % 2], first_deal=deal)
            yield list(played_out(rules, seats, Random(f"{game} {deal}"), choose))


def _shanghai_deals(games, choose):
    for game, deal in product(range(games // 2), range(1, 11)):
        rules = rules_of(preset="shanghai", first_deal=deal)
        yield list(played_out(rules, 4, Random(f"{game} {deal}"), choose))


def _house_deals(games, choose, **house_rules):
    for game, deal in product(range(games), range(1, 8)):
        rules = rules_of(first_deal=deal, **house_rules)
        yield list(played_out(rules, 4, Random(f"{game} {deal}"), choose))


def _odd_deals(games, choose):
    """Yield deals under any contract and house rules, in four packs with 16 jokers."""
    rng, played = Random(1), 0
    while played < 6 * games:
        deal = random_contract(rng, 20) + rng.choice(["", "", " all"])
        flags = {key: rng.random() < 0.5 for key in ("extra_melds", "long_melds", "lay_at_once")}
        limit = rng.choice(["any", "half", "one"])
        rules = rules_of(contracts=deal, packs=4, jokers=4, swaps="any", wild_limit=limit, **flags)
        try:
            liverpool.check_rules(rules, 4)
        except Illegal:
            continue
        played += 1
        yield list(played_out(rules, 4, rng, choose))


def turns(games):
    """Time each level's turns, from the draw to the discard, and its answers to a buy."""
    print(f"{'':18} {'turn p95':>9} {'max':>7} {'buy p95':>9} {'max':>7}")
    tables = {
        "usual": _deals,
        "shanghai": _shanghai_deals,
        "any rules": _odd_deals,
        "wild twos": partial(_house_deals, wilds="2"),
        "costs": partial(_house_deals, wilds="2", costs="A: 20", joker_cost=50),
        "48 wilds": partial(_house_deals, wilds="2 3", packs=4, jokers=4),
    }
    for (name, deals), level in product(tables.items(), LEVELS):
        times = defaultdict(list)

        def choose(state, level=level, times=times):
            plan, cost = _timed(bots.plan, look(state), level, Thinking(len(state.events)))
            phase = state.table.phase
            times[phase].append(cost + (times["draw"][-1] if phase == "play" else 0))
            return plan

        for _ in deals(games, choose):
            pass
        cells = (
            f"{quantiles(times[p], n=20)[-1]:9.1f} {max(times[p]):7.1f}" for p in ("play", "buy")
        )
        print(f"{name:9} {level:8}", *cells)


def chances(games):
    """Compare the predicted chances of going out, in five bands, with how often seats did."""
    bands, costs = defaultdict(list), []
    for states in _deals(games, lambda state: bots.plan(look(state), "normal", Thinking(0))):
        for state in states[2:-1:7]:
            predicted, cost = _timed(bots.chances, liverpool.open_view(state), Thinking(0))
            costs.append(cost)
            for seat, chance in enumerate(predicted):
                bands[min(4, int(chance * 5))].append((chance, seat == states[-1].table.winner))
    print(f"a call takes {mean(costs):.1f} ms, and at most {max(costs):.1f}")
    for _, pairs in sorted(bands.items()):
        predicted, happened = (mean(column) for column in zip(*pairs, strict=True))
        print(f"said {predicted:4.0%}, went out {happened:4.0%} ({len(pairs)} cases)")


def main():
    parts = {
        "finder": (finder, 40),
        "contracts": (contracts, 200),
        "wilds": (wilds, 200),
        "turns": (turns, 4),
        "chances": (chances, 40),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=list(parts))
    parser.add_argument("--size", type=int, help="steps of each climb, kinds of hand, or games")
    arguments = parser.parse_args()
    for name, (part, size) in parts.items():
        if arguments.part in (None, name):
            part(arguments.size or size)


if __name__ == "__main__":
    main()
