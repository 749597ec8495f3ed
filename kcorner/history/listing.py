"""The list of saved sessions, with a cache that saves replaying them all."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from time import monotonic
from typing import TypedDict

from kcorner.core.record import Record
from kcorner.core.text import printable
from kcorner.history.summary import HandResult, State, Summary
from kcorner.storage.cache import FileCache, Stamp
from kcorner.storage.saves import BadFile, Saved, collector_paused, load, saved_games
from kcorner.storage.saves.hosted import hosted_among
from kcorner.storage.saves.provenance import (
    RECOVERED_FROM,
    club_of,
    daily_day,
    ended_at,
    ladder_match,
    members_of,
    others_made_most_moves,
    own_seat,
    was_hosted,
)

_REFRESH_SECONDS = 0.25  # Between two showings of a list that is being filled in.
_LONGEST_ID = 255


class _Details(TypedDict):
    """What a session's record says, in JSON's types. `Summary` explains the fields."""

    started: str
    game: str
    preset: str
    names: Sequence[str]
    levels: Sequence[str]
    totals: Sequence[int]
    winners: Sequence[int]
    length: int | None
    results: Sequence[tuple[Sequence[int], int | None, Sequence[int], Sequence[int]]]
    lowest_wins: bool
    practice: bool
    daily: bool
    ladder: bool
    recovered_from: str
    warnings: Sequence[str]
    you: int | None
    given_up_by: int | None
    club: str
    members: Sequence[tuple[int, int]]
    mostly_absent: Sequence[int]
    ended: str


class _Entry(TypedDict):
    """What the cache keeps for one game file. `details` is None if no part of it could be read."""

    state: State
    problem: str
    trouble: str
    details: _Details | None


_UNREAD = _Entry(state="unread", problem="", trouble="", details=None)
_CACHE_VERSION = " ".join([*_Entry.__annotations__, *_Details.__annotations__])


def _details(path: Path, record: Record) -> _Details:
    game = record.game
    original = record.extras.get(RECOVERED_FROM)
    results = [
        HandResult(
            scores=hand.result.scores,
            winner=hand.result.winner,
            seats=game.dealt_in(record.rules, hand.standing),
            stand_ins=tuple(filter(hand.had_stand_in, record.humans)),
        )
        for hand in record.hands
        if hand.result
    ]
    return _Details(
        started=record.started,
        game=game.KEY,
        preset=str(record.chosen["preset"]),
        names=record.names,
        levels=[player.level for player in record.players],
        totals=record.standing.totals,
        winners=record.winners,
        length=game.session_length(record.rules),
        results=results,
        lowest_wins=game.lowest_wins(record.rules),
        practice=record.practice,
        daily=daily_day(path, record) is not None,
        ladder=ladder_match(record) is not None,
        recovered_from=printable(original[:_LONGEST_ID]) if isinstance(original, str) else "",
        warnings=record.warnings,
        you=own_seat(record),
        given_up_by=record.given_up_by,
        club=club_of(record),
        members=list(members_of(record).items()) if was_hosted(record) else [],
        mostly_absent=[seat for seat in record.humans if others_made_most_moves(record, seat)],
        ended=ended_at(record),
    )


def _read_entry(path: Path) -> _Entry:
    """Replay a game file and describe it, or as much of it as is sound."""
    try:
        record = load(path)
    except BadFile as error:
        details = _details(path, error.good) if error.good else None
        return _Entry(state="damaged", problem=error.reason, trouble=error.trouble, details=details)
    state: State = "finished" if record.finished else "unfinished"
    return _Entry(state=state, problem="", trouble="", details=_details(path, record))


def _local_time(written: str, saved: Saved) -> datetime:
    """Return a time in ISO 8601 or, where that can't be read, when the file last changed."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(written).astimezone()
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(saved.stamp.modified_ns / 1e9).astimezone()
    return datetime.fromtimestamp(0, UTC)


@cache
def _shared_tuple(*seats: int) -> tuple[int, ...]:
    """Return one tuple for all the hands that have these seats, to save memory."""
    return seats


def _summary(path: Path, saved: Saved, entry: _Entry, hosted: bool) -> Summary:
    details = entry["details"]
    when = _local_time(details["started"] if details else "", saved)
    state = entry["state"]
    if details is None:
        return Summary(
            saved.id, path, when, state, entry["problem"], entry["trouble"], hosted=hosted
        )
    results = [
        HandResult(tuple(scores), winner, _shared_tuple(*seats), _shared_tuple(*stand_ins))
        for scores, winner, seats, stand_ins in details["results"]
    ]
    return Summary(
        id=saved.id,
        path=path,
        when=when,
        state=state,
        problem=entry["problem"],
        trouble=entry["trouble"],
        hosted=hosted,
        game=details["game"],
        preset=details["preset"],
        names=tuple(details["names"]),
        levels=tuple(details["levels"]),
        totals=tuple(details["totals"]),
        winners=tuple(details["winners"]),
        length=details["length"],
        results=tuple(results),
        lowest_wins=details["lowest_wins"],
        practice=details["practice"],
        daily=details["daily"],
        ladder=details["ladder"],
        recovered_from=details["recovered_from"],
        warnings=tuple(details["warnings"]),
        you=details["you"],
        given_up_by=details["given_up_by"],
        club=details["club"],
        members=tuple((seat, member) for seat, member in details["members"]),
        mostly_absent=tuple(details["mostly_absent"]),
        ended=_local_time(details["ended"], saved) if details["ended"] else None,
    )


def _newest_first(summaries: Iterable[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: summary.when.timestamp(), reverse=True)


def sessions(
    report: Callable[[int, int], None] | None = None,
    partial: Callable[[list[Summary]], object] | None = None,
    also: Iterable[Path] = (),
) -> list[Summary]:
    """Return every saved session, newest first. Raises BadFile if the saves folder can't be read.

    If any files have to be replayed, `partial` gets the whole list at once, with those "unread",
    and again every so often as they are filled in. `report(done, total)` is called before each of
    them. Either may raise to give up, and the work done so far is kept for next time.

    `also` names games to add, if they are not among the saved ones.
    """
    games = {saved.path: saved for saved in saved_games()}
    for path in also:
        if path not in games:
            with suppress(OSError):
                games[path] = Saved(Stamp.of(path.stat()), path.name, path.parent)
    stamps = {path: saved.stamp for path, saved in games.items()}
    entries: FileCache[_Entry] = FileCache("history.cache", _CACHE_VERSION, stamps)
    hosted = hosted_among(games)
    with collector_paused():
        summaries = {
            path: _summary(path, saved, entries.get(path) or _UNREAD, path in hosted)
            for path, saved in games.items()
        }
    unread = [path for path, summary in summaries.items() if summary.state == "unread"]
    next_refresh = monotonic()
    try:
        for done, path in enumerate(unread):
            if partial and monotonic() >= next_refresh:
                partial(_newest_first(summaries.values()))
                next_refresh = monotonic() + _REFRESH_SECONDS
            if report:
                report(done, len(unread))
            entry = _read_entry(path)
            summaries[path] = _summary(path, games[path], entry, path in hosted)
            if entry["trouble"] != "unreadable":  # That may pass with no change to the file.
                entries.put(path, entry)
    finally:
        entries.save()
    return _newest_first(summaries.values())
