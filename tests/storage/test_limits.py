"""What would cost too much to read is refused, by a limit that the message states."""

import tomllib
from pathlib import Path

import pytest

from kcorner.core.errors import Illegal
from kcorner.core.record import Player
from kcorner.storage.saves import BadFile, dumps, gamefile, load
from kcorner.storage.saves.writing import MOVE_LIMIT
from kcorner.storage.tomlfile import bulk, parse_toml
from tests.random_games import play_bots
from tests.storage.playing import new_session, put, reopened, sample, step

CLEAN = dumps(sample("chips-mid-turn"))
MANUAL = (Path(__file__).parents[2] / "docs/reference/file-format.md").read_text(encoding="utf-8")
PADDING = "# padding\n" * 3000


def moves(number):
    return "[[hands]]\nmoves = [" + '"",' * number + "]\n"


OVER = {
    "dotted tables": (lambda n: "[a.b.c.d.e]\n" * (n // 4 + 1), bulk.DOT_LIMIT),
    "tables": (lambda n: "[[a]]\n" * (n // 2), bulk.TABLE_LIMIT),
    "keys": (lambda n: "a=1\n" * n, bulk.KEY_LIMIT),
    "lines": (lambda n: "\n" * n, bulk.PART_LIMIT),
    "numbers": (lambda n: "a=[" + "1," * n + "]", bulk.PART_LIMIT),
    "texts": (lambda n: "a=[" + '"",' * n + "]", bulk.LISTED_LIMIT),
    "escapes": (lambda n: 'a="' + "\\n" * (n + 1) + '"', bulk.ESCAPE_LIMIT),
    "quotes": (lambda n: 'a="""' + '"a' * (n + 1) + '"""', bulk.ESCAPE_LIMIT),
    "times": (lambda n: "a=[" + "07:32:00," * (n // 3) + "]", bulk.PART_LIMIT),
    "all moves": (lambda n: moves(n // 20) * 20, MOVE_LIMIT),
}


@pytest.mark.parametrize("kind", OVER)
def test_too_many_of_anything_is_refused_with_the_limit(kind, tmp_path):
    more, limit = OVER[kind]
    with pytest.raises(BadFile, match=f"too many .* the limit is {limit:,}$"):
        load(put(tmp_path, CLEAN + more(limit)))
    assert f"{limit:,}" in MANUAL


def test_a_deep_header_lowers_the_limit_on_keys(tmp_path):
    with pytest.raises(BadFile, match="so deep a nesting: the limit is 12,500"):
        load(put(tmp_path, CLEAN + "[" + ".".join("a" * 30) + "]\n" + "a=1\n" * 15_000))


@pytest.mark.parametrize("before", ["p2 ", 'stock = "', 'deal = ["'])
def test_a_value_too_long_to_mean_anything_is_refused(before, tmp_path):
    front, _, back = CLEAN.rpartition(before)
    with pytest.raises(BadFile, match="at most 10,000 characters"):
        load(put(tmp_path, front + before + "AS " * 4000 + back))


@pytest.mark.parametrize(
    "text",
    [
        'a = ["x", "y" , "it\'s # [1]"\n,\n]\nb = { c = ["z"], d = [["e"], ["f"]] }\n',
        'a = """\nb = ["x"]\n"""\nc = \'d = ["y"]\' # e = ["z"]\n',
        'a = ["x", 1]\nb = ["\\n"]\nc = ["x", # y\n"z"]\nd = [""]\ne = ["""x"""]\nf = []\n',
        'a = ["\t"]\n"b = [" = ["]"]\n',
    ],
)
def test_the_quick_way_with_a_long_text_reads_what_tomllib_does(text):
    assert parse_toml(PADDING + text) == tomllib.loads(text)


def test_a_long_text_keeps_its_line_numbers(tmp_path):
    text = PADDING + CLEAN + "oops\n"
    with pytest.raises(BadFile, match=f"line {text.count(chr(10))} is not valid TOML"):
        load(put(tmp_path, text))


def test_no_hand_is_dealt_that_might_take_a_file_over_the_limit_on_moves(monkeypatch):
    session = new_session(players=[Player("Bot", "normal")] * 2)
    play_bots(session)
    monkeypatch.setattr(gamefile, "MOVE_LIMIT", 10_001)
    with pytest.raises(Illegal, match="start a new session"):
        session.advance()


def test_no_save_makes_a_file_that_would_be_refused(tmp_path, monkeypatch):
    session = new_session()
    monkeypatch.setattr(gamefile, "MOVE_LIMIT", 1)
    step(session, 2)
    assert "over 1 moves" in session.save_error
    assert len(load(session.file.path).hands[0].moves) == 1
    monkeypatch.setattr(gamefile, "MOVE_LIMIT", MOVE_LIMIT)
    text = "mine = '" + "\\" * (bulk.ESCAPE_LIMIT - 1) + "'\n" + CLEAN  # Each is written as two.
    session = reopened(put(tmp_path, text))
    step(session)
    assert "would not open again" in session.save_error and session.file.path.read_text() == text
