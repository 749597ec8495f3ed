"""Games for the storage tests."""

import asyncio
from pathlib import Path
from random import Random

from kcorner.clubs.club import WATCH
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, load

SAMPLES = Path(__file__).parents[1] / "samples"
FIXTURES = SAMPLES.with_name("fixtures") / "format1"
FORMAT_1 = [FIXTURES / f"{name}.toml" for name in ("kings", "kings-exported", "liverpool")]


def sample(name):
    return load(SAMPLES / f"{name}.toml")


def sample_text(name):
    return (SAMPLES / f"{name}.toml").read_text(encoding="utf-8")


def put(folder, text, name="game"):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def play_of(record):
    """Everything about a session's cards and moves, in a form that can be compared."""
    return [(hand.deal, hand.moves) for hand in record.hands]


def new_session(game="kings", seats=2, seed=1, players=None, **rules):
    """A saved session, with its first hand dealt."""
    record = Record.new(find_game(game), rules, players or default_players(seats))
    session = Session(record, GameFile.create(record), seed)
    session.advance()
    return session


def reopened(path):
    file, record = GameFile.open(path)
    return Session(record, file)


def step(session, moves=1, seed=0):
    """Make that many legal moves, dealing when a hand is due."""
    rng = Random(seed)
    for _ in range(moves):
        session.advance()
        record = session.record
        session.submit(record.to_act, rng.choice(record.game.legal_moves(record.hands[-1].state)))


CASES = Path(__file__).with_name("cases")


def case(name):
    return CASES / f"{name}.toml"


def codes_of(holder):
    """The code of each member by their id, and of the watchers. `holder` has a `club`."""
    club = holder.club
    return {member.id: member.code for member in club.members} | {WATCH: club.watch_code}


def open_table(room):
    """As the server does once it listens, on a loop that then ends."""

    async def open_it():
        room.open()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(open_it())
    return room
