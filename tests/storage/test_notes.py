"""What a resume keeps beside the game: a given seed, and a person's choices at the table."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from kcorner.core.record import Record, default_players
from kcorner.games import kings
from kcorner.history import trashcan
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.saves import GameFile, notes
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player, false_clock
from tests.ui.liverpool_driver import TO_THE_BUY, staged
from tests.ui.test_liverpool_table import hand

FIXTURES = Path(__file__).parents[1] / "fixtures"
SEED = 987654321


def begun(seed=SEED):
    record = Record.new(kings, {"hands": 3}, default_players(2))
    session = Session(record, GameFile.create(record), seed)
    session.advance()
    return session


def resumed(path):
    file, record = GameFile.open(path)
    return Session(record, file)


def next_deal(session):
    while (seat := session.record.to_act) is not None:
        session.submit(seat, *session.planner(seat, "greedy")(None))
    session.advance()
    return session.record.hands[-1].deal


def kept():
    return sorted(paths.data_dir().rglob("*.json"))


def test_a_seed_deals_the_same_hands_after_a_resume_and_is_gone_at_the_end():
    straight, path = begun(), begun().file.path
    assert str(SEED) not in path.read_text()
    for _ in range(3):
        assert next_deal(resumed(path)) == next_deal(straight)
    assert kept() == []


def test_a_game_with_nothing_to_keep_has_no_notes():
    next_deal(begun(None))
    assert kept() == []


def test_a_move_does_not_touch_them(monkeypatch):
    session = begun()
    monkeypatch.setattr(notes.Notes, "write", None)
    next_deal(session)


def test_they_follow_a_game_that_is_moved_and_leave_a_copys_original_alone(tmp_path):
    moved = Path(shutil.move(begun().file.path, tmp_path / "moved.toml"))
    assert resumed(moved).file.notes.seed == SEED and len(kept()) == 1
    copy = resumed(shutil.copy(moved, tmp_path / "copy.toml"))
    copy.file.move_to(tmp_path / "rescued.toml", copy.record)
    for name in ("moved", "copy", "rescued"):
        assert resumed(tmp_path / f"{name}.toml").file.notes.seed == SEED


def test_another_game_under_the_same_name_does_not_get_them():
    path = begun().file.path
    os.replace(begun(None).file.path, path)
    assert resumed(path).file.notes.seed is None and kept() == []


def test_they_go_to_the_trash_and_back_with_their_game():
    path = begun().file.path
    trashed = trashcan.trash(path)
    assert [note.parent for note in kept()] == [trashed.path.parent]
    assert trashcan.trashed() == [trashed]
    os.replace(begun(None).file.path, path)
    assert resumed(trashcan.restore(trashed)).file.notes.seed == SEED
    assert len(kept()) == 1 and not trashed.path.parent.exists()


def test_those_of_a_game_deleted_long_ago_are_swept_away():
    live, gone = begun(1), begun(2)
    gone.file.path.unlink()
    for note in kept():
        os.utime(note, (0, 0))
    begun(3)
    assert sorted(json.loads(note.read_text())["seed"] for note in kept()) == [1, 3]
    assert live.file.path.exists()


@pytest.mark.parametrize("text", ["", "[1]", "[" * 50_000, '{"format": 1, "seed": []}', "\udcff"])
def test_damaged_notes_cost_no_game(text):
    path = begun().file.path
    kept()[0].write_bytes(text.encode(errors="surrogateescape"))
    session = resumed(path)
    assert session.file.notes.seed is None and next_deal(session) and not session.save_error


@pytest.mark.parametrize("trouble", ["newer", "unreadable"])
def test_notes_that_may_be_sound_are_never_replaced_or_removed(trouble, monkeypatch):
    path = begun().file.path
    (place,) = kept()
    if trouble == "newer":
        place.write_text('{"format": 2, "seeds": [5]}')
    before = place.read_text()
    read = Path.read_bytes

    def refuse(path):
        if path == place and trouble == "unreadable":
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", refuse)
        session = resumed(path)
        os.utime(place, (0, 0))
        begun()  # A new game sweeps old notes away.
        trashcan.restore(trashcan.trash(path))
    session.file.notes.seats["1"] = {"deal": 1}
    session.file.notes.write()
    assert place.read_text() == before


def test_notes_that_cannot_be_written_cost_no_game(home):
    home.mkdir()
    (home / "notes").touch()
    assert not resumed(begun().file.path).save_error


@pytest.fixture
def screens():
    save_settings(guided=("liverpool",))
    with false_clock():
        yield


def test_a_resume_keeps_the_hand_as_arranged_and_a_no_to_buys(screens):
    record = staged(TO_THE_BUY)
    first = Player(Session(record, GameFile.create(record))).press("s k , , 5 / n")
    first.wait_until(lambda: first.my_turn).wait(1)
    second = Player(resumed(first.session.file.path))  # As after a kill: the first never closed.
    assert hand(second) == hand(first) and "|" in hand(second)
    assert second.controls.buying.declines(0, 1)
    assert second.controls.holding.arrangement.order == "rank"


@pytest.mark.parametrize("memo", [{"deal": 1, "groups": [3, "ZZ"], "sort": []}, {"deal": 2}, 7])
def test_a_memo_that_is_damaged_or_of_another_deal_is_left_out(screens, memo):
    record = staged()
    session = Session(record, GameFile.create(record), SEED)
    session.advance()
    stored = json.loads(kept()[0].read_text())
    memo = {"groups": ["KH", "2D"], **memo} if isinstance(memo, dict) else memo
    kept()[0].write_text(json.dumps({**stored, "seats": {"1": memo}}))
    assert hand(Player(resumed(session.file.path))) == "7D 7H 7S | 4C 5C 6C | 2D 9H JD KH"


def test_format_1_notes_still_take_effect(screens, home):
    shutil.copytree(FIXTURES / "notes1", home, dirs_exist_ok=True)
    player = Player(resumed(home / "saves" / "arranged.toml"))
    assert player.session.file.notes.seed == 7 and player.controls.buying.declines(0, 1)
    assert hand(player) == "AC KH AS | 4C 5H | 6C 7C 8H 10H QS"
