"""Moves that a bot made for a person, and sessions that were given up, in records and files."""

import asyncio
import json
import re
import tomllib

import pytest

from kcorner.clubs.room_runner import Company, RoomRunner
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Player
from kcorner.history import export_hand, practice_from, sessions, transcript
from kcorner.live.base_runner import ONLY_ALONE, BaseSeat
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, dumps, latest_unfinished, load
from tests.schema import assert_fits_schema
from tests.storage.playing import FIXTURES, new_session, put, reopened, step

FORMAT_3 = FIXTURES.with_name("format3")
GIVEN_UP = FORMAT_3 / "kings-given-up.toml"
TEXT = GIVEN_UP.read_text(encoding="utf-8")


def with_value(key, value):
    return re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", TEXT)


def marks(record):
    return [hand.stand_in_moves for hand in record.hands]


def own_moves(hand, seat=0):
    return [index for index, move in enumerate(hand.moves) if move.seat == seat]


@pytest.mark.parametrize("path", sorted(FORMAT_3.iterdir()), ids=lambda path: path.stem)
def test_a_kept_file_of_format_3_gives_the_result_in_its_first_line(path, run):
    first_line, text = path.read_text(encoding="utf-8").split("\n", 1)
    expected = {**json.loads(first_line[1:]), "finished": True, "to_act": None, "warnings": []}
    checked = json.loads(run("check", path, "--json")[1])
    assert {key: checked[key] for key in expected} == expected
    assert dumps(load(path)) == text
    assert_fits_schema(text)


def test_whoever_gives_up_loses_even_from_the_lead_and_the_last_hand_is_not_scored():
    record = load(GIVEN_UP)
    assert record.standing.totals == record.hands[0].result.scores
    assert max(record.standing.totals) == record.standing.totals[0]
    assert record.finished and 0 not in record.winners
    assert (len(record.hands), len(record.finished_hands), record.current_hand) == (2, 1, None)
    with pytest.raises(Illegal, match="was given up"):
        record.play(record.game.legal_moves(record.hands[-1].state)[0])
    with pytest.raises(Illegal, match="was given up"):
        record.deal(record.hands[-1].deal)


@pytest.mark.parametrize("game", ["kings", "liverpool"])
def test_a_session_that_is_given_up_is_not_offered_again(game):
    session = new_session(game, 3)
    assert latest_unfinished() == session.file.path
    session.give_up(0)
    session.advance()
    assert latest_unfinished() is None and latest_unfinished(thorough=True) is None
    assert (load(session.file.path).winners, len(session.record.hands)) == ((1, 2), 1)


def test_a_stand_ins_move_cannot_be_taken_back_with_its_mark():
    session = new_session()
    while not (session.record.to_act == 0 and session.can_take_back(0)):
        step(session, seed=len(session.record.hands[-1].moves))
    move = session.record.hands[-1].moves[-1]
    session.take_back(0)
    session.submit_for_bot(0, move)
    assert marks(load(session.file.path)) == [{len(session.record.hands[-1].moves) - 1}]
    assert session.record.to_act == 0 and not session.can_take_back(0)


def test_an_exported_hand_keeps_its_marks_and_is_not_given_up(tmp_path):
    record = load(GIVEN_UP)
    single = load(put(tmp_path, dumps(export_hand(record, 0))))
    assert (marks(single), single.winners) == (marks(record)[:1], (0,))


@pytest.mark.parametrize("seat", [0, 1])
def test_practice_goes_on_and_marks_only_what_a_bot_played_in_its_seat(seat, tmp_path):
    record = load(GIVEN_UP)
    hand = record.hands[0]
    by_bot = hand.stand_in_moves if seat == 0 else own_moves(hand, seat)
    practice = practice_from(record, 0, 30, seat)
    assert not practice.finished
    assert marks(practice) == [{index for index in by_bot if index < 30}]
    assert marks(load(put(tmp_path, dumps(practice)))) == marks(practice)


def test_a_transcript_says_where_the_bot_took_over_and_that_the_session_was_given_up():
    text = transcript(load(GIVEN_UP), 0)
    assert "Finch draws 6♦.\nYou hand over to a bot.\nYou play 9♠ on 10♥." in text
    assert re.findall(r"You (hand|take) over", text) == ["hand", "take", "hand"]
    assert text.endswith("\nYou then gave up the session.\n")


