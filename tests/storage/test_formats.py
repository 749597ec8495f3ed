"""Which format a game is written in, and the files that each format wrote."""

import json
import tomllib

import pytest

from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.history import export_hand, transcript
from kcorner.storage import paths
from kcorner.storage.saves import GameFile, dumps, load
from tests.schema import assert_fits_schema
from tests.storage.playing import FIXTURES, FORMAT_1, play_of, put, reopened, step

FORMAT_2 = FIXTURES.with_name("format2")
ADDED_IN_FORMAT_3 = {
    "shanghai": {
        "wilds": "none",
        "buy_cards": 1,
        "costs": [],
        "out_bonus": 0,
        "cutter": "right",
        "jokers_total": "auto",
    }
}
"""The rules that a file of format 2 gains when it is saved, by its preset."""


def written(game, seats=4, **given):
    return tomllib.loads(dumps(Record.new(find_game(game), given, default_players(seats))))


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_reading_a_format_1_file_never_rewrites_it(path, run, opened):
    saved = put(paths.saves_dir(), path.read_bytes())
    for command in ("check", "history", "stats", "replay", "resume"):
        assert run(command, *([] if command in ("history", "stats") else [saved]))[0] == 0
    GameFile.open(saved)
    assert saved.read_bytes() == path.read_bytes()


def test_the_next_move_saves_a_format_1_game_as_format_3():
    path = put(paths.saves_dir(), (FIXTURES / "liverpool-pending-buy.toml").read_bytes())
    session = reopened(path)
    rules = session.record.rules
    step(session)
    assert tomllib.loads(path.read_text(encoding="utf-8"))["format"] == 3
    assert (load(path).rules, play_of(load(path))) == (rules, play_of(session.record))


@pytest.mark.parametrize(
    ("game", "seats", "given"),
    [
        ("kings", 4, {}),
        ("liverpool", 4, {}),
        ("kings", 4, {"preset": "plain"}),
        ("kings", 4, {"must_play": True}),
        ("kings", 4, {"hand_size": 5}),
        ("liverpool", 2, {}),
        ("liverpool", 4, {"preset": "shanghai"}),
        ("liverpool", 4, {"contracts": "10: B3 B3"}),
        ("liverpool", 4, {"packs": 2}),
        ("liverpool", 4, {"jokers": 1}),
        ("liverpool", 4, {"wild_limit": "one"}),
        ("liverpool", 4, {"joker_cost": 50}),
        ("liverpool", 4, {"swaps": "any"}),
        ("liverpool", 4, {"extra_melds": True}),
        ("liverpool", 4, {"cut_bonus": 0}),
    ],
)
def test_every_game_is_format_3_with_every_rule_spelt_out(game, seats, given):
    table = written(game, seats, **given)
    offered = find_game(game).PRESETS[table["rules"]["preset"]].defaults
    assert (table["format"], list(table["rules"])) == (3, ["preset", *offered])


@pytest.mark.parametrize("name", ["kings-plain", "liverpool-house"])
def test_a_kept_file_of_format_2_gives_the_result_in_its_first_line(name, tmp_path):
    text = (FORMAT_2 / f"{name}.toml").read_text(encoding="utf-8")
    expected = json.loads(text.splitlines()[0][1:])
    for typed in (text, text.replace("format = 2", "format = 1")):
        record = load(put(tmp_path, typed))
        assert list(record.standing.totals) == expected["totals"]
        assert [seat + 1 for seat in record.winners] == expected["winners"]
        old = tomllib.loads(text)
        rules = {**ADDED_IN_FORMAT_3.get(old["rules"]["preset"], {}), **old["rules"]}
        assert tomllib.loads(dumps(record)) == {**old, "format": 3, "rules": rules}
    assert_fits_schema(text)


def test_an_exported_deal_keeps_its_contract_and_its_number(tmp_path):
    record = load(FORMAT_2 / "liverpool-house.toml")
    single = load(put(tmp_path, dumps(export_hand(record, 1))))
    assert single.standing.totals == record.hands[1].result.scores
    for words in ("shanghai · deal 2", "contracts=[12: B4, 13: R5]"):
        assert words in transcript(single, 0)
