"""House rules and presets: how a game declares them, and how a person's choice is checked.

A game declares each house rule as an `Option`, and each named way to play as a `Preset`. The
command line, the set-up screen, rule sets and game files are all driven by those declarations.
Whichever of them a choice comes from, it goes through the same three forms:

    given    what a person typed, unchecked: {"Hand-Size": "5"}
    chosen   every option, from `choose_rules`: {"preset": "chips", "hand_size": 5, ...}
    rules    the game's own frozen value, from `Game.make_rules`: Rules(hand_size=5, ...)
"""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from kcorner.core.cards import (
    PACK,
    Card,
    codes,
    ranks_and_cards,
    words,
)
from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.text import normalise_width, quote
from kcorner.core.values import (
    bad_value,
    check_length,
    read_flag,
    read_number,
    read_rank_or_card,
    read_word,
)

Value = int | bool | str | tuple[str, ...]
"""The checked value of an option."""

AUTO = "auto"
"""The value of a numeric option that is left for the game to decide."""

NONE = "none"
"""How an empty list, or an empty choice of cards, is written."""


class NoSuchRule(Unreadable):
    """A preset doesn't have a rule. `games.rule_names` says what may have been meant."""

    def __init__(self, preset: str, key: str) -> None:
        super().__init__(f"{preset} has no rule {quote(key)}")
        self.preset = preset
        self.key = key


class PerSeat(NamedTuple):
    """A default that is `each` times the number of players."""

    each: int


class LengthOf(NamedTuple):
    """A default that is the length of the list chosen for another option."""

    key: str


class Entries(NamedTuple):
    """The values allowed for an option that is a list, such as Liverpool's contracts."""

    noun: str  # What one entry is called in messages.
    lengths: range  # How many entries it may have.
    tidy: Callable[[str], str]  # Returns an entry in its standard spelling, or raises Unreadable.
    syntax: str  # A sentence on how to write an entry.

    def read(self, key: str, given: object) -> tuple[str, ...]:
        """Parse a list, a table such as {A = 20}, or one string with commas. Raises Unreadable."""
        if isinstance(given, dict) and all(type(part) in (int, str) for part in given.values()):
            given = [f"{name}: {part}" for name, part in given.items()]
        if isinstance(given, str):
            check_length(given, key)
            given = self._split(key, normalise_width(given))
        if not (isinstance(given, list | tuple) and all(isinstance(item, str) for item in given)):
            raise Unreadable(f"{key} must be a list of {self.noun}s in quotes. {self.syntax}")
        if len(given) not in self.lengths:
            allowed = f"{self.lengths[0]} to {self.lengths[-1]} {self.noun}s"
            raise Unreadable(f"{key} must have {allowed}, not {len(given):,}")
        entries = []
        for number, entry in enumerate(given, 1):
            try:
                entries.append(self.tidy(entry))
            except Unreadable as error:
                raise Unreadable(f"{key}, {self.noun} {number}: {error}") from None
        return tuple(entries)

    def _split(self, key: str, text: str) -> list[str]:
        """Split text into entries. Raises Unreadable for a comma that may be inside one."""
        entries = []
        for line in re.split(r"[;\n]", text):
            parts = [part for part in line.split(",") if part.strip().lower() not in ("", NONE)]
            for before, after in pairwise(parts):
                if ":" not in after and self._is_entry(f"{before},"):
                    raise Unreadable(
                        f"{key}: the comma before {quote(after.strip())} may or may not start "
                        f'another {self.noun}; write "and" inside a {self.noun}, '
                        f'and ";" between {self.noun}s'
                    )
            entries += parts
        return entries

    def _is_entry(self, text: str) -> bool:
        try:
            self.tidy(text)
        except Unreadable:
            return False
        return True


class SomeCards(NamedTuple):
    """The values allowed for an option that names cards of the pack, such as Liverpool's wilds.

    Its value is a string of ranks and cards, such as "2 AH", or NONE.
    """

    most: int  # The greatest number of cards. A rank is four.

    def read(self, key: str, given: object) -> str:
        """Parse a string or a list of ranks and cards, or a rank as a number. Raises Unreadable."""
        items = given if isinstance(given, list) else [given]
        if not all(type(item) is str or (type(item) is int and 0 < item < 100) for item in items):
            raise bad_value(given, key, f'{NONE}, or ranks or cards such as "2" or "AH AD"')
        text = " ".join(map(str, items))
        check_length(text, key)
        try:
            cards = cards_named(normalise_width(text))
        except Unreadable as error:
            raise Unreadable(f"{key}: {error}") from None
        if len(cards) > self.most:
            raise Unreadable(
                f"{key} may name {self.most} cards of a pack, not {len(cards)}; a rank is 4 cards"
            )
        return spell_cards(cards)


def cards_named(value: Value) -> frozenset[Card]:
    """Return the cards of the pack that the value of a `SomeCards` option names."""
    given = [word for word in words(str(value)) if word.lower() not in (NONE, "and")]
    named = {read_rank_or_card(word) for word in given}
    return frozenset(card for card in PACK if card in named or Card(card.rank, "") in named)


