"""The Wins section: hands and sessions won, beside what luck would give."""

from kcorner.history import Group, Statistics, Summary, Tally, statistics
from kcorner.ui.draw.look import Look
from kcorner.ui.history.section import Cell, Column, Section


def _labelled_groups(stats: Statistics) -> list[tuple[str, Group]]:
    """Return the rows: all games, then each game above its presets, then each level of opponent."""
    groups = [("All games", stats.overall)]
    for game in stats.by_game:
        groups.append((game.label.title(), game))
        for rules in stats.by_rules:
            game_key, _, preset = rules.label.partition(" ")
            if game_key == game.label:
                groups.append((f"  {preset}", rules))
    for level in stats.by_level:
        opponents = "people" if level.label == "human" else level.label
        groups.append((f"Against {opponents}", level))
    return groups


def _tally_cells(look: Look, tally: Tally) -> list[Cell]:
    """Return the count, the share won, and the share that luck would give."""
    if not tally.played:
        return [("–", look.muted), ("", look.muted), ("", look.muted)]
    points_above_luck = round(100 * tally.share) - round(100 * tally.luck)
    share_ink = look.for_score(points_above_luck, lowest_wins=False)._replace(bold=True)
    return [
        (f"{tally.won} of {tally.played}", look.text),
        (f"{tally.share:.0%}", share_ink),
        (f"{tally.luck:.0%}", look.muted),
    ]


class Wins(Section):
    """The section on hands and sessions won, by game, preset and level of opponent."""

    TITLE = "Wins"
    COLUMNS = (
        Column("", figures=False),
        *map(Column, ("Hands", "won", "luck", "Sessions", "won", "luck")),
    )

    def __init__(self) -> None:
        self._groups: list[tuple[str, Group]] = []
        self.hands_played = 0

    def prepare(self, sessions: list[Summary]) -> None:
        stats = statistics(sessions)
        self.hands_played = stats.overall.hands.played
        self._groups = _labelled_groups(stats) if stats.by_game else []

    def status(self) -> str:
        return "Luck is the share that an equal player would win." if self._groups else ""

    def empty_message(self) -> list[str]:
        return [
            "Nothing to count yet",
            "Finish a hand in a new game, and your wins will be here.",
        ]

    def rows(self, look: Look) -> list[list[Cell]]:
        return [
            [
                (label, look.text if label.startswith(" ") else look.strong),
                *_tally_cells(look, group.hands),
                *_tally_cells(look, group.sessions),
            ]
            for label, group in self._groups
        ]