def test_a_hosted_tables_stand_in_is_recorded_and_its_people_cannot_give_up():
    session = new_session(players=[Player("Ann", HUMAN), Player("Bob", HUMAN)])
    away = session.record.to_act

    async def play_one_turn():
        runner = RoomRunner(session, "instant")
        runner.set_company(Company(anybody_here=True, stand_ins={away}))
        playing = asyncio.create_task(runner.run())
        async for _ in runner.published.changes.watch():
            if runner.published.record.to_act != away:
                break
        playing.cancel()
        return await BaseSeat(runner, 1 - away).give_up()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as loop:
        assert loop.run(play_one_turn()) == ONLY_ALONE
    hand = load(session.file.path).hands[0]
    assert hand.moves and hand.stand_in_moves == set(range(len(hand.moves)))


def test_the_history_knows_who_played_and_who_gave_up():
    put(paths.saves_dir(), TEXT)
    for _ in ("replayed", "cached"):
        [summary] = sessions()
        assert (summary.state, summary.outcome) == ("finished", "You gave up")
        assert [result.stand_ins for result in summary.results] == [(0,)]
        assert summary.had_stand_in(0) and not summary.had_stand_in(1)


@pytest.mark.parametrize(
    "typed", ['"{0},{1}"', '"{1} {0}"', "[{0}, {1}]", '["{0}-{1}"]', '" {0} – {1} "']
)
def test_runs_can_be_typed_in_several_ways(typed, tmp_path):
    indexes = own_moves(load(GIVEN_UP).hands[0])[:2]
    value = typed.format(*(index + 1 for index in indexes))
    assert marks(load(put(tmp_path, with_value("stand_in_moves", value))))[0] == set(indexes)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("stand_in_moves", "true", "hand 1: stand_in_moves must be numbers of moves"),
        ("stand_in_moves", '"all"', "counting from 1, such as .* not 'all'"),
        ("stand_in_moves", '"0-9"', "not '0-9'"),
        ("stand_in_moves", '"9-3"', "not '9-3'"),
        ("stand_in_moves", "4.5", "not '?4.5"),
        ("stand_in_moves", '"1-999999999"', r"has move 999999999, but moves lists \d+ moves"),
        ("stand_in_moves", '"1-30, 20-40"', "has move 20 twice"),
        ("given_up_by", "4", "given_up_by must be a whole number from 1 to 3"),
        ("given_up_by", '"You"', "given_up_by must be a whole number from 1 to 3"),
        ("given_up_by", "true", "given_up_by must be a whole number from 1 to 3"),
        ("given_up_by", "2", "given_up_by: seat 2 is a bot's"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(key, value, message, tmp_path):
    with pytest.raises(BadFile, match=message):
        load(put(tmp_path, with_value(key, value)))


def test_a_bots_own_move_is_not_a_stand_ins(tmp_path):
    number = own_moves(load(GIVEN_UP).hands[0], seat=1)[0] + 1
    with pytest.raises(BadFile, match=f"has move {number}, which is not a person's"):
        load(put(tmp_path, with_value("stand_in_moves", number)))


def test_a_session_that_was_played_to_its_end_was_not_given_up(tmp_path):
    text = (FORMAT_3 / "liverpool-played-out.toml").read_text(encoding="utf-8")
    with pytest.raises(BadFile, match="given_up_by: the game is already over"):
        load(put(tmp_path, "given_up_by = 1\n" + text))


def test_a_file_that_is_cut_short_keeps_the_marks_on_what_is_left(tmp_path):
    lines = TEXT.splitlines()
    with pytest.raises(BadFile) as raised:
        load(put(tmp_path, "\n".join(lines[: lines.index("moves = [") + 31])))
    kept = {index for index in marks(load(GIVEN_UP))[0] if index < 30}
    assert kept and marks(raised.value.good) == [kept]


def test_a_misspelt_key_gets_a_warning_only_where_the_real_one_is_read(tmp_path):
    text = TEXT.replace("\nstand_in_moves", "\nstandin_moves")
    assert "did you mean stand_in_moves?" in load(put(tmp_path, text)).warnings[0]
    older = text.replace("format = 3", "format = 2").rsplit("#", 1)[0]
    assert load(put(tmp_path, older)).warnings == ()


@pytest.mark.parametrize("number", [1, 2])
def test_in_an_older_file_the_same_names_are_a_persons_own_and_stay_so(number, tmp_path):
    older = TEXT.replace("format = 3", f"format = {number}").rsplit("#", 1)[0]
    path = put(tmp_path, older)
    session = reopened(path)
    for _ in ("as it was typed", "once it is saved"):
        record = load(path)
        assert (record.finished, marks(record), record.warnings) == (False, [set(), set()], ())
        step(session)
    saved = tomllib.loads(path.read_text(encoding="utf-8"))
    runs = tomllib.loads(older)["hands"][0]["stand_in_moves"]
    assert (saved["format"], saved["given_up_by_from_older_format"]) == (3, 1)
    assert saved["hands"][0]["stand_in_moves_from_older_format"] == runs
