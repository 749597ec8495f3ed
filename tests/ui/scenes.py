"""A way to reach every page and box, for the tests that must hold on all of them."""

import asyncio
from datetime import date
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from kcorner.coach import obvious, reviews
from kcorner.coach.store import Reviews
from kcorner.core.record import Record, bot
from kcorner.games import kings, liverpool
from kcorner.practice import daily, schedule
from kcorner.practice import kings as kings_puzzles
from kcorner.practice.requests import DailyRequest, LadderRequest, PuzzleRequest
from kcorner.storage.saves.provenance import with_own_seat
from kcorner.ui.history.sheet import SheetScreen
from kcorner.ui.review.coach import CoachScreen
from kcorner.ui.review.verdict import VerdictScreen
from kcorner.ui.table import verdicts
from kcorner.ui.widgets.dialogs import when_read
from tests.practice.climbing import fall
from tests.ui.friends import PEOPLE, Guest, give_games, open_club, open_room
from tests.ui.harness import Player, dealt, resumed, started
from tests.ui.liverpool_driver import TO_LAYING_OFF, full_table, played_until, seated, staged
from tests.ui.past_games import Critic, exact_cut, fill_history, sample, showing, unreviewed

DAY = date(2027, 1, 4)
WINNING_HAND = ("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")


