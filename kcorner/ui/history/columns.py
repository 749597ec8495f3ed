"""A session as a row of the history, and as the few lines under the list."""

from datetime import date, datetime
from typing import NamedTuple

from kcorner.core.record import HUMAN
from kcorner.core.text import listing
from kcorner.history import Summary
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, prose

_GAME = 19
_STATE = 10
_LEAST_RESULT = 16


class Columns(NamedTuple):
    """Widths, each with the gap after it. A narrow list leaves the players to the details."""

    when: int
    players: int
    result: int

    @classmethod
    def fitting(cls, width: int) -> "Columns":
        when = 18 if width >= 96 else 13 if width >= 72 else 9
        rest = width - when - _GAME - _STATE
        players = 0 if width < 72 else max(rest - 26, min(rest - _LEAST_RESULT, rest // 2))
        return cls(when, players, rest - players)


def _cell(text: str, width: int) -> str:
    return pad(text, width - 1) + " " if width else ""


def when_text(when: datetime, width: int) -> str:
    if width >= 18:
        return f"{when:%Y-%m-%d %H:%M}"
    if when.year != date.today().year:
        return f"{when:%d %b %Y}" if width >= 13 else f"{when:%b %Y}"
    return f"{when:%d %b %H:%M}" if width >= 13 else f"{when:%d %b}"


def _players(summary: Summary) -> str:
    """Such as "You v 3 hard"."""
    seats = list(zip(summary.names, summary.levels, strict=True))
    people = [name for name, level in seats if level == HUMAN]
    bots = [level for _, level in seats if level != HUMAN]
    against = f"{len(bots)} {bots[0] if len(set(bots)) == 1 else 'bots'}" if bots else ""
    return " v ".join(filter(None, (", ".join(people), against)))


def _state(look: Look, summary: Summary) -> tuple[str, Ink]:
    if summary.hosted:
        return summary.tag, look.good
    if summary.state == "damaged":
        return summary.tag, look.bad
    if summary.warnings:
        return "warning", look.bad
    if summary.tag:
        return summary.tag, look.muted
    return summary.state, look.muted if summary.state != "unfinished" else look.accent


def heading(look: Look, columns: Columns) -> Row:
    widths = (columns.when, _GAME, columns.players, columns.result, _STATE + 1)
    titles = ("Started", "Game", "Players", "Result", "State")
    return [("".join(map(_cell, titles, widths)).rstrip(), look.muted)]


def session_row(look: Look, summary: Summary, columns: Columns) -> Row:
    row = [(_cell(when_text(summary.when, columns.when), columns.when), look.text)]
    game = f"{summary.game.title()} {summary.preset}" if summary.game else summary.id
    row.append((_cell(game, _GAME), look.strong))
    if summary.state == "damaged":
        row.append((_cell(summary.problem, columns.players + columns.result), look.bad))
    else:
        ink = look.good if summary.you in summary.winners else look.text
        row.append((_cell(_players(summary), columns.players), look.text))
        row.append((_cell(summary.outcome, columns.result), ink))
    return [*row, _state(look, summary)]


def details(look: Look, summary: Summary, width: int) -> list[Row]:
    if summary.state == "unread":
        return []
    if summary.warnings and not summary.problem:
        return prose(look, summary.warnings, width, look.bad)
    if summary.state == "damaged":
        return prose(look, [f"{summary.trouble.title()}: {summary.problem}."], width, look.bad)
    best_first = sorted(
        range(len(summary.names)), key=summary.totals.__getitem__, reverse=not summary.lowest_wins
    )
    totals = " · ".join(f"{summary.names[seat]}: {summary.totals[seat]}" for seat in best_first)
    levels = dict.fromkeys(level for level in summary.levels if level != HUMAN)
    facts = [
        f"{summary.when:%a %d %b %Y, %H:%M}",
        f"{listing(levels)} bots" if levels else "",
        f"a copy of {summary.recovered_from}" if summary.recovered_from else "",
    ]
    return prose(look, [totals], width, look.text) + prose(
        look, [" · ".join(filter(None, facts))], width, look.muted
    )
