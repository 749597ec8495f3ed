"""What the home screen says of the game that Continue would open."""

from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.presentation.wording import signed
from kcorner.storage.saves import BadFile, latest_unfinished, load
from kcorner.storage.saves.provenance import own_seat


class LastGame(NamedTuple):
    """The game to continue, if there is one, or else any problem in looking for it."""

    path: Path | None = None
    problem: str = ""


def find_last_game() -> LastGame:
    try:
        return LastGame(latest_unfinished())
    except BadFile as error:
        return LastGame(problem=as_sentence(f"no game to continue: {error.reason}"))


def describe_game(path: Path) -> str:
    """Return a saved game's name and score, such as "Kings, hand 3 · You +12, Otter +7".

    It replays the file, which takes a while for a long session.
    """
    try:
        record = load(path)
    except BadFile:
        return "your last game"  # Continue will say what is wrong with it.
    game = record.game
    played = record.standing.played
    score = _score(record) if played else "no score yet"
    return f"{game.KEY.title()}, {game.HAND} {record.shown_number(played + 1)} · {score}"


def _score(record: Record) -> str:
    """Return the player's total and their best rival's, or the best two if they have no seat."""
    totals = record.standing.totals
    highest_wins = not record.game.lowest_wins(record.rules)
    best_first = sorted(range(len(totals)), key=totals.__getitem__, reverse=highest_wins)
    player = own_seat(record)
    shown = sorted(best_first, key=lambda seat: seat != player)[:2]
    return ", ".join(f"{record.names[seat]} {signed(record, totals[seat])}" for seat in shown)
