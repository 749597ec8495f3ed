"""Misspell or move any key of any fixture: the result is the same, or somebody is told.

Every key is tried, and every table that it could move to. The misspellings are drawn with a seed.
A session's later hands and moves have the same keys as its first, so a long one is cut short.
"""

import copy
import string
import tomllib
from random import Random

import pytest
import tomli_w

from kcorner.games.catalog import GAMES, find_game
from kcorner.storage import paths
from kcorner.storage.rulesets import load_set, rules_dir
from kcorner.storage.saves import BadFile, load
from kcorner.storage.settings import load_settings
from kcorner.storage.settings.setup import setup_warnings
from kcorner.storage.settings.themes import BadTheme, load_theme
from tests.storage.playing import FIXTURES, SAMPLES, play_of, put

TOLD = object()
OPTIONAL = {"started": "2025-01-02T03:04:05", "practice": True, "recovered_from": "20250101-abcd"}


def read_game(text):
    try:
        record = load(put(paths.saves_dir(), text))
    except BadFile:
        return TOLD
    if record.warnings:
        return TOLD
    seats = [(player.name, player.level) for player in record.players]
    optional = record.started, record.practice, record.extras.get("recovered_from")
    unplayed = record.given_up_by, [hand.stand_in_moves for hand in record.hands]
    return record.chosen, seats, record.opening, optional, unplayed, play_of(record)


def read_settings(text):
    put(paths.config_dir(), text, "settings")
    settings, problems = load_settings()
    if problems or any(setup_warnings(settings.setup, find_game(game)) for game in GAMES):
        return TOLD
    # The screens know the actions, and report any other id that they are handed.
    return TOLD if settings.keys.keys() - {"table.undo"} else settings


def read_theme(text):
    put(paths.config_dir() / "themes", text, "mine")
    try:
        theme = load_theme("mine")
    except BadTheme:
        return TOLD
    return TOLD if theme.warnings else theme


def read_set(text):
    try:
        rules = load_set(put(rules_dir(), text, "ours"))
    except BadFile:
        return TOLD
    return TOLD if rules.warnings else rules


def fixtures():
    for path in sorted([*FIXTURES.parent.rglob("*.toml"), *paths.shipped("themes").glob("*.toml")]):
        special = {"settings": read_settings, "themes": read_theme, "rules": read_set}
        read = special.get(path.stem) or special.get(path.parent.name, read_game)
        yield pytest.param(path, read, id=path.stem)
    yield pytest.param(SAMPLES / "knockout.toml", read_game, id="knockout")


def document_of(path):
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    if any("stand_in_moves" in hand for hand in document.get("hands", ())):
        document |= OPTIONAL  # That key counts the moves, so none is cut.
    elif "hands" in document:
        whole_first = path.stem == "kings"
        document["hands"] = document["hands"][: 2 if whole_first else 1]
        del document["hands"][-1]["moves"][3:]
        document |= OPTIONAL
    return document


def tables_of(value, route=()):
    """The way to each table."""
    if isinstance(value, dict):
        yield route
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tables_of(inner, (*route, step))


def table_at(document, route):
    for step in route:
        document = document[step]
    return document


def misspellings(key, rng):
    at, letter = rng.randrange(len(key) - 1), rng.choice(string.ascii_lowercase)
    yield key[:at] + key[at + 1 :]
    yield key[:at] + letter + key[at:]
    yield key[:at] + letter + key[at + 1 :]
    yield key[:at] + key[at + 1] + key[at] + key[at + 2 :]
    yield key[:-1] if key.endswith("s") else key + "s"
    yield key.title().replace("_", " ")


def changes(document, rng):
    routes = list(tables_of(document))
    for route in routes:
        for key in table_at(document, route):
            yield from ((route, key, route, typed) for typed in misspellings(key, rng))
            inside = (*route, key)
            yield from ((route, key, to, key) for to in routes if to[: len(inside)] != inside)


@pytest.mark.slow
@pytest.mark.parametrize(("path", "read"), list(fixtures()))
def test_a_misspelt_or_moved_key_changes_nothing_in_silence(path, read):
    document, told = document_of(path), 0
    clean = read(tomli_w.dumps(document))
    assert clean is not TOLD
    for route, key, to, spelling in changes(document, Random(path.name)):
        changed = copy.deepcopy(document)
        source, target = table_at(changed, route), table_at(changed, to)
        if spelling in target:
            continue  # TOML itself refuses a key that is given twice.
        target[spelling] = source.pop(key)
        result = read(tomli_w.dumps(changed))
        assert result is TOLD or result == clean, f"{route} {key} became {to} {spelling}"
        told += result is TOLD
    assert told > 20
