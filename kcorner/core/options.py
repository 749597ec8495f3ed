"""Presets and the options that they offer, and the one check that all chosen rules go through."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.text import listing, narrow, quote
from kcorner.core.values import check_length, read_flag, read_number, read_word

Value = int | bool | str | tuple[str, ...]
AUTO = "auto"


class PerSeat(NamedTuple):
    """A default that grows with the table."""

    each: int


class LengthOf(NamedTuple):
    """A default that is the length of the list chosen for another option."""

    key: str


class Entries(NamedTuple):
    """The values of an option that is a list. `tidy` respells one entry, or raises Unreadable."""

    noun: str
    most: int
    tidy: Callable[[str], str]
    syntax: str

    def read(self, key: str, given: object) -> tuple[str, ...]:
        """From a list of strings, or from one string with commas between the entries."""
        if isinstance(given, str):
            check_length(given, key)
            given = [part for part in re.split(r"[,;\n]", narrow(given)) if part.strip()]
        if not isinstance(given, list | tuple) or not all(isinstance(e, str) for e in given):
            raise Unreadable(f"{key} must be a list of {self.noun}s in quotes. {self.syntax}")
        if not 1 <= len(given) <= self.most:
            raise Unreadable(f"{key} must have 1 to {self.most} {self.noun}s, not {len(given):,}")
        entries = []
        for number, entry in enumerate(given, 1):
            try:
                entries.append(self.tidy(entry))
            except Unreadable as error:
                raise Unreadable(f"{key}, {self.noun} {number}: {error}") from None
        return tuple(entries)


class Option(NamedTuple):
    """`values` is a range, a list's entries, or maps each word or flag to the line explaining it.

    A number with an `auto` line may also be left to the game, as that line explains.
    """

    label: str
    about: str
    values: range | Entries | Mapping[str, str] | Mapping[bool, str]
    auto: str = ""

    def choices(self) -> list[tuple[Value, str]]:
        """Each word or flag with its explanation; none for a number or a list."""
        return [] if isinstance(self.values, range | Entries) else list(self.values.items())

    def explain(self, value: Value) -> str:
        return self.auto if value == AUTO else dict(self.choices()).get(value, self.about)

    def read(self, key: str, given: object) -> Value:
        if isinstance(self.values, Entries):
            return self.values.read(key, given)
        if isinstance(self.values, range):
            if self.auto and isinstance(given, str) and narrow(given).strip().lower() == AUTO:
                return AUTO
            return read_number(given, key, self.values, AUTO if self.auto else "")
        if True in self.values:
            return read_flag(given, key)
        if type(given) is int and 0 <= given < 100 and str(given) in self.values:
            return str(given)  # A word such as "3", typed without its quotes.
        return read_word(given, key, [str(word) for word in self.values])


class Preset(NamedTuple):
    """`defaults` has exactly the options that can be set under this preset."""

    about: str
    seats: range
    defaults: Mapping[str, Value | PerSeat | LengthOf]

    def filled(self, given: Mapping[str, Value], seats: int) -> dict[str, Value]:
        """Every option, at its default unless it is given."""
        chosen: dict[str, Value] = {}
        for key, default in self.defaults.items():
            if key in given:
                chosen[key] = given[key]
            elif isinstance(default, PerSeat):
                chosen[key] = default.each * seats
            elif isinstance(default, LengthOf):
                chosen[key] = len(entries_of(chosen[default.key]))
            else:
                chosen[key] = default
        return chosen


class Vocabulary(NamedTuple):
    """What a version of the file format can say of a game."""

    presets: tuple[str, ...]
    seats: range
    lacks: tuple[str, ...]  # Options, which its files leave at their defaults.


def entries_of(value: Value) -> tuple[str, ...]:
    assert isinstance(value, tuple)
    return value


def number_of(value: Value) -> int:
    assert not isinstance(value, tuple)
    return int(value)


def rule_key(spelling: str) -> str:
    return spelling.strip().lower().replace("-", "_")


def _by_key(given: Mapping[str, object]) -> dict[str, object]:
    wanted: dict[str, object] = {}
    for spelling, value in given.items():
        key = rule_key(spelling)
        if key in wanted:
            raise Unreadable(f"the rule {quote(key)} is given twice")
        wanted[key] = value
    return wanted


def read_rules(
    presets: Mapping[str, Preset], options: Mapping[str, Option], given: Mapping[str, object]
) -> tuple[str, dict[str, Value]]:
    """The preset, and the options that a person gave, whatever the size of the table."""
    wanted = _by_key(given)
    name = read_word(wanted.pop("preset", next(iter(presets))), "preset", list(presets))
    offered = presets[name].defaults
    for key in wanted:
        if key not in offered:
            raise Unreadable(f"{name} has no rule {quote(key)}; its rules are {listing(offered)}")
    return name, {key: options[key].read(key, value) for key, value in wanted.items()}


def choose_rules(
    presets: Mapping[str, Preset],
    options: Mapping[str, Option],
    given: Mapping[str, object],
    seats: int,
) -> dict[str, Value]:
    """Every option written out, `preset` first, from the few that a person gave."""
    name, read = read_rules(presets, options, given)
    preset = presets[name]
    if seats not in preset.seats:
        raise Illegal(f"{name} is for {preset.seats[0]} to {preset.seats[-1]} players, not {seats}")
    return {"preset": name, **preset.filled(read, seats)}


def spell(value: Value) -> str:
    """A value as `--rule` takes it."""
    if isinstance(value, tuple):
        return ", ".join(value)
    return str(value).lower()
