"""The standings say what the club's game files do."""

import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from kcorner import history
from kcorner.clubs.standings import games_of, standings
from kcorner.clubs.store import ClubStore
from kcorner.core.errors import Illegal
from kcorner.storage import paths
from kcorner.storage.saves import dumps
from tests.clubs.evening import Evening, new_club
from tests.ui.past_games import played, with_live_hand

NOW = datetime(2027, 1, 1, 1, 30).astimezone()
GAME = played(seats=4, count=3, hands=3)
TOTALS = GAME.standing.totals
BY_PLACE = sorted(range(4), key=lambda seat: -TOTALS[seat])


@pytest.fixture
def club():
    store = ClubStore(new_club())
    store.change()
    return store.club


def store(club, name, seats, record=GAME, ago=timedelta(hours=1), **extras):
    """Write a game of that club's, with members in those seats."""
    players = list(record.players)
    players[0] = players[1]._replace(name="Bot")
    for member, seat in seats.items():
        players[seat] = club.member(member).player
    ended = (NOW - ago).isoformat()
    extras = {"own_seat": 0, "club_id": club.id, "ended": ended, **extras}
    path = paths.saves_dir() / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    record = replace(record, players=tuple(players), extras=extras, started="2020-01-01T20:00")
    path.write_text(dumps(record), encoding="utf-8")
    return path


def table(club, period="all time"):
    rows = standings(club, games_of(club).sound, period, NOW)
    return [(row.name, row.sessions, row.wins, row.average_place) for row in rows]


def test_wins_and_places_are_counted_with_the_bots_in_theirs(club):
    assert len(set(TOTALS)) == 4
    first, second, _, last = BY_PLACE
    store(club, "a", {1: first, 2: last})
    store(club, "b", {1: last, 2: second, 3: first})
    assert table(club) == [("Cy", 1, 1, 1.0), ("Ann", 2, 1, 2.5), ("Ben", 2, 0, 3.0)]


def test_a_game_counts_on_the_evening_that_it_ended(club):
    store(club, "after midnight", {1: 0})
    store(club, "before midnight", {2: 0}, ago=timedelta(hours=4))
    store(club, "last week", {3: 0}, ago=timedelta(days=7))
    names = {period: {row[0] for row in table(club, period)} for period in ("tonight", "this year")}
    assert names == {"tonight": {"Ann", "Ben"}, "this year": {"Ann"}} and len(table(club)) == 3


@pytest.mark.parametrize(("share", "counts"), [(0.5, True), (0.7, False)])
def test_it_does_not_count_for_somebody_whose_stand_in_made_most_moves(share, counts, club):
    game = played(seats=4, count=1, hands=1)
    hand = game.hands[0]
    own = [index for index, move in enumerate(hand.moves) if move.seat == 1]
    marked = frozenset(own[: int(len(own) * share)])
    store(club, "a", {1: 1, 2: 2}, game.with_last(replace(hand, stand_in_moves=marked)))
    assert {row[0] for row in table(club)} == ({"Ann", "Ben"} if counts else {"Ben"})


def test_results_follow_a_rename_and_outlast_a_removal(club):
    store(club, "a", {1: 0, 2: 1})
    assert {row[0] for row in table(club.rename(1, "Annie").remove(2))} == {"Annie", "Ben"}


def test_other_games_copies_and_deleted_games_are_not_counted(club):
    store(club, "a", {1: 0})
    store(club, "a copy", {1: 0}, recovered_from="a")
    store(club, "another club's", {2: 0}, club_id="0123456789ab")
    store(club, "unfinished", {2: 0}, played(seats=4, count=1, hands=2))
    deleted = store(club, "b", {3: 0})
    assert len(table(club)) == 2
    history.trash(deleted)
    assert [row[:2] for row in table(club)] == [("Ann", 1)]


def test_the_command_shows_them_and_names_a_damaged_game(club, run):
    good = store(club, "a", {1: BY_PLACE[0]})
    bad = store(club, "b", {2: 0})
    bad.write_text(bad.read_text().replace("moves = [", 'moves = ["p9 end",'))
    status, out, err = run("club", "show", "Smiths", "--json")
    shown = json.loads(out)
    assert (status, shown["games"]) == (0, [str(good)]) and f"{bad} is left out" in err
    assert shown["standings"] == [
        {"name": "Ann", "game": "kings", "sessions": 1, "wins": 1, "average_place": 1.0}
    ]
    assert "Kings in the Corner  Ann        1    1" in run("club", "show", "Smiths")[1]


def test_a_member_gets_the_finished_hands_of_this_clubs_games_and_no_more(club, loop):
    unfinished = with_live_hand(played(seats=4, count=1, hands=2))
    store(club, "ours", {1: 0, 2: 1}, unfinished, note="the host's own")
    store(club, "private", {1: 0}, club_id="")
    evening = Evening.at(loop)
    (ann,) = evening.come("Ann")
    (game,) = evening.do(ann.archive.results).games
    record = evening.do(ann.archive.finished_part, game)
    assert (len(record.hands), record.extras, record.current_hand) == (1, {}, None)
    (private,) = [each for each in history.sessions() if each.id == "private"]
    for reach in (ann.archive.finished_part, ann.take_up):
        with pytest.raises(Illegal, match="not one of this club's"):
            evening.do(reach, private)
