"""The puzzles that ship with kcorner: a file for each game and level, and a line of JSON for each.

`python -m kcorner.training.puzzles` makes them. They are stored as cards and moves, so they stay
the same when the bots change.
"""

import gzip
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from kcorner.core.game import Game
from kcorner.core.record import HUMAN, Player, Record, bot
from kcorner.games.catalog import find_game
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.schedule import Pick

FOLDER = Path(__file__).with_name("banked")
SUITINGS = ("SHCD", "CDSH", "SDCH", "CHSD")
"""Orders of the suits, one for each pass through the bank, so that a repeat looks different.

Each suit keeps its colour, since Kings builds by colour.
"""

_SUIT = re.compile(r"(?<=[0-9AJQK])[SHCD]\b")  # The suit letter of a card such as 10H.


def _path(folder: Path, game: str, level: str) -> Path:
    return folder / f"{game}-{level}.jsonl.gz"


def entries(game: str, level: str) -> list[str]:
    """Return the lines of one file of the bank."""
    return gzip.decompress(_path(FOLDER, game, level).read_bytes()).decode().splitlines()


def write_entries(folder: Path, game: str, level: str, lines: Iterable[str]) -> None:
    _path(folder, game, level).write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def entry_for(puzzle: Puzzle) -> str:
    """Return a puzzle's line in the bank."""
    record = puzzle.record
    hand = record.hands[-1]
    entry = {
        "goal": puzzle.goal,
        "rating": puzzle.rating,
        "rules": dict(record.chosen),
        "levels": [player.level for player in record.players],
        "deal": record.game.write_deal(hand.deal),
        "moves": [str(move) for move in hand.moves],
        "solution": [str(move) for move in puzzle.solution],
    }
    return json.dumps(entry, separators=(",", ":"))


def read_position(game: Game, entry: Mapping[str, Any]) -> Record:
    """Return the practice game that an entry's `rules`, `levels`, `deal` and `moves` describe."""
    players = (
        Player("You", HUMAN) if level == HUMAN else bot(level, seat)
        for seat, level in enumerate(entry["levels"])
    )
    record = replace(Record.new(game, entry["rules"], players), practice=True)
    record = record.deal(game.read_deal(entry["deal"]))
    return record.play(*map(record.read_move, entry["moves"]))


def read_entry(line: str, pick: Pick, suiting: str) -> Puzzle:
    """Rebuild a puzzle from its line, with the suits swapped into the order of `suiting`."""
    suits = dict(zip(SUITINGS[0], suiting, strict=True))
    entry = json.loads(_SUIT.sub(lambda suit: suits[suit[0]], line))
    game = find_game(pick.game)
    record = read_position(game, entry)
    solution = tuple(map(record.read_move, entry["solution"]))
    return Puzzle(record, entry["goal"], solution, str(pick), pick, entry["rating"])


def from_bank(pick: Pick) -> Puzzle:
    """Return the puzzle that `pick` names. A number past a file's end wraps round."""
    lines = entries(pick.game, pick.level)
    lap, index = divmod(pick.number, len(lines))
    return read_entry(lines[index], pick, SUITINGS[lap % len(SUITINGS)])
