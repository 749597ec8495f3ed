"""`kcorner arena`, checked against the game files that it keeps."""

import json
from collections import Counter
from random import Random

import pytest

from kcorner.arena.contest import Contest
from kcorner.arena.playing import PlayedHand
from kcorner.arena.running import Arena
from kcorner.arena.schedule import Schedule
from kcorner.bots import kings as kings_brain
from kcorner.cli import main
from kcorner.storage.saves import load

THREE = "--bots normal,greedy,greedy"


@pytest.fixture
def arena(capsys):
    def run(line, folder=None):
        keep = ["--save-dir", str(folder)] if folder else []
        assert main(["arena", "--seed", "5", "--jobs", "1", "--json", *keep, *line.split()]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        report = json.loads(out)
        for bot in report["bots"]:
            assert bot.pop("turn_seconds")["max"] >= 0
            del bot["turn_cpu_seconds"]
        return report

    return run


def kept(folder):
    return [load(path) for path in sorted(folder.iterdir())]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["chips", "knockout", "points", "boxed", "corners"])
def test_the_figures_are_those_of_the_games_kept(arena, tmp_path, preset):
    report = arena(f"{THREE} --rules {preset} --hands 41", tmp_path)
    records = kept(tmp_path)
    assert report["hands"] == sum(len(record.finished_hands) for record in records) == 41
    assert report["finished"]
    assert not any(record.current_hand for record in records)
    for bot in report["bots"]:
        seated = [
            (hand, seat)
            for record in records
            for hand in record.hands
            for seat in hand.state.table.seats
            if record.players[seat].level == bot["level"]
        ]
        totals = Counter()
        for hand, seat in seated:
            events = [event.kind for event in hand.state.events if event.seat == seat]
            totals["score"] += hand.result.scores[seat]
            totals["wins"] += hand.result.winner == seat
            totals["turns"] += events.count("end") + events.count("out")
            totals["passes"] += hand.state.table.passes[seat]
        figures = bot["score"]["mean"], bot["wins"]["mean"], bot["turns"], bot["passes"]
        assert bot["hands"] == len(seated)
        assert figures == pytest.approx([each / len(seated) for each in totals.values()], abs=1e-4)


@pytest.mark.parametrize("hands", [1, 2, 18, 19])
def test_exactly_the_hands_asked_for_are_played(arena, tmp_path, hands):
    arena(f"{THREE} --hands {hands}", tmp_path)
    assert sum(len(record.hands) for record in kept(tmp_path)) == hands


def test_every_bot_gets_every_seat_of_deals_that_depend_on_the_seed_alone(arena, tmp_path):
    arena(f"{THREE} --hands 18", tmp_path / "a")
    arena("--bots easy,normal,greedy --hands 18", tmp_path / "b")
    arena(f"{THREE} --hands 18 --seed 6", tmp_path / "c")
    first, second, other = (kept(tmp_path / name) for name in "abc")
    assert len({tuple(hand.deal for hand in record.hands) for record in first + second}) == 1
    assert other[0].hands[0].deal != first[0].hands[0].deal
    assert [[player.level for player in record.players] for record in second] == [
        ["easy", "normal", "greedy"],
        ["greedy", "easy", "normal"],
        ["normal", "greedy", "easy"],
    ]


def test_bots_see_the_earlier_hands_of_their_session(arena, monkeypatch):
    seen = set()
    plan = kings_brain.plan

    def spy(view, *rest):
        seen.add(len(view.past))
        return plan(view, *rest)

    monkeypatch.setattr(kings_brain, "plan", spy)
    arena(f"{THREE} --hands 18")
    assert seen == set(range(6))


def test_sessions_are_counted_only_from_whole_rounds(arena, tmp_path):
    report = arena(f"{THREE} --rule hands=2 --hands 23", tmp_path)
    whole = kept(tmp_path)[:9]
    wins = sum(
        record.players[seat].level == "normal" for record in whole for seat in record.winners
    )
    assert (report["sessions"], report["samples"], report["sample"]) == (9, 8, "deal")
    assert report["bots"][0]["session_wins"]["mean"] == pytest.approx(wins / 9, abs=1e-4)


def test_a_long_run_takes_whole_rounds_as_its_samples(arena):
    report = arena("--bots normal,greedy --rule hands=2 --hands 120")
    assert (report["samples"], report["sample"]) == (30, "round")