def spell_cards(cards: Collection[Card]) -> str:
    """Return the value of a `SomeCards` option that names these cards."""
    return codes(ranks_and_cards(cards)) or NONE


class Option(NamedTuple):
    """The declaration of one house rule. The type of `values` says which kind it is:

    range                            a whole number
    {False: "...", True: "..."}      a flag, with a sentence explaining each setting
    {"word": "...", "other": "..."}  one of some words, with a sentence explaining each
    Entries                          a list
    SomeCards                        some cards of the pack
    """

    label: str  # The option's name on screen.
    about: str  # A sentence on what the option decides.
    values: range | Entries | SomeCards | Mapping[str, str] | Mapping[bool, str]
    auto: str = ""  # A sentence explaining AUTO. A number may be AUTO only if this is given.

    @property
    def adds_up(self) -> bool:
        """Whether the option lists things to add to the usual, so that two can be joined."""
        is_optional_list = isinstance(self.values, Entries) and 0 in self.values.lengths
        return is_optional_list or isinstance(self.values, SomeCards)

    def choices(self) -> list[tuple[Value, str]]:
        """Return (value, explanation) for each flag or word. Other kinds have none."""
        if isinstance(self.values, range | Entries | SomeCards):
            return []
        return list(self.values.items())

    def explain(self, value: Value) -> str:
        """Return the sentence that explains a value, or `about` if it has none of its own."""
        if value == AUTO:
            return self.auto
        return dict(self.choices()).get(value, self.about)

    def read(self, key: str, given: object) -> Value:
        """Parse what a person gave for this option. Raises Unreadable, naming it by `key`."""
        if isinstance(self.values, Entries | SomeCards):
            return self.values.read(key, given)
        if isinstance(self.values, range):
            return self._read_number(key, given, self.values)
        is_flag = True in self.values
        if is_flag:
            return read_flag(given, key)
        if type(given) is int and 0 <= given < 100 and str(given) in self.values:
            return str(given)  # This is a word such as "3", typed without its quotes.
        return read_word(given, key, [str(word) for word in self.values])

    def _read_number(self, key: str, given: object, allowed: range) -> Value:
        if not self.auto:
            return read_number(given, key, allowed)
        if isinstance(given, str) and normalise_width(given).strip().lower() == AUTO:
            return AUTO
        return read_number(given, key, allowed, other=AUTO)


class Preset(NamedTuple):
    """A named way to play: the table sizes and the options that it offers, with their defaults."""

    about: str
    seats: range
    defaults: Mapping[str, Value | PerSeat | LengthOf]  # An option not here can't be set.

    def filled(self, given: Mapping[str, Value], seats: int) -> dict[str, Value]:
        """Return a value for each of the preset's options: the one given, or else its default."""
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


def entries_of(value: Value) -> tuple[str, ...]:
    """Return the value of a list option, with its type narrowed."""
    assert isinstance(value, tuple)
    return value


def number_of(value: Value) -> int:
    """Return the value of a numeric option, or of a word such as "3", as an int."""
    assert not isinstance(value, tuple)
    return int(value)


def rule_key(spelling: str) -> str:
    """Return an option's key from the way it was typed: "Hand-Size" gives "hand_size"."""
    return spelling.strip().lower().replace("-", "_")


def _normalise_keys(given: Mapping[str, object]) -> dict[str, object]:
    """Return a copy with each key in its standard spelling. Raises Unreadable for a repeat."""
    by_key: dict[str, object] = {}
    for spelling, value in given.items():
        key = rule_key(spelling)
        if key in by_key:
            raise Unreadable(f"the rule {quote(key)} is given twice")
        by_key[key] = value
    return by_key


def read_rules(
    presets: Mapping[str, Preset], options: Mapping[str, Option], given: Mapping[str, object]
) -> tuple[str, dict[str, Value]]:
    """Parse a person's choice into (the preset's name, the options that they set).

    This needs no table size, and fills in no defaults. Raises Unreadable.
    """
    by_key = _normalise_keys(given)
    default_preset = next(iter(presets))
    name = read_word(by_key.pop("preset", default_preset), "preset", list(presets))
    offered = presets[name].defaults
    for key in by_key:
        if key not in offered:
            raise NoSuchRule(name, key)
    return name, {key: options[key].read(key, value) for key, value in by_key.items()}


def choose_rules(
    presets: Mapping[str, Preset],
    options: Mapping[str, Option],
    given: Mapping[str, object],
    seats: int,
) -> dict[str, Value]:
    """Return "preset" and a value for every option, from the few that a person gave.

    Raises Unreadable for a bad key or value, and Illegal if the preset can't seat that many.
    """
    name, values = read_rules(presets, options, given)
    preset = presets[name]
    if seats not in preset.seats:
        raise Illegal(f"{name} is for {preset.seats[0]} to {preset.seats[-1]} players, not {seats}")
    return {"preset": name, **preset.filled(values, seats)}


def spell(value: Value) -> str:
    """Write an option's value in the way that `--rule` takes it."""
    if isinstance(value, tuple):
        return ", ".join(value) or NONE
    return value if isinstance(value, str) else str(value).lower()
