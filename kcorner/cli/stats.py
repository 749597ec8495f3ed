"""`kcorner stats`."""

import argparse
from typing import Any

from kcorner.cli.common import print_json, print_table
from kcorner.cli.history import read_sessions
from kcorner.history import Group, Statistics, Tally, statistics
from kcorner.text import BARS


def _tally_json(tally: Tally) -> dict[str, Any]:
    shares = {"share": tally.share, "luck": tally.luck}
    known = {key: round(value, 4) if tally.played else None for key, value in shares.items()}
    return {"played": tally.played, "won": tally.won, **known}


def _group_json(group: Group) -> dict[str, Any]:
    return {"hands": _tally_json(group.hands), "sessions": _tally_json(group.sessions)}


def _as_json(stats: Statistics) -> dict[str, Any]:
    splits = {"by_game": stats.by_game, "by_rules": stats.by_rules, "by_level": stats.by_level}
    return {
        **_group_json(stats.overall),
        **{key: {g.label: _group_json(g) for g in groups} for key, groups in splits.items()},
        "streaks": {
            "hands": stats.hand_streak._asdict(),
            "sessions": stats.session_streak._asdict(),
        },
        "form_window": stats.form_window,
        "form": [
            {
                "hand": point.hand,
                "started": point.when.isoformat(timespec="seconds"),
                "share": round(point.share, 4),
                "luck": round(point.luck, 4),
            }
            for point in stats.form
        ],
    }


def _cells(tally: Tally) -> tuple[str, str, str]:
    if not tally.played:
        return "-", "", ""
    return f"{tally.won} of {tally.played}", f"{tally.share:.0%}", f"{tally.luck:.0%}"


def _print(stats: Statistics) -> None:
    labelled = [
        ("All games", stats.overall),
        *((group.label, group) for group in (*stats.by_game, *stats.by_rules)),
        *((f"against {group.label}", group) for group in stats.by_level),
    ]
    print_table(
        ("", "Hands won", "Share", "Luck", "Sessions won", "Share", "Luck"),
        [(label, *_cells(group.hands), *_cells(group.sessions)) for label, group in labelled],
        right=range(1, 7),
    )
    print("\nLuck is the share that an equal player would win at the same tables.")
    for noun, streak in (("Hands", stats.hand_streak), ("Sessions", stats.session_streak)):
        print(f"{noun} won in a row: {streak.current} now, {streak.best} at best.")
    top = max(point.share for point in stats.form) or 1
    bars = "".join(BARS[round(point.share / top * (len(BARS) - 1))] for point in stats.form)
    print(f"Form, over {stats.form_window} hands at a time, from 0% to {top:.0%}:")
    print(f"{bars} {stats.form[-1].share:.0%} now")


def run(args: argparse.Namespace) -> int:
    stats = statistics(read_sessions())
    if args.json:
        print_json(_as_json(stats))
    elif stats.overall.hands.played:
        _print(stats)
    else:
        print("No finished hands yet. Run kcorner to play one.")
    return 0
