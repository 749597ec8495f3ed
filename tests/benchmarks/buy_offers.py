"""How often a lone person is stopped for a buy: python -m tests.benchmarks.buy_offers

`expert` plays the person's seat against `normal` bots. It fails if the table stops more than 1.4
times for each buy that `expert` makes, or for fewer than nine in ten of those buys. `--no-hints`
measures the plain rule of a table that gives no hints, which has no target for its stops.
"""

import argparse
import sys
from collections import Counter

from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.live.session import Session
from tests.controls.one_voice import controls_at

MOST_STOPS_FOR_A_BUY = 1.4
LEAST_OFFERED = 0.9


def count_offers(record: Record, seed: int, hints: bool) -> Counter[str]:
    """Play a session, and count the person's offers, stops, buys, and stops that they buy at."""
    session = Session(record, seed=seed)
    counts = Counter[str]()
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            person = seat in record.humans
            plan = session.planner(seat, "expert" if person else None)(None)
            if person and session.look(seat).table.phase == "buy":
                controls = controls_at(session.record, hints)
                stopped = controls.answer_for(controls.update) is None
                bought = plan[0].kind == "buy"
                counts.update(offers=1, stops=stopped, buys=bought, offered=stopped and bought)
            session.submit(seat, *plan)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rules", default="standard", choices=list(liverpool.PRESETS))
    parser.add_argument("--no-hints", action="store_true")
    args = parser.parse_args()
    record = Record.new(liverpool, {"preset": args.rules}, default_players(args.players))
    counts = Counter[str]()
    for seed in range(args.seed, args.seed + args.games):
        counts += count_offers(record, seed, hints=not args.no_hints)
    stopped = counts["stops"] / max(1, counts["buys"])
    offered = counts["offered"] / max(1, counts["buys"])
    print(f"Stopped for {counts['stops']} of {counts['offers']} offers: {stopped:.2f} for each buy")
    print(f"Offered {counts['offered']} of expert's {counts['buys']} buys: {offered:.0%}")
    few_enough = args.no_hints or stopped <= MOST_STOPS_FOR_A_BUY
    return 0 if few_enough and offered >= LEAST_OFFERED else 1


if __name__ == "__main__":
    sys.exit(main())
