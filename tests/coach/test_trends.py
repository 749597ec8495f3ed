"""What mistakes cost over time, worked out once; and each person's record against the rest."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from kcorner import coach, history
from kcorner.bots import Cancelled
from kcorner.cli import main
from kcorner.coach import ledger, store
from kcorner.coach.ledger import Ledger
from kcorner.coach.trends import Reviewed, trend
from kcorner.history import HandResult, Summary
from kcorner.storage import paths
from tests.coach.marker import Marker
from tests.ui.past_games import liverpool, played, save

WHEN = datetime(2024, 3, 1, tzinfo=UTC)


@pytest.fixture
def marker(home, monkeypatch):
    marker = Marker().stand_in(monkeypatch)
    save("older", played(count=2), 1)
    save("newer", liverpool(), 2)
    return marker


def reviewed():
    found = Ledger(history.sessions())
    found.review(lambda done, hands: None)
    return found


def test_each_hand_is_reviewed_once_and_newest_first(marker):
    save("practice", replace(played(count=2), practice=True), 3)
    assert Ledger(history.sessions()).waiting == 4 and not marker.asked
    trends = reviewed().trends()
    assert marker.asked == [("liverpool", 1), ("liverpool", 0), ("kings", 1), ("kings", 0)]
    assert [(each.game, each.unit, each.lately) for each in trends] == [
        ("kings", "chip", 4.5),
        ("liverpool", "point", 4.5),
    ]
    assert reviewed().trends() == trends and len(marker.asked) == 4


def test_a_review_that_is_called_off_keeps_its_work(marker):
    def report(done, hands):
        if done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        Ledger(history.sessions()).review(report)
    assert Ledger(history.sessions()).waiting == 1
    assert reviewed().waiting == 0 and len(marker.asked) == 4


def test_only_the_new_and_changed_hands_of_a_game_are_reviewed_again(marker):
    reviewed()
    save("older", played(count=3), 1)
    assert Ledger(history.sessions()).waiting == 1
    reviewed()
    save("older", played(count=3, seed=2), 1)
    assert Ledger(history.sessions()).waiting == 3


@pytest.mark.parametrize("spoilt", [b"", b"\xff\x00junk", "cut", "edited", "coach", "folder"])
def test_a_damaged_cache_or_another_coachs_is_redone(marker, monkeypatch, spoilt):
    trends = reviewed().trends()
    if spoilt == "coach":
        monkeypatch.setattr(store, "coach_version", lambda: "another")
    for path in [paths.cache_dir() / "mistakes.cache", *paths.cache_dir().glob("reviews/*/*")]:
        whole = path.read_bytes()
        if spoilt == "folder":
            path.unlink()
            path.mkdir()
        elif spoilt != "coach":
            damage = {"cut": whole[:-9], "edited": whole.replace(b"3.0", b"9.0")}
            path.write_bytes(damage.get(spoilt, spoilt))
    assert reviewed().trends() == trends and len(marker.asked) == 8


def test_hands_that_were_reviewed_elsewhere_count_with_no_more_work(marker):
    reviews = store.Reviews(played(count=2))
    reviews.compare(0, 0)
    assert Ledger(history.sessions()).waiting == 3
    reviews.compare(1, 0)
    found = Ledger(history.sessions())
    assert (found.waiting, found.trends()[0].lately, len(marker.asked)) == (2, 4.5, 2)


def test_the_level_comes_from_each_games_latest_hands(marker, monkeypatch):
    assert Ledger(history.sessions()).levels() == {}
    assert reviewed().levels() == {"kings": ("hard", 2), "liverpool": ("hard", 2)}
    monkeypatch.setattr(ledger, "LEVEL_HANDS", 1)
    assert reviewed().levels()["kings"] == (None, 1)


def test_a_game_is_reviewed_again_when_another_seat_becomes_the_players(marker):
    record = played(count=2)
    people = tuple(player._replace(level="human") for player in record.players)
    save("older", replace(record, players=people), 1)
    reviewed()
    save("older", replace(record, players=people, extras={"own_seat": 2}), 1)
    assert Ledger(history.sessions()).waiting == 2


def test_a_game_that_goes_before_its_review_is_left_out(marker):
    found = Ledger(history.sessions())
    (paths.saves_dir() / "newer.toml").unlink()
    found.review(lambda done, hands: None)
    assert [each.game for each in found.trends()] == ["kings"]


@pytest.mark.parametrize(
    ("costs", "change", "lately", "before"),
    [
        ([8, 6] * 5 + [1, 3] * 5, "better", 2, 7),
        ([1, 3] * 5 + [8, 6] * 5, "worse", 7, 2),
        ([0] * 9 + [50] + [0] * 10, "unclear", 0, 5),  # One blunder makes no trend.
        ([9] * 10 + [0] * 9, "unclear", 90 / 19, None),
        ([50] * 300 + [4] * 100 + [2] * 100, "better", 2, 4),
    ],
)
def test_a_change_is_called_only_when_it_stands_out(costs, change, lately, before):
    found = trend("kings", "chip", [Reviewed(WHEN, [("slip", cost)]) for cost in costs])
    assert (found.change, found.lately, found.before) == (change, lately, before)
    assert found.points[-1] == (len(costs), WHEN, lately)


def test_the_commonest_kind_is_the_most_frequent_of_late():
    old, new = [("old habit", 1)] * 9, [("small", 1), ("small", 2), ("large", 20)]
    found = trend("kings", "chip", [Reviewed(WHEN, old)] * 10 + [Reviewed(WHEN, new)] * 10)
    assert found.habits == (("small", 20, 3), ("large", 10, 20))


def test_the_command_reviews_only_when_asked(home, capsys):
    def stats(*flags):
        assert main(["stats", *flags]) == 0
        return capsys.readouterr().out

    record = played("liverpool", seats=2, count=1, seed=3)
    save("rummy", record)
    assert "1 hand to go over" in stats()
    assert json.loads(stats("--json"))["mistakes"] == {"waiting": 1, "trends": []}
    assert "Mistakes in Liverpool, in points a hand" in stats("--review")
    answer, marks = json.loads(stats("--json")), coach.review(record, 0, [0], chart=False).marks
    (found,) = answer["mistakes"]["trends"]
    assert found["lately"] == pytest.approx(sum(mark.cost for mark in marks), abs=0.05)
    assert {each["kind"] for each in found["kinds"]} == {mark.kind for mark in marks}
    assert sum(answer["records"]["You"]["levels"]["normal"]["hands"].values()) == 1


def session(names, levels, *hands, **more):
    seats = [tuple(at for at, score in enumerate(hand) if score is not None) for hand in hands]
    scores = [tuple(score or 0 for score in hand) for hand in hands]
    results = tuple(
        HandResult(hand, None, dealt) for hand, dealt in zip(scores, seats, strict=True)
    )
    totals, players = tuple(map(sum, zip(*scores, strict=True))), (names.split(), levels.split())
    summary = Summary(names, paths.saves_dir(), WHEN, "finished", results=results, totals=totals)
    return summary._replace(names=tuple(players[0]), levels=tuple(players[1]), **more)


def test_each_person_has_a_record_against_each_person_and_level():
    found = history.head_to_heads(
        [
            session("Ann hard Owl Fox", "human human hard hard", (0, 5, 5, 9), (7, 7, 0, 3),
                    lowest_wins=True, winners=(2,)),
            session("ANN Owl", "human hard", (4, -4)),
            session("Ann Cat", "human easy", (4, -4), practice=True),
        ]
    )  # fmt: skip
    assert {(each.person, each.against): (each.hands, each.sessions) for each in found} == {
        ("Ann", "hard bots"): ((2, 1, 0), (0, 1, 0)),
        ("Ann", "hard"): ((1, 0, 1), (1, 0, 0)),
        ("hard", "hard bots"): ((0, 1, 1), (0, 1, 0)),
        ("hard", "Ann"): ((0, 1, 1), (0, 1, 0)),
    }


def test_lasting_longer_beats_a_total_that_stopped_at_a_knockout():
    hands = (30, 20, 0), (None, 40, 0)
    game = session("Ann Ben Cy", "human human human", *hands, lowest_wins=True, winners=(2,))
    found = {each[:2]: each for each in history.head_to_heads([game])}
    assert found["Ben", "Ann"].hands == found["Ben", "Ann"].sessions == (1, 0, 0)
