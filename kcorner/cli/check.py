"""`kcorner check`."""

import argparse

from kcorner.cli.common import print_json, print_table, warn
from kcorner.core.record import Record
from kcorner.core.text import count, listing, says
from kcorner.storage.saves import find, load


def _outlook(record: Record) -> str:
    names = record.names
    word = record.game.HAND
    if winners := [names[seat] for seat in record.winners]:
        won = f"{listing(winners)} tie" if len(winners) > 1 else says(winners[0], "win")
        return f"Finished: {won}."
    if not record.live:
        return f"Not finished: {word} {record.standing.played + 1} is still to be dealt."
    return (
        f"Not finished: {count(len(record.live.moves), 'move')} into {word} {record.live.number}."
    )


def run(args: argparse.Namespace) -> int:
    path = find(args.file)
    record = load(path)
    warn(path, record.warnings)
    totals = record.standing.totals
    played = len(record.finished_hands)
    seat = record.to_act
    if args.json:
        print_json(
            {
                "finished": record.finished,
                "totals": totals,
                "winners": [winner + 1 for winner in record.winners],
                "game": record.game.KEY,
                "rules": dict(record.chosen),
                "players": [{"name": p.name, "level": p.level} for p in record.players],
                "hands_played": played,
                "to_act": seat + 1 if seat is not None and seat >= 0 else None,
                "practice": record.practice,
                "warnings": record.warnings,
            }
        )
        return 0
    title = f"{record.game.TITLE}, {record.chosen['preset']}"
    verdict = "every move that was read is legal" if record.warnings else "every move is legal"
    print(f"{title}: {count(played, record.game.HAND)} played, and {verdict}.")
    rows = [
        (at + 1, name, record.players[at].level, totals[at]) for at, name in enumerate(record.names)
    ]
    print_table(("Seat", "Player", "Level", "Total"), rows, right={0, 3})
    print(_outlook(record))
    return 0
