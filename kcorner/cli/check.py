"""`kcorner check`: replay a game file through the rules, and report its score."""

import argparse

from kcorner.cli.common import print_json, print_table, warn
from kcorner.core.game import CHANCE
from kcorner.core.record import Record
from kcorner.core.text import count, listing, with_verb
from kcorner.storage.saves import find, load


def _state_of_play(record: Record) -> str:
    """Say who won, or how far the session has got."""
    if record.given_up_by is not None:
        return f"Finished: {record.names[record.given_up_by]} gave up."
    winners = [record.names[seat] for seat in record.winners]
    if len(winners) > 1:
        return f"Finished: {listing(winners)} tie."
    if winners:
        return f"Finished: {with_verb(winners[0], 'win')}."
    word = record.game.HAND
    if not record.current_hand:
        return f"Not finished: {word} {record.standing.played + 1} is still to be dealt."
    moves = count(len(record.current_hand.moves), "move")
    return f"Not finished: {moves} into {word} {record.current_hand.number}."


def _count_stand_in_moves(record: Record) -> list[int]:
    """Return, for each seat, how many moves a bot made for the person in it."""
    counts = [0] * len(record.players)
    for hand in record.hands:
        for index in hand.stand_in_moves:
            counts[hand.moves[index].seat] += 1
    return counts


def _as_json(record: Record) -> dict[str, object]:
    seat = record.to_act
    return {
        "finished": record.finished,
        "totals": record.standing.totals,
        "winners": [winner + 1 for winner in record.winners],
        "game": record.game.KEY,
        "rules": dict(record.chosen),
        "players": [{"name": player.name, "level": player.level} for player in record.players],
        "hands_played": len(record.finished_hands),
        "to_act": None if seat is None or seat == CHANCE else seat + 1,
        "practice": record.practice,
        "given_up_by": None if record.given_up_by is None else record.given_up_by + 1,
        "stand_in_moves": _count_stand_in_moves(record),
        "warnings": record.warnings,
    }


def _print_report(record: Record) -> None:
    title = f"{record.game.TITLE}, {record.chosen['preset']}"
    played = count(len(record.finished_hands), record.game.HAND)
    verdict = "every move that was read is legal" if record.warnings else "every move is legal"
    print(f"{title}: {played} played, and {verdict}.")
    rows = [
        (seat + 1, name, record.players[seat].level, record.standing.totals[seat])
        for seat, name in enumerate(record.names)
    ]
    print_table(("Seat", "Player", "Level", "Total"), rows, right={0, 3})
    for seat, moves in enumerate(_count_stand_in_moves(record)):
        if moves:
            print(f"A bot made {count(moves, 'move')} for {record.names[seat]} (seat {seat + 1}).")
    print(_state_of_play(record))


def run(args: argparse.Namespace) -> int:
    path = find(args.file)
    record = load(path)
    warn(path, record.warnings)
    if args.json:
        print_json(_as_json(record))
    else:
        _print_report(record)
    return 0
