"""`kcorner history`: list the saved sessions."""

import argparse
import sys

from kcorner.cli.common import print_json, print_table, warn
from kcorner.cli.output import complain
from kcorner.core.text import count, shorten
from kcorner.history import Summary, sessions

_SLOW_TO_READ = 100  # Uncached games, from which the wait is announced.
_MOST_GAMES_WARNED_OF = 5


def read_sessions() -> list[Summary]:
    """Return a summary of each saved session, and print the warnings of the first few."""

    def progress(done: int, total: int) -> None:
        if done == 0 and total >= _SLOW_TO_READ and sys.stderr and sys.stderr.isatty():
            print(f"Reading {total} games for the first time…", file=sys.stderr)

    summaries = sessions(progress)
    warned = [summary for summary in summaries if summary.warnings]
    for summary in warned[:_MOST_GAMES_WARNED_OF]:
        warn(summary.path, summary.warnings)
    rest = len(warned) - _MOST_GAMES_WARNED_OF
    if rest > 0:
        complain(f"warning: kcorner history --json has the warnings of {count(rest, 'more game')}")
    return summaries


def _as_json(summary: Summary) -> dict[str, object]:
    return {
        "id": summary.id,
        "path": str(summary.path),
        "started": summary.when.isoformat(timespec="seconds"),
        "state": summary.state,
        "problem": summary.problem or None,
        "game": summary.game or None,
        "preset": summary.preset or None,
        "players": [
            {"name": name, "level": level}
            for name, level in zip(summary.names, summary.levels, strict=True)
        ],
        "hands_played": summary.played,
        "length": summary.length,
        "finished": summary.state == "finished",
        "totals": summary.totals,
        "winners": [seat + 1 for seat in summary.winners],
        "given_up_by": None if summary.given_up_by is None else summary.given_up_by + 1,
        "stand_in_hands": [
            sum(seat in result.stand_ins for result in summary.results)
            for seat in range(len(summary.names))
        ],
        "practice": summary.practice,
        "daily": summary.daily,
        "ladder": summary.ladder,
        "hosted": summary.hosted,
        "warnings": summary.warnings,
    }


def _row(summary: Summary) -> tuple[str, ...]:
    """Return a session's cells in the printed table."""
    result = summary.outcome
    if summary.tag:
        result = f"{summary.tag}: {result}"
    if summary.stand_in_note:
        result += f" ({summary.stand_in_note})"
    if summary.warnings:
        result += f" ({count(len(summary.warnings), 'warning')})"
    return (
        summary.id,
        f"{summary.when:%Y-%m-%d %H:%M}",
        f"{summary.game} {summary.preset}",
        shorten(", ".join(summary.names), 32),
        result,
    )


def run(args: argparse.Namespace) -> int:
    summaries = read_sessions()
    if args.json:
        print_json([_as_json(summary) for summary in summaries])
    elif summaries:
        print_table(("Id", "Started", "Game", "Players", "Result"), map(_row, summaries))
        print(count(len(summaries), "session"))
    else:
        print("No saved games yet. Run kcorner to play one.")
    return 0
