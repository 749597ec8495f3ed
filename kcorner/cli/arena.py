"""`kcorner arena`."""

import argparse
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random

from kcorner.arena.contest import Contest, Sitting
from kcorner.arena.running import Arena
from kcorner.arena.workers import WorkerLost
from kcorner.cli.arena_report import as_json, print_report
from kcorner.cli.common import UsageError, print_json
from kcorner.cli.game_flags import given_rules
from kcorner.cli.output import complain
from kcorner.cli.progress import progress_bar
from kcorner.core.cards import words
from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.record import Record, levels_for
from kcorner.core.values import read_word
from kcorner.games.catalog import find_game
from kcorner.storage.files import make_folder, why
from kcorner.storage.saves import SaveFailed, dumps, write_new

DEFAULT_HANDS = 200
MOST_JOBS = 256


def _levels(game: Game, flag: str, given: str) -> tuple[str, ...]:
    return tuple(read_word(word, f"a level in {flag}", levels_for(game)) for word in words(given))


def _contest(args: argparse.Namespace) -> Contest:
    seed = Random().randrange(1_000_000) if args.seed is None else args.seed
    try:
        game, given = given_rules(args)
        bots = _levels(game, "--bots", args.bots)
        lineups: tuple[tuple[str, ...], ...] = (bots,)
        if args.each is not None:
            each = _levels(game, "--each", args.each)
            if len(each) < 2 or len(set(each)) < len(each):
                raise UsageError("--each takes two or more different levels, such as normal,hard")
            lineups = tuple((level, *bots[1:]) for level in each)
        Contest(game.KEY, given, (bots,), 0, seed).record()
    except GameError as error:
        raise UsageError(str(error)) from None
    return Contest(game.KEY, given, lineups, args.hands or DEFAULT_HANDS, seed)


def _jobs(wanted: int | None) -> int:
    if wanted and wanted > MOST_JOBS:
        raise UsageError(f"--jobs can be at most {MOST_JOBS}")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return wanted or cores or 1


def _saver(contest: Contest, given: str) -> Callable[[Sitting, Record], None]:
    folder = Path(os.path.expanduser(given))
    try:
        make_folder(folder)
    except OSError as error:
        reason = "it is a file" if os.path.isfile(folder) else why(error)
        raise SaveFailed(f"can't keep games in {folder}: {reason}") from None

    def save(sitting: Sitting, record: Record) -> None:
        first = contest.lineups[sitting.lineup][0]
        stem = (
            f"{contest.game}-{contest.seed}-{sitting.round + 1:04}-{first}-p{sitting.rotation + 1}"
        )
        paths = (folder / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        try:
            write_new(path, dumps(record))
        except SaveFailed as error:
            raise SaveFailed(f"can't write {path}: {error}") from None

    return save


@contextmanager
def _interruption() -> Iterator[Callable[[], bool]]:
    """Turn Ctrl+C into a flag, so that it can't land in the middle of a sum or a save."""
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield lambda: bool(pressed)
    finally:
        signal.signal(signal.SIGINT, before)


def run(args: argparse.Namespace) -> int:
    contest = _contest(args)
    jobs = _jobs(args.jobs)
    arena = Arena(contest, None if args.save_dir is None else _saver(contest, args.save_dir))
    failure = None
    with _interruption() as interrupted:
        try:
            with progress_bar(f"{find_game(contest.game).HAND}s") as progress:
                arena.run(jobs, progress, interrupted)
        except (SaveFailed, WorkerLost) as error:
            failure = str(error)
        report = arena.report()
        if args.json:
            print_json(as_json(contest, report))
        else:
            print_report(contest, report)
    if failure:
        complain(failure)
        return 1
    return 0 if report.finished else 128 + signal.SIGINT
