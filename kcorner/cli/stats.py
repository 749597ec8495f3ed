"""`kcorner stats`: show the player's level, progress, wins and records against others."""

import argparse
from collections.abc import Mapping, Sequence

from kcorner.cli.common import print_json, print_table
from kcorner.cli.history import read_sessions
from kcorner.cli.progress import progress_bar
from kcorner.coach.ledger import Ledger, Level
from kcorner.coach.trends import Trend, format_cost
from kcorner.core.text import BARS, as_sentence, count
from kcorner.games.catalog import GAMES
from kcorner.history import (
    Group,
    HeadToHead,
    Score,
    Statistics,
    Tally,
    head_to_heads,
    others_have_played,
    statistics,
)
from kcorner.practice.overview import Overview


def _tally_json(tally: Tally) -> dict[str, object]:
    return {
        "played": tally.played,
        "won": tally.won,
        "share": round(tally.share, 4) if tally.played else None,
        "luck": round(tally.luck, 4) if tally.played else None,
    }


def _group_json(group: Group) -> dict[str, object]:
    return {"hands": _tally_json(group.hands), "sessions": _tally_json(group.sessions)}


def _groups_json(groups: Sequence[Group]) -> dict[str, object]:
    return {group.label: _group_json(group) for group in groups}


def _as_json(stats: Statistics) -> dict[str, object]:
    return {
        **_group_json(stats.overall),
        "by_game": _groups_json(stats.by_game),
        "by_rules": _groups_json(stats.by_rules),
        "by_level": _groups_json(stats.by_level),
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


def _records_json(records: Sequence[HeadToHead]) -> Mapping[str, object]:
    """Return each person's scores against other people, and against each level of bot."""
    people: dict[str, dict[str, dict[str, object]]] = {}
    for record in records:
        own = people.setdefault(record.person, {"people": {}, "levels": {}})
        opponents = own["levels"] if record.bot else own["people"]
        opponents[record.opponent] = {
            "hands": record.hands._asdict(),
            "sessions": record.sessions._asdict(),
        }
    return people


def _trend_json(trend: Trend) -> dict[str, object]:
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


def _progress_json(overview: Overview, level: Level | None) -> dict[str, object]:
    return {
        "plays_like": level.level if level else None,
        "ladder": overview.ladder._asdict(),
        "puzzles": overview.puzzles._asdict(),
        "dailies": overview.dailies._asdict(),
    }


def _print_progress(overviews: Mapping[str, Overview], levels: Mapping[str, Level]) -> None:
    rows = []
    for game, overview in overviews.items():
        level = levels[game].level if game in levels else None
        rows.append((game.title(), *(text or "-" for text in (level, *overview.in_words()))))
    headings = ("", "You play like", "Rungs climbed", "Puzzle rating", "Dailies won")
    print_table(headings, rows, right=range(2, 5))


def _sparkline(values: Sequence[float]) -> str:
    """Draw values as a line of bars, scaled so that the largest is full height."""
    top = max(values) or 1
    return "".join(BARS[round(value / top * (len(BARS) - 1))] for value in values)


def _tally_cells(tally: Tally) -> tuple[str, str, str]:
    """Return the cells for "won", "share" and "luck"."""
    if not tally.played:
        return "-", "", ""
    return f"{tally.won} of {tally.played}", f"{tally.share:.0%}", f"{tally.luck:.0%}"


def _print_wins(stats: Statistics) -> None:
    labelled = [
        ("All games", stats.overall),
        *((group.label, group) for group in (*stats.by_game, *stats.by_rules)),
        *((f"against {group.label}", group) for group in stats.by_level),
    ]
    print_table(
        ("", "Hands won", "Share", "Luck", "Sessions won", "Share", "Luck"),
        [
            (label, *_tally_cells(group.hands), *_tally_cells(group.sessions))
            for label, group in labelled
        ],
        right=range(1, 7),
    )
    print("\nLuck is the share that an equal player would win at the same tables.")
    for noun, streak in (("Hands", stats.hand_streak), ("Sessions", stats.session_streak)):
        print(f"{noun} won in a row: {streak.current} now, {streak.best} at best.")


def _score_cells(score: Score) -> tuple[object, ...]:
    """Return the cells for "won", "lost" and "tied"."""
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
        scale = f"in {trend.unit}s a hand, from 0 to {format_cost(max(costs) or 1)}"
        print(f"\nMistakes in {trend.game.title()}, {scale}:")
        print(f"{_sparkline(costs)} {format_cost(costs[-1])} now")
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
    levels = ledger.levels()
    overviews = {game: Overview.read(game) for game in GAMES}
    if args.json:
        progress = {game: _progress_json(overviews[game], levels.get(game)) for game in GAMES}
        mistakes = {"waiting": ledger.waiting, "trends": list(map(_trend_json, ledger.trends()))}
        more = {"records": _records_json(records), "mistakes": mistakes, "progress": progress}
        print_json(_as_json(stats) | more)
        return 0
    if not records and all(overview.is_blank for overview in overviews.values()):
        print("No finished hands yet. Run kcorner to play one.")
        return 0
    _print_progress(overviews, levels)
    _print_mistakes(ledger)
    if stats.by_game:
        print()
        _print_wins(stats)
    if others_have_played(summaries):
        print()
        _print_records(records)
    return 0
