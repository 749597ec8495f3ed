"""Saved sessions for the screens that look back."""

from dataclasses import replace
from functools import cache
from random import Random

from kcorner.bots import Judgement
from kcorner.core.record import Player, Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.saves import dumps, load
from tests.ui.harness import SAMPLES
from tests.ui.harness import Player as AtTheKeys


@cache
def played(game="kings", seats=4, count=2, seed=1, level="normal", **rules):
    """That many hands, with `greedy` playing for everyone."""
    session = Session(Record.new(find_game(game), rules, default_players(seats, level)), seed=seed)
    while len(session.record.hands) < count and not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            session.submit(seat, *session.planner(seat, "greedy")(None))
    return session.record


def with_live_hand(record):
    return record.deal(record.game.shuffle(record.rules, record.standing, Random(0)))


def renamed(record, *names, people=0):
    """The first seats get those names, and the first `people` of them are people's."""
    players = [
        Player(name, "human" if seat < people else record.players[seat].level)
        for seat, name in enumerate(names)
    ]
    return replace(record, players=(*players, *record.players[len(names) :]))


def save(name, record, day=1, tail=""):
    paths.saves_dir().mkdir(parents=True, exist_ok=True)
    path = paths.saves_dir() / f"{name}.toml"
    text = dumps(replace(record, started=f"2024-03-{day:02}T19:30:00"))
    path.write_text(text + tail, encoding="utf-8")
    return path


def sample(name):
    return load(SAMPLES / f"{name}.toml")


def liverpool():
    return load(SAMPLES.with_name("fixtures") / "format1" / "liverpool.toml")


def fill_history():
    """Newest first: unfinished, finished, Liverpool, practice and damaged."""
    return [
        save("open", sample("chips-mid-turn"), 9),
        save("over", renamed(sample("knockout"), "Zoë"), 8),
        save("rummy", liverpool(), 7),
        save("trial", replace(sample("points"), practice=True), 6),
        save("broken", sample("corners"), 5, tail="[[hands"),
    ]


def showing(page, *arguments, **more):
    player = AtTheKeys(**more)
    return player.do(lambda: player.app.push_screen(page(*arguments)))


def exact_cut():
    """Two deals of seven, at eight seats. The second was cut exactly."""
    return load(SAMPLES.with_name("fixtures") / "liverpool-exact-cut.toml")


class Critic:
    """A brain whose reviews are instant, and don't change when the bots are tuned."""

    def __init__(self, faults=True):
        self.faults, self.judged, self.charted = faults, [], 0

    def plan(self, view, level, thinking):
        return view.legal_moves()[-1:]

    def judge(self, view, played, thinking):
        self.judged.append(view.seat)
        faulty = self.faults and len(played) > 1
        return Judgement(played[-1:], thinking.rng.uniform(1, 9)) if faulty else None

    def explain(self, view, plan):
        return "keep the 5♦: it saves a chip next turn"

    def chances(self, view, thinking):
        self.charted += 1
        weights = [1 / (1 + len(hand or ())) ** 2 for hand in view.hands]
        return tuple(weight / sum(weights) for weight in weights)


def unreviewed(record):
    """The same session, made of hands that the coach has not seen."""
    return replace(record, hands=tuple(map(replace, record.hands)))
