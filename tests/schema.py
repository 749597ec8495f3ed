"""Holds a written game file to saves_schema/, where each game has a GAME.schema.json."""

import json
import tomllib
from functools import cache

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from kcorner.storage.paths import shipped


@cache
def _validator(kind):
    schemas = {
        path.name: json.loads(path.read_text(encoding="utf-8"))
        for path in shipped("saves_schema").glob("*.schema.json")
    }
    for schema in schemas.values():
        Draft202012Validator.check_schema(schema)
    registry = Registry().with_resources(
        (schema["$id"], Resource.from_contents(schema)) for schema in schemas.values()
    )
    return Draft202012Validator(schemas[f"{kind}.schema.json"], registry=registry)


def assert_fits_schema(text, kind="game"):
    errors = _validator(kind).iter_errors(tomllib.loads(text))
    faults = [f"{error.json_path}: {error.message}" for error in errors]
    assert not faults, faults[:5]


def assert_same_game_in_newest_format(new_text, format_1_text):
    """The new text differs only in its number, and in spelling out the rules that came later."""
    new = tomllib.loads(new_text)
    old = tomllib.loads(format_1_text)
    assert new == {**old, "format": 3, "rules": {**new["rules"], **old["rules"]}}
