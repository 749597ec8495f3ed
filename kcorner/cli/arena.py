"""`kcorner arena`, which plays bots against bots and reports how each level did."""

import argparse
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from kcorner.arena.contest import Contest, Sitting
from kcorner.arena.running import Arena
from kcorner.arena.workers import WorkersFailed
from kcorner.cli.arena_report import as_json, print_report
from kcorner.cli.common import UsageError, print_json
from kcorner.cli.game_flags import given_rules
from kcorner.cli.output import complain
from kcorner.cli.progress import progress_bar
from kcorner.core.cards import words
from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.record import Record
from kcorner.core.values import read_word
from kcorner.games.catalog import find_game
from kcorner.storage.files import failure_reason, make_folder
from kcorner.storage.saves import SaveFailed, dumps, write_new

DEFAULT_HANDS = 200
MOST_JOBS = 256
_INTERRUPTED = 128 + signal.SIGINT  # This is the status that a shell reports after Ctrl+C.


def run(args: argparse.Namespace) -> int:
    """Play the contest, and print its report even if it was cut short. Return the exit status."""
    contest = _contest(args)
    jobs = _jobs(args.jobs)
    save = None
    if args.save_dir is not None:
        save = partial(_save_session, contest, _make_save_folder(args.save_dir))
    arena = Arena(contest, save)
    failure = None
    with _ctrl_c_as_flag() as interrupted:
        try:
            with progress_bar(f"{find_game(contest.game).HAND}s") as progress:
                arena.run(jobs, progress, interrupted)
        except (SaveFailed, WorkersFailed) as error:
            failure = str(error)
        report = arena.report()
        if args.json:
            print_json(as_json(contest, report))
        else:
            print_report(contest, report)
    if failure:
        complain(failure)
        return 1
    return 0 if report.finished else _INTERRUPTED


def _contest(args: argparse.Namespace) -> Contest:
    """Return the contest that the flags describe. Raises UsageError if it can't be played."""
    seed = Random().randrange(1_000_000) if args.seed is None else args.seed
    try:
        game, given = given_rules(args)
        bots = _read_levels(game, "--bots", args.bots)
        lineups: tuple[tuple[str, ...], ...] = (bots,)
        if args.each is not None:
            each = _read_levels(game, "--each", args.each)
            if len(each) < 2 or len(set(each)) < len(each):
                raise UsageError("--each takes two or more different levels, such as normal,hard")
            lineups = tuple((level, *bots[1:]) for level in each)
        # Making a record checks the rules, and the number of players that --bots gave.
        Contest(game.KEY, given, (bots,), 0, seed).record()
    except GameError as error:
        raise UsageError(str(error)) from None
    return Contest(game.KEY, given, lineups, args.hands or DEFAULT_HANDS, seed)


def _read_levels(game: Game, flag: str, text: str) -> tuple[str, ...]:
    """Return the levels in a flag's value, such as "hard,easy". Raises GameError for a bad one."""
    return tuple(read_word(word, f"a level in {flag}", game.BOT_LEVELS) for word in words(text))


def _jobs(wanted: int | None) -> int:
    """Return how many processes to play in: the number wanted, or else one for each usable core."""
    if wanted and wanted > MOST_JOBS:
        raise UsageError(f"--jobs can be at most {MOST_JOBS}")
    if wanted:
        return wanted
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _make_save_folder(name: str) -> Path:
    """Create the folder of --save-dir if need be, and return its path. Raises SaveFailed."""
    folder = Path(os.path.expanduser(name))
    try:
        make_folder(folder)
    except OSError as error:
        reason = "it is a file" if os.path.isfile(folder) else failure_reason(error)
        raise SaveFailed(f"can't keep games in {folder}: {reason}") from None
    return folder


def _save_session(contest: Contest, folder: Path, sitting: Sitting, record: Record) -> None:
    """Write a session to a new file, with a number after its name if that is taken."""
    level = contest.lineups[sitting.lineup][0]
    stem = f"{contest.game}-{contest.seed}-{sitting.round + 1:04}-{level}-p{sitting.rotation + 1}"
    path = folder / f"{stem}.toml"
    copy = 1
    while os.path.lexists(path):
        copy += 1
        path = folder / f"{stem}-{copy}.toml"
    try:
        write_new(path, dumps(record))
    except SaveFailed as error:
        raise SaveFailed(f"can't write {path}: {error}") from None


@contextmanager
def _ctrl_c_as_flag() -> Iterator[Callable[[], bool]]:
    """Yield a function that says whether Ctrl+C has been pressed.

    A KeyboardInterrupt could land in the middle of a sum or a save, so none is raised.
    """
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield lambda: bool(pressed)
    finally:
        signal.signal(signal.SIGINT, before)
