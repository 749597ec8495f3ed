"""Wrapped text about a game's rules, presets and bots, for the set-up screen and the help."""

from collections.abc import Container, Mapping

from kcorner.core.record import Record
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, labelled, pad, prose

_NAME_COLUMN = 11
_WIDTH_FOR_COLUMNS = 36


def _list_kind(paragraph: str) -> str | None:
    """Return which sort of list a paragraph is an item of, if any."""
    if paragraph.startswith("• "):
        return "bullets"
    if not paragraph.endswith((".", ":")):
        return "lines"  # Such as "Deal 1: 2 books".
    return None


def describe_rules(look: Look, record: Record, width: int, spaced: bool) -> list[Row]:
    """Return the rules in full. `spaced` puts a blank line between paragraphs, but not in lists."""
    rows: list[Row] = []
    previous_kind = None
    for paragraph in record.game.explain_rules(record.rules):
        kind = _list_kind(paragraph)
        continues_list = kind is not None and kind == previous_kind
        if spaced and rows and not continues_list:
            rows.append([])
        previous_kind = kind
        rows += prose(look, [paragraph], width, look.text)
    return rows


def describe_names(
    look: Look, texts: Mapping[str, str], in_use: Container[str], width: int, spaced: bool
) -> list[Row]:
    """Return each name with its text, which is beside it if there is room and else below it.

    The names that are `in_use` stand out. `spaced` puts a blank line between entries.
    """
    rows: list[Row] = []
    for name, text in texts.items():
        if spaced and rows:
            rows.append([])
        label = [(pad(name, _NAME_COLUMN), look.accent if name in in_use else look.strong)]
        ink = look.text if name in in_use else look.muted
        if width >= _WIDTH_FOR_COLUMNS:
            rows += labelled(label, prose(look, [text], width - _NAME_COLUMN, ink), ink)
        else:
            rows += [label, *prose(look, [text], width, ink)]
    return rows
