"""`kcorner hint`: show what a bot would do for the seat to act."""

import argparse
from pathlib import Path

from kcorner.cli.common import UsageError, load_played, print_json
from kcorner.clubs.folder import has_been_hosted
from kcorner.coach import hint, in_words, read_level
from kcorner.core.errors import Unreadable
from kcorner.core.game import CHANCE
from kcorner.core.record import Record
from kcorner.storage.saves import BadFile, find
from kcorner.storage.saves.provenance import daily_day, ladder_match, was_hosted
from kcorner.storage.saves.rescues import rescued_copy


def _why_nobody_acts(record: Record) -> str:
    """Explain why there is no move to hint, and what to do about it."""
    word = record.game.HAND
    if record.given_up_by is not None:
        return "the session was given up, so there is no move to hint"
    if record.finished:
        return "the session is finished, so there is no move to hint; try kcorner review"
    if record.current_hand:
        return "the cards must be shuffled before anyone can move; kcorner resume does that"
    return f"{word} {record.standing.played + 1} is not dealt yet; kcorner resume deals it"


def _refuse_if_not_for_hints(path: Path, record: Record) -> None:
    """Raise BadFile for a hosted game, a daily deal or a match, where a hint would be cheating."""
    copy = rescued_copy(path)
    if has_been_hosted(path, record) or (copy and was_hosted(copy.record)):
        raise BadFile(path, "it has been hosted, and a hint could show a guest's cards")
    if daily_day(path, record):
        raise BadFile(path, "the daily deal has no hints")
    if ladder_match(record):
        raise BadFile(path, "a match of the ladder has no hints")


def run(args: argparse.Namespace) -> int:
    path = find(args.file)
    record = load_played(path)
    _refuse_if_not_for_hints(path, record)
    game = record.game
    seat = record.to_act
    level = "expert" if args.level is None else args.level
    seed = args.seed or 0
    try:
        level = read_level(game, level)
    except Unreadable as error:
        raise UsageError(str(error)) from None
    if seat is None or seat == CHANCE:
        raise BadFile(path, _why_nobody_acts(record))
    moves, reason, goes_out = hint(game, record.view(seat), level, seed)
    if args.json:
        print_json(
            {
                "moves": list(map(str, moves)),
                "reason": reason,
                "goes_out": goes_out,
                "seat": seat + 1,
                "level": level,
                "seed": seed,
            }
        )
        return 0
    print(f"{record.names[seat]} (seat {seat + 1}): {in_words(game, moves)}.")
    print(f"Why: {reason}.")
    return 0
