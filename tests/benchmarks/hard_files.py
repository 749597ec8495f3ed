"""What the worst files cost: python -m tests.benchmarks.hard_files [WORD]

Each file is as near a limit as it can be, or far beyond one. A process with 1 GB of address space
opens it on a thread, as the screens do, while the main thread notes its longest wait, which is how
long Ctrl+C could go unanswered. WORD picks the files whose names have it. The exit status
is 1 if any file crashes or takes over 10 s of CPU time.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from kcorner.core.game import CHANCE
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.files import SIZE_LIMIT
from kcorner.storage.saves import BadFile, GameFile, dumps
from kcorner.storage.saves.writing import MOVE_LIMIT
from kcorner.storage.settings import load_settings, save_settings
from kcorner.storage.tomlfile import SMALL_FILE_LIMIT, bulk

SECONDS = 10
MEMORY = 2**30


def _record(game, seats, **rules):
    return Record.new(find_game(game), rules, default_players(seats))


@cache
def _round_of_kings(seats, reluctant, draw):
    """One hand for each dealer. Reluctant players pass whenever they may."""
    session = Session(_record("kings", seats, hands=100_000, draw=draw), seed=0)
    for _ in range(seats + 1):
        session.advance()
        while (seat := session.record.to_act) is not None:
            legal = session.record.game.legal_moves(session.record.hands[-1].state)
            session.submit(seat, legal[-1] if reluctant else legal[0])
    head, _, *hands = dumps(session.record).partition("\n# This")[0].split("[[hands]]")
    return head, ["[[hands]]" + hand for hand in hands]


def kings(seats=4, reluctant=False, draw="end", style=str, room=SIZE_LIMIT - 1000, most=10**9):
    """Return a game of as many legal hands as fit in `room` bytes, each written in `style`."""
    head, hands = _round_of_kings(seats, reluctant, draw)
    moves = sum(len(re.findall(r'"p\d ', hand)) for hand in hands)
    text = "".join(map(style, hands))
    rounds = min((room - len(head)) // len(text.encode()), MOVE_LIMIT // moves, most // seats)
    return head + text * rounds


def dense(hand):
    """Return the text with each list of moves on one line, so that more of them fit."""
    return re.sub(r"\n +", "", hand)


@cache
def liverpool(players, melds):
    """Deals that are dragged out as the rules allow. With `melds`, all but one player go down."""
    rules = {"preset": "family", "remakes": 20, "buys": "unlimited"}
    record, rng, total = _record("liverpool", players, **rules), Random(0), 0
    game = record.game

    def choose(state):
        table, seat = state.table, game.to_act(state)
        if seat == CHANCE:
            return game.chance(state, rng)
        if table.phase == "draw":
            return game.Move(seat, "take" if table.idle < 3 * players - 3 else "draw")
        if table.phase in ("buy", "call"):
            return game.Move(seat, "pass")
        if table.phase == "cut":
            return game.Move(seat, "cut", number=20)
        if melds and seat and rng.random() < 0.01:
            for move in game.legal_moves(state):
                if move.kind == "down" and sum(len(meld.cards) for meld in move.melds) < 9:
                    return move
        return game.Move(seat, "discard", (rng.choice(state.hands[seat]),))

    while not record.finished and total < MOVE_LIMIT:
        record = record.deal(game.shuffle(record.rules, record.standing, rng))
        state, moves = record.current_hand.state, []
        while game.to_act(state) is not None and total < MOVE_LIMIT:
            moves.append(choose(state))
            state, total = game.apply(state, moves[-1]), total + 1
        record = record.with_last(replace(record.current_hand, moves=tuple(moves), state=state))
    return dense(dumps(record))


def small():
    """Return a short, sound game."""
    return kings(most=4)


def filled(unit, before="", after="", size=SIZE_LIMIT):
    """Return `before` and `after`, with as many of `unit` between them as fit in `size` bytes."""
    room = size - len((before + after).encode())
    return before + unit * (room // len(unit.encode())) + after


def numbered(pattern, times):
    """Return the pattern that many times, each with its own number in place of N."""
    return "".join(pattern.replace("N", str(number)) for number in range(times))


def at_every_limit():
    """Return keys that come near every limit, but leave room for a session's own."""
    return (
        numbered("kN = []\n", bulk.KEY_LIMIT * 2 // 3)
        + numbered("dN.a.a.a = 1\n", bulk.DOT_LIMIT // 4)
        + "n = [" + "1," * (bulk.PART_LIMIT // 2) + "]\n"
        + 'e = "' + "\\n" * (bulk.ESCAPE_LIMIT - 9) + '"\n'
    )  # fmt: skip


def swollen_after(old, unit):
    """Return a short game that is filled up with `unit` just after its last `old`."""
    front, _, back = small().rpartition(old)
    return filled(unit, front + old, back)


def with_most_moves(front):
    return front + kings(6, True, style=dense, room=SIZE_LIMIT - len(front) - 1000)


GAMES = {
    "kings, as saved": kings,
    "kings, as saved, two seats": lambda: kings(2),
    "kings, as saved, six seats": lambda: kings(6),
    "kings, cut short": lambda: kings()[:-40],
    "kings, False and a bad last line": lambda: kings().replace("false", "False") + "oops\n",
    "kings, most hands": lambda: kings(2, style=dense, most=19_000),
    "kings, most moves": lambda: kings(6, True, style=dense),
    "kings, most draws": lambda: kings(2, True, "until-playable", dense),
    "kings, full-width": lambda: kings(6, True, style=lambda h: dense(h).replace('"p', '"ｐ')),
    "kings, commented": lambda: kings(style=lambda h: h.replace('",\n', '",#\n'), most=1200),
    "kings, own keys": lambda: kings(style=lambda h: h + "x = {y = 1}\n"),
    "most moves, and every limit": lambda: with_most_moves(at_every_limit()),
    "most moves, every limit, cut short": lambda: with_most_moves(at_every_limit())[:-40],
    "most moves, every limit, long text": lambda: filled(
        "a", 'x = """', '"""\n' + with_most_moves(at_every_limit())[:-40]
    ),
    "liverpool, most moves": lambda: liverpool(8, False),
    "liverpool, most moves, with melds": lambda: liverpool(8, True),
    "liverpool, a huge lay": lambda: filled(
        "2S ", liverpool(8, False).partition("moves = [")[0] + 'moves = ["p1 lay ', 'm1"]\n'
    ),
    "a huge stock": lambda: swollen_after('stock = "', "AS "),
    "a huge name": lambda: swollen_after('name = "', "x"),
    "a huge key": lambda: filled("x", "", " = 1\n" + small()),
    "combining marks": lambda: swollen_after('preset = "', "\u0301\u0316"),
    "a million players": lambda: filled('{name="a",level="easy"},', "format=1\nplayers=[", "]"),
    "dotted tables": lambda: numbered("[N." + ".".join("a" * 30) + "]\n", 130_000),
    "keys under a deep table": lambda: small() + "[" + ".".join("a" * 30) + "]\n"
    + numbered("kN=1\n", bulk.KEY_LIMIT // 8 - 99),
    "unknown keys": lambda: numbered("practiceN = []\n", bulk.TABLE_LIMIT - 999) + small(),
    "own tables": lambda: small() + numbered("[tN]\nkN=1.5e3\n", bulk.DOT_LIMIT - 99),
    "own dates": lambda: "x=[" + "1979-05-27T07:32:00Z," * 66_000 + "]\n" + small(),
    "one key of dots": lambda: filled("a.", "", "a = 1"),
    "brackets": lambda: filled("[", "x = "),
    "a long number": lambda: filled("9", "x = "),
    "a long fraction": lambda: filled("9", "x = 0.", "\n" + small()),
    "a long hexadecimal": lambda: filled("f", "x = 0x"),
    "blank lines": lambda: filled("\n", small()),
    "comments": lambda: filled("#\n", small()),
    "spaces": lambda: filled(" ", small(), "oops"),
    "no-break spaces": lambda: filled("\xa0a", small()),
    "empty texts": lambda: filled('"",', "x = [", "]"),
    "unclosed lists": lambda: filled('=["a"', "x"),
    "quotes": lambda: filled('"', "x = "),
    "quotes in a text": lambda: filled('""a', 'x = """', '"""\n' + small()),
    "escapes": lambda: filled("\\n", 'x = "', '"'),
    "flags": lambda: filled("=No,", "x"),
    "windows-1252": lambda: filled("e", '#').encode().replace(b"e", b"\xe9"),
    "most moves, and a stray byte": lambda: with_most_moves("#X\n").encode().replace(b"X", b"\xe9"),
    "zeros": lambda: bytes(SIZE_LIMIT),
    "noise": lambda: os.urandom(SIZE_LIMIT),
}  # fmt: skip
SMALL_FILES = {
    "unknown keys": lambda: numbered("paceN=1\n", 8000),
    "tables": lambda: numbered("[setup.N.a]\n[N]\n", 4000),
    "a list": lambda: filled("1,", "x=[", "]", SMALL_FILE_LIMIT - 99),
    "too large": lambda: filled("#\n"),
}


def _open_game(path):
    try:
        GameFile.open(path)
    except BadFile as error:
        return error.reason
    return "opens"


def _open_small_file(path):
    from kcorner.storage.settings.themes import BadTheme, load_theme

    for copy in (paths.config_dir() / "settings.toml", paths.config_dir() / "themes" / "x.toml"):
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(path.read_bytes())
    problems = load_settings()[1]
    for attempt in (lambda: save_settings(pace="fast"), lambda: load_theme("x")):
        try:
            attempt()
        except (OSError, BadTheme) as error:
            problems.append(str(error))
    return problems[0]


def measure(kind, path):
    """Open one file, and print its CPU seconds, peak MiB, longest wait and outcome as JSON."""
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    outcome, wait = [], 0
    work = _open_game if kind == "game" else _open_small_file
    thread = threading.Thread(target=lambda: outcome.append(work(Path(path))))
    last = time.process_time()
    thread.start()
    while thread.is_alive():
        time.sleep(0.02)
        wait, last = max(wait, time.process_time() - last), time.process_time()
    # Not ru_maxrss, which starts from the size of the parent.
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(json.dumps([time.process_time(), peak, wait, outcome[0]]))


def main(word=""):
    cases = [("game", name, make) for name, make in GAMES.items()]
    cases += [("small", f"settings and theme, {name}", make) for name, make in SMALL_FILES.items()]
    missed = False
    print(f"{'':<36}{'MB':>6}{'CPU s':>7}{'MiB':>6}{'Wait s':>8}")
    for kind, name, make in cases:
        if word not in name:
            continue
        with tempfile.TemporaryDirectory() as home:
            path, text = Path(home, "game.toml"), make()
            size = path.write_bytes(text if isinstance(text, bytes) else text.encode())
            command = [sys.executable, "-m", __spec__.name, kind, path]
            done = subprocess.run(
                command, env=os.environ | {"KCORNER_HOME": home}, capture_output=True, text=True
            )
        if done.returncode:
            print(f"{name:<36} crashed: {done.stderr[-2000:]}")
            missed = True
            continue
        seconds, peak, wait, outcome = json.loads(done.stdout)
        missed |= seconds > SECONDS
        figures = f"{size / 1e6:>6.1f}{seconds:>7.1f}{peak:>6.0f}{wait:>8.2f}"
        print(f"{name:<36}{figures}  {outcome[:70]}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(measure(*sys.argv[1:]) if len(sys.argv) == 3 else main(*sys.argv[1:]))
