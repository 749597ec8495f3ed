"""The list of sessions, and the cache that saves replaying them all."""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kcorner import __version__, paths
from kcorner.files import discard_drafts, write_atomic
from kcorner.history.summary import HandResult, Summary
from kcorner.record import Record
from kcorner.saves import RECOVERED_FROM, BadFile, Saved, collector_paused, load, saved_games
from kcorner.text import printable

Entry = dict[str, Any]
"""What one file says, as the cache keeps it."""


def _cache_path() -> Path:
    return paths.cache_dir() / "history.cache"


def _seal(body: bytes) -> bytes:
    """The cache's first line. A cache that is damaged, or another version's, won't match it."""
    return f"{__version__} {' '.join(Summary._fields)} {zlib.crc32(body)}".encode()


@collector_paused()
def _read_cache() -> dict[str, Entry]:
    try:
        seal, _, body = _cache_path().read_bytes().partition(b"\n")
    except OSError:
        return {}
    return json.loads(body) if seal == _seal(body) else {}


def _write_cache(entries: dict[str, Entry]) -> None:
    body = json.dumps(entries, separators=(",", ":")).encode()
    with suppress(OSError):  # Without it the next list is only slower.
        paths.cache_dir().mkdir(parents=True, exist_ok=True)
        discard_drafts(_cache_path())
        write_atomic(_cache_path(), _seal(body) + b"\n" + body, durable=False)


def _stamp(saved: Saved) -> list[int]:
    return [saved.size, saved.modified_ns, saved.changed_ns]


def _describe(record: Record) -> Entry:
    game, rules = record.game, record.rules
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
        "recovered_from": printable(origin[:255]) if isinstance(origin, str) else "",
    }


def _read_entry(saved: Saved) -> Entry:
    try:
        entry = _describe(load(saved.path))
    except BadFile as error:
        entry = _describe(error.good) if error.good else {}
        entry |= {"state": "damaged", "problem": error.reason}
    return entry | {"stamp": _stamp(saved)}


def _when(started: str, saved: Saved) -> datetime:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(started).astimezone()
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(saved.modified_ns / 1e9).astimezone()
    return datetime.fromtimestamp(0, UTC)


def _summary(folder: Path, saved: Saved, entry: Entry) -> Summary:
    fields: Entry = {
        key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()
    }
    del fields["stamp"]
    fields["results"] = tuple(
        HandResult(tuple(scores), winner, tuple(seats))
        for scores, winner, seats in entry.get("results", ())
    )
    when = _when(fields.pop("started", ""), saved)
    return Summary(saved.id, folder / saved.name, when, **fields)


def sessions(progress: Callable[[int, int], None] | None = None) -> list[Summary]:
    """Every saved session, newest first.

    `progress(done, total)` is called before each file that has to be replayed. It may raise to
    give up, and the work done so far is kept for next time.
    """
    folder, files, cached = paths.saves_dir(), saved_games(), _read_cache()
    entries = {
        saved.name: entry
        for saved in files
        if (entry := cached.get(saved.name)) and entry["stamp"] == _stamp(saved)
    }
    stale = [saved for saved in files if saved.name not in entries]
    try:
        for done, saved in enumerate(stale):
            if progress:
                progress(done, len(stale))
            entries[saved.name] = _read_entry(saved)
    finally:
        if stale or len(entries) != len(cached):
            _write_cache(entries)
    with collector_paused():
        summaries = [_summary(folder, saved, entries[saved.name]) for saved in files]
    return sorted(summaries, key=lambda summary: summary.when.timestamp(), reverse=True)
