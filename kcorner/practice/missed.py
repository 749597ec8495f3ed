"""The ways out that the player missed in their own games, as puzzles."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic

from kcorner.core.game import Move
from kcorner.core.record import HUMAN, Hand, Player, Record, bot
from kcorner.practice.daily_files import daily_dir
from kcorner.practice.progress import Progress
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.solvers import solver_of
from kcorner.storage.cache import Cache
from kcorner.storage.files import names_in
from kcorner.storage.saves import BadFile, load, saved_games
from kcorner.storage.saves.provenance import own_seat

KEY_PREFIX = "own-"
_GAMES_KEPT_IN_MIND = 30
_BIGGEST_FILE = 200_000  # Bytes. A longer one alone would hold a puzzle up.
_SECONDS = 0.3  # What is left over then is looked through before the next puzzle.
_CACHE = Cache("missed.cache", "whole keys")
"""By a file's stamp: whether it is all looked through, and each hand's key, if any."""


def missed_in(hand: Hand, seat: int) -> tuple[int, tuple[Move, ...]] | None:
    """The first way out that the seat let go: after how many moves, and what it was."""
    game = hand.game
    moves = hand.moves
    states = hand.positions()
    end = len(moves)
    if hand.result and hand.result.winner == seat:  # Its last turn missed nothing.
        others = (at for at in reversed(range(end)) if moves[at].seat != seat)
        end = next((at for at in others if game.opens_turn(states[at], moves[at])), 0)
    for at in range(end):
        if moves[at].seat != seat:
            continue
        fresh = not at or moves[at - 1].seat != seat or game.closes(states[at - 1], moves[at - 1])
        if fresh and (way := solver_of(game).way_out(game.view(states[at], seat))):
            return at, tuple(way)
    return None


def _puzzle(path: Path, record: Record, index: int) -> Puzzle | None:
    seat = None if record.practice else own_seat(record)
    if seat is None or not (miss := missed_in(record.hands[index], seat)):
        return None
    players = tuple(
        Player("You", HUMAN) if at == seat else bot("normal", at) if player.human else player
        for at, player in enumerate(record.players)
    )
    position = replace(
        record.rewound(index, miss[0]), players=players, practice=True, extras={}, warnings=()
    )
    return Puzzle(position, "out", miss[1], f"{KEY_PREFIX}{record.game.KEY}-{path.stem}-{index}")


def _recent_games() -> Iterator[tuple[Path, bytes]]:
    """Each with a stamp that changes when it does."""
    found = []
    with suppress(BadFile):
        found += [saved.path for saved in saved_games()[:_GAMES_KEPT_IN_MIND]]
    with suppress(OSError):
        dailies = sorted(name for name in names_in(daily_dir()) if name.endswith("-first.toml"))
        found += [daily_dir() / name for name in reversed(dailies[-_GAMES_KEPT_IN_MIND:])]
    for path in found:
        with suppress(OSError):
            status = path.stat()
            if status.st_size <= _BIGGEST_FILE:
                yield path, f"{path!a} {status.st_size} {status.st_mtime_ns}".encode()


def _look_through(path: Path, keys: list[str], deadline: float) -> bool:
    """Add to `keys` until the deadline. Returns whether that got to the end."""
    with suppress(BadFile):
        record = load(path)
        for index in range(len(keys), len(record.finished_hands)):
            puzzle = _puzzle(path, record, index)
            keys.append(puzzle.key if puzzle else "")
            if monotonic() > deadline:
                return False
    return True


def due_miss(game: str, progress: Progress) -> Puzzle | None:
    """From the newest game that has one which is due."""
    games = list(_recent_games())
    deadline = monotonic() + _SECONDS
    stored = _CACHE.read()
    known = {stamp: stored[stamp] for _, stamp in games if stamp in stored}
    try:
        for path, stamp in games:
            whole, keys = json.loads(known[stamp]) if stamp in known else (False, [])
            if not whole and monotonic() < deadline:
                known[stamp] = json.dumps([_look_through(path, keys, deadline), keys]).encode()
            for index, key in enumerate(keys):
                if key.startswith(f"{KEY_PREFIX}{game}-") and progress.is_due(key):
                    with suppress(BadFile, IndexError):
                        return _puzzle(path, load(path), index)
        return None
    finally:
        if known != stored:
            _CACHE.write(known)
