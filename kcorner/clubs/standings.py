"""How each member has done, worked out from the club's game files by way of the history's cache."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from statistics import fmean
from typing import Literal, NamedTuple

from kcorner import history
from kcorner.clubs.club import Club
from kcorner.clubs.folder import listed_path
from kcorner.clubs.names import name_key
from kcorner.games.catalog import GAMES
from kcorner.history import Summary
from kcorner.history.stats import counted

Period = Literal["tonight", "this year", "all time"]
PERIODS: tuple[Period, ...] = ("tonight", "this year", "all time")
# An evening can cross midnight, and a scattered family has no one midnight.
_AN_EVENING = timedelta(hours=12)


class ClubGames(NamedTuple):
    """A club's games, oldest first, and the files among them that can't be read whole."""

    sound: list[Summary]
    damaged: list[Summary]


class MemberResults(NamedTuple):
    """One member's finished sessions of one game."""

    name: str
    game: str
    sessions: int
    wins: int
    average_place: float


def games_of(club: Club) -> ClubGames:
    """Read the games that name the club, or that it lists. Raises BadFile."""
    listed = list(map(listed_path, club.games))
    order = {path: index for index, path in enumerate(listed)}
    own = [
        summary
        for summary in history.sessions(also=listed)
        if summary.club == club.id or (summary.path in order and not summary.club)
    ]
    # Start times are in whole seconds, so two can be the same.
    sound = sorted(counted(own), key=lambda game: (game.when, order.get(game.path, 0)))
    return ClubGames(sound, [summary for summary in own if summary.state == "damaged"])


def _is_within(game: Summary, period: Period, now: datetime) -> bool:
    ended = game.ended or game.when
    if period == "tonight":
        return now - ended < _AN_EVENING
    return period == "all time" or ended.year == now.year


def standings(
    club: Club, games: Iterable[Summary], period: Period, now: datetime | None = None
) -> list[MemberResults]:
    """Return everybody's results, game by game, with the most wins first.

    Bots take up places, and a tie shares the better one. A session doesn't count for somebody if a
    stand-in made most of their moves.
    """
    now = now or datetime.now().astimezone()
    member_names = {member.id: member.name for member in club.roll}
    spellings = {name_key(member.name): member.name for member in (*club.roll, *club.members)}
    outcomes: dict[tuple[str, str], list[tuple[bool, int]]] = {}
    for game in games:
        if not (game.winners and _is_within(game, period, now)):
            continue
        placings = [game.placing(seat) for seat in range(len(game.names))]
        for seat, member_id in game.members:
            if seat in game.mostly_absent:
                continue
            name = member_names.get(member_id) or game.names[seat]
            name = spellings.setdefault(name_key(name), name)
            won = seat in game.winners
            place = 1 if won else 1 + sum(other > placings[seat] for other in placings)
            outcomes.setdefault((name, game.game), []).append((won, place))
    rows = []
    for (name, game_key), played in outcomes.items():
        wins, places = zip(*played, strict=True)
        rows.append(MemberResults(name, game_key, len(played), sum(wins), fmean(places)))
    return sorted(rows, key=lambda r: (GAMES.index(r.game), -r.wins, r.average_place, r.name))
