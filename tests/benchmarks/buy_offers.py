"""How often a lone person is stopped for a buy: python -m tests.benchmarks.buy_offers

`expert` plays the person's seat against `normal` bots. Every offer that reaches the seat is a stop
under `buy_offers = "all"`. It fails unless the default stops for at most half of those, and for at
least nine in ten of those that `expert` buys.
"""

import argparse
import sys
from collections import Counter

from kcorner.controls.liverpool.buying import Buying
from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.live.published import PublishedState
from kcorner.live.session import Session

MOST_STOPPED = 0.5
LEAST_OFFERED = 0.9


def count_offers(record: Record, seed: int) -> Counter[str]:
    """Play a session, and count the person's offers, stops, buys, and stops that they buy at."""
    session = Session(record, seed=seed)
    counts = Counter[str]()
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            person = seat in record.humans
            plan = session.planner(seat, "expert" if person else None)(None)
            if person and session.look(seat).table.phase == "buy":
                update = PublishedState(session.record).update_for(seat)
                stopped = Buying().answer_for(update, helpful_only=True) is None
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
    args = parser.parse_args()
    record = Record.new(liverpool, {"preset": args.rules}, default_players(args.players))
    counts = Counter[str]()
    for seed in range(args.seed, args.seed + args.games):
        counts += count_offers(record, seed)
    stopped = counts["stops"] / max(1, counts["offers"])
    offered = counts["offered"] / max(1, counts["buys"])
    print(f"Stopped for {counts['stops']} of {counts['offers']} offers: {stopped:.0%}")
    print(f"Offered {counts['offered']} of expert's {counts['buys']} buys: {offered:.0%}")
    return 0 if stopped <= MOST_STOPPED and offered >= LEAST_OFFERED else 1


if __name__ == "__main__":
    sys.exit(main())
