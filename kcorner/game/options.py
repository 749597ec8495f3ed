"""Presets and the options that they offer, and the one check that all chosen rules go through."""

from collections.abc import Mapping
from typing import NamedTuple

from kcorner.game.errors import Illegal, Unreadable
from kcorner.game.reading import read_flag, read_number, read_word
from kcorner.text import listing, quote

Value = int | bool | str


class PerSeat(NamedTuple):
    """A default that grows with the table."""

    each: int


class Option(NamedTuple):
    """`values` is a range of numbers, or maps each word or flag to the line that explains it."""

    label: str
    about: str
    values: range | Mapping[str, str] | Mapping[bool, str]

    def choices(self) -> list[tuple[Value, str]]:
        """Each word or flag with its explanation; none for a number."""
        return [] if isinstance(self.values, range) else list(self.values.items())

    def read(self, key: str, given: object) -> Value:
        if isinstance(self.values, range):
            return read_number(given, key, self.values)
        if True in self.values:
            return read_flag(given, key)
        if type(given) is int and 0 <= given < 100 and str(given) in self.values:
            return str(given)  # A word such as "3", typed without its quotes.
        return read_word(given, key, [str(word) for word in self.values])


class Preset(NamedTuple):
    """`defaults` has exactly the options that can be set under this preset."""

    about: str
    seats: range
    defaults: Mapping[str, Value | PerSeat]


def choose_rules(
    presets: Mapping[str, Preset],
    options: Mapping[str, Option],
    given: Mapping[str, object],
    seats: int,
) -> dict[str, Value]:
    """Every option written out, `preset` first, from the few that a person gave."""
    wanted: dict[str, object] = {}
    for spelling, value in given.items():
        key = spelling.strip().lower().replace("-", "_")
        if key in wanted:
            raise Unreadable(f"the rule {quote(key)} is given twice")
        wanted[key] = value
    name = read_word(wanted.pop("preset", next(iter(presets))), "preset", list(presets))
    preset = presets[name]
    if seats not in preset.seats:
        raise Illegal(f"{name} is for {preset.seats[0]} to {preset.seats[-1]} players, not {seats}")
    chosen: dict[str, Value] = {"preset": name}
    for key, default in preset.defaults.items():
        chosen[key] = default.each * seats if isinstance(default, PerSeat) else default
    for key, value in wanted.items():
        if key not in preset.defaults:
            raise Unreadable(
                f"{name} has no rule {quote(key)}; its rules are {listing(preset.defaults)}"
            )
        chosen[key] = options[key].read(key, value)
    return chosen
