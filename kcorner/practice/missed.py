"""Puzzles made from the player's own games, at turns where they could have gone out and didn't."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypedDict

from kcorner.core.game import Move
from kcorner.core.record import HUMAN, Hand, Player, Record, bot
from kcorner.practice.daily_files import daily_dir
from kcorner.practice.progress import Progress
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.solvers import solver_of
from kcorner.storage.cache import FileCache, Stamp
from kcorner.storage.files import names_in
from kcorner.storage.saves import BadFile, load, saved_games
from kcorner.storage.saves.provenance import own_seat

KEY_PREFIX = "own-"
_GAMES_SEARCHED = 30  # The newest saved games, and as many daily deals.
_BIGGEST_FILE = 200_000  # Bytes. A longer one alone would hold a puzzle up.
_SEARCH_SECONDS = 0.3  # Before one puzzle. The search goes on from there before the next.


class Miss(NamedTuple):
    """A way out that a seat didn't take."""

    moves_before: int
    way_out: tuple[Move, ...]


class _Search(TypedDict):
    """What the cache keeps for one game file: how far it has been searched, and what was found."""

    complete: bool
    keys: list[str]  # For each hand searched, its puzzle's key, or "" if it has no miss.


def _moves_to_search(hand: Hand, seat: int, states: Sequence[object]) -> int:
    """Return how many of a hand's moves may hold a miss: all, but for a turn that went out."""
    if not hand.result or hand.result.winner != seat:
        return len(hand.moves)
    for index in reversed(range(len(hand.moves))):
        move = hand.moves[index]
        if move.seat != seat and hand.game.opens_turn(states[index], move):
            return index
    return 0


def missed_in(hand: Hand, seat: int) -> Miss | None:
    """Return the first way out that the seat let go in a hand, if there was one."""
    game = hand.game
    moves = hand.moves
    states = hand.positions()

    def continues_own_play(index: int) -> bool:
        if index == 0 or moves[index - 1].seat != seat:
            return False
        return not game.ends_plan(states[index - 1], moves[index - 1])

    for index in range(_moves_to_search(hand, seat, states)):
        if moves[index].seat != seat or index in hand.stand_in_moves or continues_own_play(index):
            continue
        if way_out := solver_of(game).way_out(game.view(states[index], seat)):
            return Miss(index, tuple(way_out))
    return None


def _alone_with_bots(players: Sequence[Player], seat: int) -> tuple[Player, ...]:
    """Return the players with "You" in one seat, and a bot in place of each other person."""
    seated = [
        bot("normal", other_seat) if player.human else player
        for other_seat, player in enumerate(players)
    ]
    seated[seat] = Player("You", HUMAN)
    return tuple(seated)


def _puzzle(path: Path, record: Record, index: int) -> Puzzle | None:
    """Return the puzzle for the player's miss in the hand at `index`, if it has one."""
    seat = own_seat(record)
    if record.practice or seat is None:
        return None
    miss = missed_in(record.hands[index], seat)
    if miss is None:
        return None
    position = replace(
        record.rewound(index, miss.moves_before),
        players=_alone_with_bots(record.players, seat),
        practice=True,
        extras={},
        warnings=(),
    )
    key = f"{KEY_PREFIX}{record.game.KEY}-{path.stem}-{index}"
    return Puzzle(position, "out", miss.way_out, key)


def _recent_games() -> dict[Path, Stamp]:
    """Return the files to search and their stamps: saved games, then daily deals, newest first."""
    files = []
    with suppress(BadFile):
        files += [saved.path for saved in saved_games()[:_GAMES_SEARCHED]]
    with suppress(OSError):
        dailies = [name for name in names_in(daily_dir()) if name.endswith("-first.toml")]
        files += [daily_dir() / name for name in sorted(dailies, reverse=True)[:_GAMES_SEARCHED]]
    stamps = {}
    for path in files:
        with suppress(OSError):
            stamps[path] = Stamp.of(path.stat())
    return {path: stamp for path, stamp in stamps.items() if stamp.size <= _BIGGEST_FILE}


def _search_further(path: Path, keys_so_far: list[str], deadline: float) -> _Search:
    """Search a game's remaining hands until the deadline, which is a time of `monotonic`."""
    keys = list(keys_so_far)
    with suppress(BadFile):
        record = load(path)
        for index in range(len(keys), len(record.finished_hands)):
            puzzle = _puzzle(path, record, index)
            keys.append(puzzle.key if puzzle else "")
            if monotonic() > deadline:
                return _Search(complete=False, keys=keys)
    return _Search(complete=True, keys=keys)


def due_miss(game: str, progress: Progress) -> Puzzle | None:
    """Return a puzzle from the newest of the player's games that has a miss which is due."""
    stamps = _recent_games()
    deadline = monotonic() + _SEARCH_SECONDS
    searches: FileCache[_Search] = FileCache("missed.cache", "keys by hand", stamps)
    try:
        for path in stamps:
            search = searches.get(path) or _Search(complete=False, keys=[])
            if not search["complete"] and monotonic() < deadline:
                search = _search_further(path, search["keys"], deadline)
                searches.put(path, search)
            for index, key in enumerate(search["keys"]):
                if key.startswith(f"{KEY_PREFIX}{game}-") and progress.is_due(key):
                    with suppress(BadFile, IndexError):  # The file has just changed.
                        return _puzzle(path, load(path), index)
        return None
    finally:
        searches.save()
