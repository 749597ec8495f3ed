"""Wrapped text about a game's rules, presets and bots, for the set-up screen and the help."""

from collections.abc import Container, Mapping, Sequence

from kcorner.core.game import Game
from kcorner.core.record import Player, Record, shown_name
from kcorner.presentation.wording import list_kind
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, labelled, pad, prose
from kcorner.ui.table.bots import bot_lines

_NAME_COLUMN = 11
_WIDTH_FOR_COLUMNS = 36


def describe_rules(look: Look, record: Record, width: int, spaced: bool) -> list[Row]:
    """Return the rules in full. `spaced` puts a blank line between paragraphs, but not in lists."""
    rows: list[Row] = []
    previous_kind = None
    for paragraph in record.game.explain_rules(record.rules):
        kind = list_kind(paragraph)
        continues_list = kind is not None and kind == previous_kind
        if spaced and rows and not continues_list:
            rows.append([])
        previous_kind = kind
        rows += prose(look, [paragraph], width, look.text)
    return rows


def describe_names(
    look: Look, texts: Mapping[str, str], in_use: Container[str], width: int, spaced: bool
) -> list[Row]:
    """Return each name with its text. Those `in_use` stand out, and `spaced` puts gaps between."""
    rows: list[Row] = []
    for name, text in texts.items():
        if spaced and rows:
            rows.append([])
        rows += _entry(look, name, text, name in in_use, width)
    return rows


def describe_seated_bots(
    look: Look, game: Game, players: Sequence[Player], width: int
) -> list[Row]:
    """Return each bot's name with its own line."""
    rows: list[Row] = []
    for seat, line in bot_lines(game, players).items():
        rows += _entry(look, shown_name(players[seat].name, seat), line, True, width)
    return rows or prose(look, ["There are only people here."], width, look.muted)


def _entry(look: Look, name: str, text: str, stands_out: bool, width: int) -> list[Row]:
    """Return a name with its text, which is beside it if there is room and else below it."""
    name_ink = look.accent if stands_out else look.strong
    ink = look.text if stands_out else look.muted
    if width < _WIDTH_FOR_COLUMNS:
        return [[(pad(name, width), name_ink)], *prose(look, [text], width, ink)]
    label = [(pad(name, _NAME_COLUMN - 1) + " ", name_ink)]
    return labelled(label, prose(look, [text], width - _NAME_COLUMN, ink), ink)