def test_liverpool_counts_deals_and_whole_games(arena, tmp_path):
    line = "--game liverpool --bots greedy,easy,greedy --rules family --rule deals=1 --hands 6"
    report = arena(line, tmp_path)
    assert (report["hands"], report["sessions"], report["lowest_wins"]) == (6, 6, True)
    easy = report["bots"][1]
    turns = sum(
        move.kind in ("take", "draw") and record.players[move.seat].level == "easy"
        for record in kept(tmp_path)
        for move in record.hands[0].moves
    )
    assert (easy["turns"], easy["passes"]) == (pytest.approx(turns / 6, abs=1e-4), None)


@pytest.mark.slow
def test_the_result_does_not_depend_on_the_number_of_jobs(arena, tmp_path):
    line = f"{THREE} --each easy,normal --rules knockout --hands 50"
    assert arena(line, tmp_path / "a") == arena(f"{line} --jobs 3", tmp_path / "b")
    one, many = ({p.name: p.read_text() for p in (tmp_path / n).iterdir()} for n in "ab")
    assert one == many


def counted_hands(contest, length, jobs):
    """Sessions of `length` hands, or of made-up lengths, whose hands end in a random order."""
    rng = Random(jobs)
    found = []
    going = []
    schedule = Schedule(contest, found.extend)
    tasks = schedule.tasks()
    while not schedule.finished:
        while len(going) < jobs and (task := next(tasks, None)):
            last = length or Random(f"{contest.hands} {task.sitting}").randint(1, 9)
            hands = range(1, min(last, task.limit) + 1)
            going.append([PlayedHand(task.sitting, (), number == last) for number in hands])
        schedule.add(rng.choice(going).pop(0))
        going = [hands for hands in going if hands]
    return found


@pytest.mark.parametrize(("given", "length"), [({"hands": 4}, 4), ({"preset": "points"}, None)])
def test_the_hands_that_count_do_not_depend_on_the_order_in_which_they_end(given, length):
    for hands in range(1, 50):
        contest = Contest("kings", given, (("easy",) * 3, ("normal", "easy", "easy")), hands, 0)
        one, *many = (counted_hands(contest, length, jobs) for jobs in (1, 3, 20))
        assert len(one) == 2 * hands
        assert many == [one, one]


def test_each_level_meets_the_same_deals_as_in_a_run_of_its_own(arena):
    ladder = arena(f"{THREE} --each easy,normal,hoarder --hands 12")
    alone = arena(f"{THREE} --hands 12")
    assert ladder["hands"] == 36
    assert ladder["bots"][1] == alone["bots"][0]
    pairs = [(each["level"], each["against"]) for each in ladder["differences"]]
    assert pairs == [("normal", "easy"), ("hoarder", "normal")]
    easy, normal, _ = (bot["score"]["mean"] for bot in ladder["bots"])
    assert ladder["differences"][0]["score"]["mean"] == pytest.approx(normal - easy, abs=1e-3)


@pytest.mark.parametrize(("played", "counted"), [(0, 0), (2, 2), (13, 3), (25, 18)])
def test_a_run_that_is_stopped_counts_the_deals_that_every_rotation_played(played, counted):
    done = [0]
    running = Arena(Contest("kings", {}, (("normal", "greedy", "greedy"),), 99, seed=1))
    running.run(1, lambda hands, _: done.append(hands), lambda: done[-1] >= played)
    assert (running.report().hands, running.report().finished) == (counted, False)


def test_an_earlier_runs_files_are_kept(arena, tmp_path):
    for _ in range(2):
        arena(f"{THREE} --hands 3", tmp_path)
    assert len(kept(tmp_path)) == 6


def test_the_table_pools_a_levels_seats(capsys):
    assert (
        main(["arena", "--bots", "normal,easy,easy", "--hands", "90", "--seed=1", "--jobs=1"]) == 0
    )
    out = capsys.readouterr().out
    assert all(part in out for part in ("seed 1: 90 hands", "easy ×2", "normal less easy", "95%"))
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--bots greedy", "for 2 to 6 players, not 1"),
        ("--bots ,", "not 0"),
        ("--bots greedy,human", "a level in --bots must be"),
        ("--bots greedy,hoarder,greedy --game liverpool", "not 'hoarder'"),
        (f"{THREE} --game snap", "kings or liverpool"),
        (f"{THREE} --rule ante=1", "no rule 'ante'"),
        (f"{THREE} --each easy,easy", "different levels"),
        (f"{THREE} --each easy,best", "a level in --each must be"),
        (f"{THREE} --jobs 9999", "at most"),
    ],
)
def test_bad_usage_names_its_cause(capsys, line, cause):
    assert main(["arena", *line.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_reported_before_any_play(capsys, tmp_path):
    (tmp_path / "taken").touch()
    assert main(["arena", *THREE.split(), "--save-dir", str(tmp_path / "taken")]) == 1
    out, err = capsys.readouterr()
    assert (out, "it is a file" in err) == ("", True)
