"""An open club on a false clock, with visitors who have no screen and no socket."""

import asyncio
from functools import reduce
from inspect import isawaitable

from kcorner.bots import Thinking, brain_of
from kcorner.clubs.club import Club
from kcorner.clubs.opening import Host, room_for_club, room_for_game
from kcorner.clubs.store import ClubStore, find_club
from kcorner.clubs.visit import Visit
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.saves import GameFile

FAMILY = ("Ann", "Ben", "Cy")


def rules(game="kings", name="", **changed):
    game = find_game(game)
    return RuleSet(name, game, next(iter(game.PRESETS)), changed)


def new_club(names=FAMILY, hands=1, **options):
    """The Smiths, whose next game is that many hands of Kings with `greedy` bots."""
    club = reduce(Club.invite, names, Club(**{"name": "Smiths", **options}))
    return club.with_plan(club.plan.with_rules(rules(hands=hands)).with_level("greedy"))


class Evening:
    def __init__(self, loop, room):
        self.loop = loop
        self.room = room
        self.visits = {}
        self.do(room.open)
        self._running = loop.create_task(room.run())
        self.wait(0)

    @classmethod
    def at(cls, loop, club=None, headless=True):
        """Open that club, or else the Smiths' file."""
        store = ClubStore(club) if club else find_club("Smiths")
        return cls(loop, room_for_club(store, Host("instant", headless, seed=1)))

    @classmethod
    def of_game(cls, loop, record, **options):
        """Open a table for that game, with no name unless one is given."""
        session = Session(record, GameFile.create(record), seed=1)
        return cls(loop, room_for_game(ClubStore(Club(**options)), session, Host("instant", True)))

    def do(self, work, *arguments):
        """Call a function on the loop, and let all that follows at once happen."""

        async def run():
            result = work(*arguments)
            return await result if isawaitable(result) else result

        result = self.loop.run_until_complete(run())
        if hasattr(self, "_running"):
            self.wait(0)
        return result

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds + 1e-6))
        if self._running.done():
            self._running.result()

    def come(self, *names):
        for name in names:
            self.visits[name] = self.do(Visit, self.room, self.room.club.named(name).id)
        return [self.visits[name] for name in names]

    def go(self, name):
        self.do(self.visits.pop(name).end)

    def start(self, *names):
        """Those people come, and say that they are ready, and the countdown runs out."""
        visits = self.come(*names)
        for visit in visits:
            self.do(visit.set_ready, True)
        self.wait(5.3)
        assert self.room.game_in_play
        return visits

    @property
    def record(self):
        return self.room.game.record

    @property
    def moves(self):
        return [str(move) for move in self.record.hands[-1].moves]

    @property
    def remarks(self):
        return [remark.text for remark in self.room.chat.remarks_for(None)]

    def seat(self, name):
        visit = self.visits[name]
        return visit.seats()[visit.place[1]]

    def move(self, name, text):
        """Make or answer with one move, such as "buy". Returns any refusal."""
        seat = self.seat(name)
        move = self.record.game.read_move(f"p{seat.number + 1} {text}")
        return self.do(seat.submit, seat.latest.serial, [move])

    def play_until(self, done):
        """Everybody who has come plays as `greedy` would, and goes on after each hand."""
        for _ in range(5000):
            for name, visit in list(self.visits.items()):
                if done():
                    return
                if visit.place and not visit.has_stand_in:
                    self._act(self.seat(name))
            self.wait(0)
        raise AssertionError(f"the table is stuck at {self.moves[-3:]}")

    def _act(self, seat):
        update = seat.latest
        if update.to_act is None:
            self.do(seat.ready)
        elif update.to_act == seat.number:
            moves = brain_of(update.record.game).plan(update.view, "greedy", Thinking("test"))
            assert self.do(seat.submit, update.serial, moves) is None

    def finish(self):
        self.play_until(lambda: not self.room.game_in_play)
        return self.record

    def kill(self):
        """Stop as a killed process would: nothing more is saved, and its locks go."""
        self._running.cancel()
        self.loop.run_until_complete(asyncio.wait([self._running]))
        self.room._remove_mark()
        if self.room.game:
            self.room.game.unprotect()
