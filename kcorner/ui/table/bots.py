"""What the screens say of the bots at a table."""

from collections.abc import Sequence

from kcorner.core.game import Game
from kcorner.core.record import Player, Record, bot
from kcorner.core.text import listing


def bot_lines(game: Game, players: Sequence[Player]) -> dict[int, str]:
    """Return a line on how each bot plays, by seat. No two are the same.

    A bot that was renamed borrows the line of one of its level that isn't at the table.
    """
    lines: dict[int, str] = {}
    bots = [(seat, player) for seat, player in enumerate(players) if not player.human]
    # Those with their own names choose first, so that nobody takes their lines.
    for seat, player in sorted(bots, key=lambda each: each[1].name not in game.BOT_LINES):
        names = [bot(player.level, seat + step).name for step in range(len(game.BOT_LINES))]
        names.sort(key=lambda name: name != player.name)
        choices = (game.BOT_LINES[name] for name in names)
        lines[seat] = next(line for line in choices if line not in lines.values())
    return dict(sorted(lines.items()))


def describe_bots(record: Record, most_lines: int) -> list[str]:
    """Return each bot's name and level over its line. If that is too long, describe each level."""
    entries = [
        (f"{record.names[seat]} · {record.players[seat].level}", line)
        for seat, line in bot_lines(record.game, record.players).items()
    ]
    if 2 * len(entries) > most_lines:
        entries = _by_level(record)
    gap = [""] if 3 * len(entries) - 1 <= most_lines else []
    lines = [line for entry in entries for line in (*gap, *entry)]
    return lines[len(gap) :]


def _by_level(record: Record) -> list[tuple[str, str]]:
    names_by_level: dict[str, list[str]] = {}
    for player, name in zip(record.players, record.names, strict=True):
        if not player.human:
            names_by_level.setdefault(player.level, []).append(name)
    return [
        (f"{listing(names)} · {level}", record.game.BOT_STYLES[level])
        for level, names in names_by_level.items()
    ]