def make_quick(monkeypatch, tmp_path):
    """Reviews and the daily deal take no time, and an export lands in the test's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(reviews, "brain_of", lambda _: Critic())
    monkeypatch.setattr(obvious, "brain_of", lambda _: Critic())
    monkeypatch.setattr(verdicts, "Reviews", Reviews)
    monkeypatch.setattr(schedule, "today", lambda: DAY)
    monkeypatch.setattr(daily, "YARDSTICK", "easy")
    monkeypatch.setitem(kings_puzzles.DAILY_RULES, "hands", 1)


def _bots_playing(game, **terminal):
    record = Record.new(game, {}, [bot("easy", seat) for seat in range(4)])
    return Player(started(record), **terminal)


def _kings(**terminal):
    return Player(started(sample("chips-mid-turn").rewound(1, 9)), **terminal)


def _liverpool(**terminal):
    return seated(staged(TO_LAYING_OFF), **terminal)


def _cut(**terminal):
    return seated(played_until(lambda view: view.table.phase == "cut", seats=2), **terminal)


def _hand_over(**terminal):
    return Player(dealt(*WINNING_HAND, players=PEOPLE[:2]), **terminal)


def _summary(**terminal):
    session = dealt(*WINNING_HAND, preset="points", target=5)
    return Player(session, **terminal).press("h enter").wait(3)


def _from_home(keys):
    def open_page(**terminal):
        fill_history()
        return Player(**terminal).press(keys)

    return open_page


def _sheet(**terminal):
    return showing(SheetScreen, exact_cut(), **terminal)


def _coach(**terminal):
    return showing(CoachScreen, unreviewed(sample("chips-finished")), 0, **terminal)


def _puzzle(**terminal):
    return Player(PuzzleRequest("kings", "easy", 0), **terminal)


def _verdict(**terminal):
    player = _puzzle(**terminal)
    return player.do(player.page.submit, player.page.flow.goal._challenge.solution)


def _daily_result(**terminal):
    request = DailyRequest("kings", DAY)
    session = daily.Daily(request).session("first")
    session.advance()
    while (seat := session.record.to_act) is not None:
        session.submit(seat, *session.planner(seat, "greedy")(None))
    session.file.close()
    return Player(request, **terminal)


def _session_verdict(**terminal):
    return showing(VerdictScreen, unreviewed(sample("chips-finished")), **terminal)


def _ladder(**terminal):
    return Player(LadderRequest("kings"), **terminal)


def _match_result(**terminal):
    fall()
    return _ladder(**terminal)


def _wait(**terminal):
    player = Player(**terminal)
    never_done = asyncio.Future(loop=player.loop)
    return player.do(when_read, player.app, never_done, print).wait(1)


def _hosted_before(**terminal):
    record = dealt(*WINNING_HAND, players=PEOPLE[:2]).record
    session = started(with_own_seat(record, 0))
    session.save()
    session.file.close()
    return Player(**terminal).press("enter")


def _later_copy(**terminal):
    """As `kcorner resume FILE` opens it: a box with no page under it."""
    session = dealt(*WINNING_HAND)
    session.save()
    left_behind = session.file.path
    session.file.move_to(Path(mkdtemp(dir=".")).resolve(), session.record)
    session.file.close()
    return Player(resumed(left_behind), **terminal)


def _arrival(**terminal):
    room = Player().press("f enter").app.current_game.running
    return Guest(room, 1, **terminal)


def _guest_at_kings(**terminal):
    players = (PEOPLE[0], bot("easy", 1), bot("easy", 2))
    return Guest(open_room(dealt(*WINNING_HAND, players=players).record), 0, **terminal)


def _guest_at_liverpool(**terminal):
    players = (PEOPLE[0], bot("easy", 1), bot("easy", 2))
    return Guest(open_room(staged(players=players)), 0, **terminal)


def _member(**terminal):
    room = open_club("Ann", "Ben", "Cy")
    Guest(room, 1)
    return Guest(room, 0, **terminal)


def _member_after_a_game(**terminal):
    room = open_club("Ann", "Ben", "Cy")
    give_games(room.club)
    return Guest(room, 0, **terminal)


class Scene(NamedTuple):
    page: str  # The name of the class that is on top.
    start: object  # It takes a `Player`'s size, depth and ascii_only.
    keys: str = ""

    @property
    def is_box(self):
        return self.page in ("Dialog", "Prompt", "VerdictBox", "_Wait")

    def open(self, **terminal):
        player = self.start(**terminal).press(self.keys)
        assert type(player.page).__name__ == self.page, player.screen
        return player


SCENES = {
    "home": Scene("HomeScreen", Player),
    "home_dialog": Scene("Dialog", Player, "p"),
    "set_up": Scene("SetupScreen", Player, "n down down down"),
    "house_rules": Scene("SetupScreen", Player, "n end enter down down space"),
    "contracts": Scene("ContractsScreen", Player, "n right down left end enter down enter"),
    "wild_cards": Scene("RuleEditorScreen", Player, "n right end enter down down enter down right"),
    "card_costs": Scene(
        "RuleEditorScreen", Player, "n end enter end up up up enter 2 0 up up right"
    ),
    "settings": Scene("SettingsScreen", Player, "s"),
    "help": Scene("HelpScreen", Player, "?"),
    "wait": Scene("_Wait", _wait),
    "kings": Scene("KingsTable", _kings),
    "kings_bots": Scene("KingsTable", lambda **terminal: _bots_playing(kings, **terminal)),
    "menu": Scene("Dialog", _kings, "escape"),
    "piles": Scene("PilesScreen", _kings, "v"),
    "liverpool": Scene("LiverpoolTable", lambda **terminal: seated(full_table(), **terminal)),
    "liverpool_bots": Scene(
        "LiverpoolTable", lambda **terminal: _bots_playing(liverpool, **terminal)
    ),
    "pickups": Scene("PickupsScreen", _liverpool, "v"),
    "cut": Scene("LiverpoolTable", _cut),
    "hand_over": Scene("HandoverScreen", _hand_over),
    "summary": Scene("SummaryScreen", _summary),
    "standings": Scene("StandingsScreen", _summary, "enter"),
    "history": Scene("HistoryScreen", _from_home("h")),
    "trash": Scene("TrashScreen", _from_home("h d t")),
    "statistics": Scene("StatsScreen", _from_home("t")),
    "sheet": Scene("SheetScreen", _sheet),
    "replay": Scene("ReplayScreen", _sheet, "r down down"),
    "export": Scene("Prompt", _sheet, "x enter"),
    "coach": Scene("CoachScreen", _coach),
    "puzzle": Scene("KingsTable", _puzzle),
    "verdict": Scene("VerdictBox", _verdict),
    "best_line": Scene("LineScreen", _verdict, "down down enter"),
    "daily_result": Scene("ResultScreen", _daily_result),
    "session_verdict": Scene("VerdictScreen", _session_verdict),
    "ladder": Scene("LadderScreen", _ladder),
    "match_result": Scene("MatchResultScreen", _match_result, "r enter"),
    "later_copy": Scene("Dialog", _later_copy),
    "hosted_before": Scene("Dialog", _hosted_before),
    "host_set_up": Scene("HostSetupScreen", Player, "f"),
    "lobby": Scene("OrganiserLobby", Player, "f enter down down"),
    "qr_code": Scene("QrCodeScreen", Player, "f enter down down q"),
    "guest_arrival": Scene("LobbyScreen", _arrival),
    "club_lobby": Scene("LobbyScreen", _member),
    "club_rules": Scene("HouseRulesScreen", _member, "down down down down enter"),
    "club_standings": Scene("ClubStandingsScreen", _member_after_a_game, "s"),
    "club_games": Scene("ClubStandingsScreen", _member_after_a_game, "s right"),
    "guest_people": Scene("Dialog", _guest_at_kings, "p"),
    "guest_table": Scene("LiverpoolTable", _guest_at_liverpool),
    "guest_chat": Scene("Prompt", _guest_at_kings, "c h i"),
}
