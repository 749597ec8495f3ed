"""`kcorner stats`."""

import argparse
from collections.abc import Sequence
from typing import Any

from kcorner.cli.common import print_json, print_table
from kcorner.cli.history import read_sessions
from kcorner.cli.progress import progress_bar
from kcorner.coach.ledger import Ledger
from kcorner.coach.trends import Trend, figure
from kcorner.core.text import BARS, as_sentence, count
from kcorner.history import Group, HeadToHead, Score, Statistics, Tally, head_to_heads, statistics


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


def _records_json(records: Sequence[HeadToHead]) -> dict[str, Any]:
    people: dict[str, Any] = {each.person: {"people": {}, "levels": {}} for each in records}
    for each in records:
        scores = {"hands": each.hands._asdict(), "sessions": each.sessions._asdict()}
        people[each.person]["levels" if each.bot else "people"][each.opponent] = scores
    return people


def _trend_json(trend: Trend) -> dict[str, Any]:
    return {
        "game": trend.game,
        "unit": trend.unit,
        "hands": trend.hands,
        "span": trend.span,
        "lately": round(trend.lately, 2),
        "before": None if trend.before is None else round(trend.before, 2),
        "change": trend.change,
        "kinds": [{**habit._asdict(), "cost": round(habit.cost, 2)} for habit in trend.habits],
        "chart": [
            {"hand": hand, "started": when.isoformat(timespec="seconds"), "cost": round(cost, 2)}
            for hand, when, cost in trend.points
        ],
    }


def _bars(values: Sequence[float]) -> str:
    top = max(values) or 1
    return "".join(BARS[round(value / top * (len(BARS) - 1))] for value in values)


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
    bars = _bars([point.share for point in stats.form])
    print(f"Form, over {stats.form_window} hands at a time, from 0% to {top:.0%}:")
    print(f"{bars} {stats.form[-1].share:.0%} now")


def _score_cells(score: Score) -> tuple[object, ...]:
    return score if any(score) else ("-", "", "")


def _print_records(records: Sequence[HeadToHead]) -> None:
    print_table(
        ("Person", "Against", "Hands won", "Lost", "Tied", "Sessions won", "Lost", "Tied"),
        [
            (each.person, each.against, *_score_cells(each.hands), *_score_cells(each.sessions))
            for each in records
        ],
        right=range(2, 8),
    )
    print("\nThe better score wins. To beat a level, beat every bot of it at the table.")


def _print_mistakes(ledger: Ledger) -> None:
    for trend in ledger.trends():
        costs = [point.cost for point in trend.points]
        scale = f"in {trend.unit}s a hand, from 0 to {figure(max(costs) or 1)}"
        print(f"\nMistakes in {trend.game.title()}, {scale}:")
        print(f"{_bars(costs)} {figure(costs[-1])} now")
        print(as_sentence(trend.verdict))
        if trend.habits:
            habit = trend.habits[0]
            lately = f"the last {count(trend.span, 'hand')}"
            print(f"Commonest in {lately}: {habit.kind} ({trend.in_words(habit)}).")
    if waiting := ledger.waiting:
        print(f"\nThe coach has {count(waiting, 'hand')} to go over. Run kcorner stats --review.")


def run(args: argparse.Namespace) -> int:
    summaries = read_sessions()
    stats = statistics(summaries)
    records = head_to_heads(summaries)
    ledger = Ledger(summaries)
    if args.review:
        with progress_bar("hands") as report:
            ledger.review(report)
    if args.json:
        mistakes = {"waiting": ledger.waiting, "trends": list(map(_trend_json, ledger.trends()))}
        print_json({**_as_json(stats), "records": _records_json(records), "mistakes": mistakes})
    elif stats.overall.hands.played:
        _print(stats)
        _print_mistakes(ledger)
        print()
        _print_records(records)
    elif records:
        _print_records(records)
    else:
        print("No finished hands yet. Run kcorner to play one.")
    return 0
