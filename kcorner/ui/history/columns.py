"""A session as a row of the history, and as the few lines under the list."""

from datetime import date, datetime
from typing import NamedTuple

from kcorner.core.record import HUMAN
from kcorner.core.text import listing
from kcorner.history import Summary
from kcorner.ui.draw.canvas import Ink
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, prose

# The widths of columns, each with the gap after it.
_GAME = 19
_STATE = 10
_LEAST_RESULT = 16
_MOST_RESULT = 26
_FULL_DATE = 18  # "2024-03-09 14:05"
_SHORT_DATE = 13  # "09 Mar 14:05"
_DAY_ONLY = 9  # "09 Mar"

# The widths of the list from which it shows more.
_SHOWS_PLAYERS = 72
_SHOWS_FULL_DATE = 96


class Columns(NamedTuple):
    """The widths of the columns that vary, each with the gap after it."""

    when: int
    players: int
    result: int

    @classmethod
    def fitting(cls, width: int) -> "Columns":
        """Share out a list's width. A narrow list leaves the players to the details."""
        if width < _SHOWS_PLAYERS:
            return cls(_DAY_ONLY, 0, width - _DAY_ONLY - _GAME - _STATE)
        when = _FULL_DATE if width >= _SHOWS_FULL_DATE else _SHORT_DATE
        rest = width - when - _GAME - _STATE
        half = rest - rest // 2
        result = min(max(half, _LEAST_RESULT), _MOST_RESULT)
        return cls(when, rest - result, result)


def _cell(text: str, width: int) -> str:
    """Return the text, cut or filled to the width, with a space at its end."""
    return pad(text, width - 1) + " " if width else ""


def when_text(when: datetime, width: int) -> str:
    """Return as much of a date and time as suits a column of that width."""
    if width >= _FULL_DATE:
        return f"{when:%Y-%m-%d %H:%M}"
    if when.year != date.today().year:
        return f"{when:%d %b %Y}" if width >= _SHORT_DATE else f"{when:%b %Y}"
    return f"{when:%d %b %H:%M}" if width >= _SHORT_DATE else f"{when:%d %b}"


def _players(summary: Summary) -> str:
    """Return who played, such as "You v 3 hard"."""
    seats = zip(summary.names, summary.levels, strict=True)
    people = [name for name, level in seats if level == HUMAN]
    bot_levels = [level for level in summary.levels if level != HUMAN]
    sides = [", ".join(people)] if people else []
    if bot_levels:
        kind = bot_levels[0] if len(set(bot_levels)) == 1 else "bots"
        sides.append(f"{len(bot_levels)} {kind}")
    return " v ".join(sides)


def _state(look: Look, summary: Summary) -> tuple[str, Ink]:
    """Return the word in the last column, and its ink."""
    if summary.hosted:
        return summary.tag, look.good
    if summary.state == "damaged":
        return summary.tag, look.bad
    if summary.warnings:
        return "warning", look.bad
    if summary.tag:
        return summary.tag, look.muted
    return summary.state, look.accent if summary.state == "unfinished" else look.muted


def heading(look: Look, columns: Columns) -> Row:
    """Return the row of the columns' titles."""
    widths = (columns.when, _GAME, columns.players, columns.result, _STATE + 1)
    titles = ("Started", "Game", "Players", "Result", "State")
    return [("".join(map(_cell, titles, widths)).rstrip(), look.muted)]


def session_row(look: Look, summary: Summary, columns: Columns) -> Row:
    when = when_text(summary.when, columns.when)
    game = f"{summary.game.title()} {summary.preset}" if summary.game else summary.id
    row = [(_cell(when, columns.when), look.text), (_cell(game, _GAME), look.strong)]
    if summary.state == "damaged":
        row.append((_cell(summary.problem, columns.players + columns.result), look.bad))
    else:
        result_ink = look.good if summary.you in summary.winners else look.text
        row.append((_cell(_players(summary), columns.players), look.text))
        row.append((_cell(summary.outcome, columns.result), result_ink))
    return [*row, _state(look, summary)]


def details(look: Look, summary: Summary, width: int) -> list[Row]:
    """Return the lines under the list: what is wrong with a session, or else its totals."""
    if summary.state == "unread":
        return []
    if summary.warnings and not summary.problem:
        return prose(look, summary.warnings, width, look.bad)
    if summary.state == "damaged":
        return prose(look, [f"{summary.trouble.title()}: {summary.problem}."], width, look.bad)
    totals = prose(look, [_totals_best_first(summary)], width, look.text)
    return totals + prose(look, [_other_facts(summary)], width, look.muted)


def _totals_best_first(summary: Summary) -> str:
    seats = range(len(summary.names))
    ranked = sorted(seats, key=lambda seat: summary.totals[seat], reverse=not summary.lowest_wins)
    return " · ".join(f"{summary.names[seat]}: {summary.totals[seat]}" for seat in ranked)


def _other_facts(summary: Summary) -> str:
    facts = [f"{summary.when:%a %d %b %Y, %H:%M}"]
    bot_levels = dict.fromkeys(level for level in summary.levels if level != HUMAN)
    if bot_levels:
        facts.append(f"{listing(bot_levels)} bots")
    if summary.stand_in_note:
        facts.append(summary.stand_in_note)
    if summary.recovered_from:
        facts.append(f"a copy of {summary.recovered_from}")
    return " · ".join(facts)
