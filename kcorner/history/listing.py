"""The list of sessions, and the cache that saves replaying them all."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

from kcorner.core.record import Record
from kcorner.core.text import printable
from kcorner.history.summary import HandResult, Summary
from kcorner.storage.cache import Cache
from kcorner.storage.saves import BadFile, Saved, collector_paused, load, saved_games
from kcorner.storage.saves.hosted import hosted_among
from kcorner.storage.saves.provenance import RECOVERED_FROM, daily_day, own_seat

Entry = dict[str, Any]
"""What one file says, as the cache keeps it."""

_UNREAD = {"state": "unread"}
_REFRESH_SECONDS = 0.25
_CACHE = Cache("history.cache", " ".join(Summary._fields))


def _stamp(saved: Saved) -> bytes:
    file = f"{saved.name!a} {saved.twin}"
    return f"{file} {saved.size} {saved.modified_ns} {saved.changed_ns}".encode()


def _describe(path: Path, record: Record) -> Entry:
    game = record.game
    rules = record.rules
    origin = record.extras.get(RECOVERED_FROM)
    return {
        "started": record.started,
        "state": "finished" if record.finished else "unfinished",
        "game": game.KEY,
        "preset": record.chosen["preset"],
        "names": record.names,
        "levels": [player.level for player in record.players],
        "totals": record.standing.totals,
        "winners": record.winners,
        "length": game.length(rules),
        "results": [
            (*hand.result, game.dealt_in(rules, hand.standing))
            for hand in record.hands
            if hand.result
        ],
        "lowest_wins": game.lowest_wins(rules),
        "practice": record.practice,
        "daily": daily_day(path, record) is not None,
        "recovered_from": printable(origin[:255]) if isinstance(origin, str) else "",
        "warnings": record.warnings,
        "you": own_seat(record),
    }


def _read_entry(saved: Saved) -> bytes:
    try:
        entry = _describe(saved.path, load(saved.path))
    except BadFile as error:
        entry = _describe(saved.path, error.good) if error.good else {}
        entry |= {"state": "damaged", "problem": error.reason, "trouble": error.trouble}
    return json.dumps(entry, separators=(",", ":")).encode()


def _when(started: str, saved: Saved) -> datetime:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(started).astimezone()
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(saved.modified_ns / 1e9).astimezone()
    return datetime.fromtimestamp(0, UTC)


@cache
def _shared(*seats: int) -> tuple[int, ...]:
    return seats


def _summary(saved: Saved, entry: Entry, hosted: set[Path]) -> Summary:
    fields: Entry = {
        key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()
    }
    fields["results"] = tuple(
        HandResult(tuple(scores), winner, _shared(*seats))
        for scores, winner, seats in entry.get("results", ())
    )
    when = _when(fields.pop("started", ""), saved)
    path = saved.path
    return Summary(saved.id, path, when, hosted=path in hosted, **fields)


def _newest_first(summaries: Iterable[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: summary.when.timestamp(), reverse=True)


def sessions(
    report: Callable[[int, int], None] | None = None,
    partial: Callable[[list[Summary]], object] | None = None,
) -> list[Summary]:
    """Every saved session, newest first. Raises BadFile if the saves folder can't be read.

    If any files have to be replayed, `partial` gets the whole list at once, with those "unread",
    and again every so often as they are filled in. `report(done, total)` is called before each of
    them. Either may raise to give up, and the work done so far is kept for next time.
    """
    stamped = {_stamp(saved): saved for saved in saved_games()}
    cached = _CACHE.read()
    entries = {stamp: cached[stamp] for stamp in stamped if stamp in cached}
    stale = [stamp for stamp in stamped if stamp not in entries]
    hosted = hosted_among(saved.path for saved in stamped.values())
    with collector_paused():
        rows = {
            stamp: _summary(
                saved, json.loads(entries[stamp]) if stamp in entries else _UNREAD, hosted
            )
            for stamp, saved in stamped.items()
        }
    due = monotonic()
    try:
        for done, stamp in enumerate(stale):
            if partial and monotonic() >= due:
                partial(_newest_first(rows.values()))
                due = monotonic() + _REFRESH_SECONDS
            if report:
                report(done, len(stale))
            entry = _read_entry(stamped[stamp])
            rows[stamp] = _summary(stamped[stamp], json.loads(entry), hosted)
            if rows[stamp].trouble != "unreadable":  # That may pass with no change to the file.
                entries[stamp] = entry
    finally:
        if stale or len(entries) != len(cached):
            _CACHE.write(entries)
    return _newest_first(rows.values())
