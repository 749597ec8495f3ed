"""A game being set up, and how it is remembered in the settings."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.options import Value
from kcorner.core.record import HUMAN, Player, Record, bot, default_players, levels_for
from kcorner.games.catalog import GAMES, find_game

_USUAL_SEATS = 4


def _numbered(seat: int) -> str:
    return f"Player {seat + 1}"


class Draft:
    """`changed` holds only the options that differ from the preset's own.

    Each choice is sound by itself. Together they may not be, and then `fault` says why.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.preset = next(iter(game.PRESETS))
        self.changed: dict[str, Value] = {}
        self.players = list(default_players(_USUAL_SEATS))

    @classmethod
    def remembered(cls, setup: Mapping[str, Any], key: str | None = None) -> "Draft":
        """The last choice for a game. Whatever in it can't be used falls back by itself."""
        key = key or setup.get("game")
        draft = cls(find_game(key if key in GAMES else GAMES[0]))
        kept = setup.get(draft.game.KEY)
        if not isinstance(kept, dict):
            return draft
        players = kept.get("players")
        rules = kept.get("rules")
        if isinstance(players, list):
            draft.players = [
                Player(entry["name"], entry["level"])
                for entry in players
                if isinstance(entry, dict)
                and isinstance(entry.get("name"), str)
                and entry.get("level") in draft.levels
            ] or draft.players
        known = kept.get("preset") in list(draft.game.PRESETS)
        draft.choose_preset(kept["preset"] if known else draft.preset)
        for option, value in rules.items() if isinstance(rules, dict) else ():
            with suppress(GameError):
                draft.set(option, value)
        return draft

    @property
    def levels(self) -> tuple[str, ...]:
        return (HUMAN, *levels_for(self.game))

    @property
    def seats(self) -> range:
        return self.game.PRESETS[self.preset].seats

    @property
    def chosen(self) -> dict[str, Value]:
        """Every option of the preset."""
        return self._filled(self.changed)

    @property
    def fault(self) -> str:
        """Why these rules can't be played by these players, if they can't."""
        return self.fault_with({})

    def fault_with(self, more: Mapping[str, Value]) -> str:
        try:
            Record.new(self.game, {"preset": self.preset, **self.changed, **more}, self.players)
        except GameError as error:
            return str(error)
        return ""

    def record(self) -> Record:
        """Raises GameError if there is a `fault`."""
        return Record.new(self.game, {"preset": self.preset, **self.changed}, self.players)

    def kept_in(self, setup: Mapping[str, Any]) -> dict[str, Any]:
        players = [{"name": player.name, "level": player.level} for player in self.players]
        own = {"preset": self.preset, "rules": dict(self.changed), "players": players}
        return {**setup, "game": self.game.KEY, self.game.KEY: own}

    def choose_preset(self, preset: str) -> None:
        self.preset = preset
        offered = self.game.PRESETS[preset].defaults
        self.changed = {key: value for key, value in self.changed.items() if key in offered}
        self.seat(len(self.players))

    def seat(self, seats: int) -> None:
        """New seats take the level of the last bot."""
        seats = max(self.seats[0], min(seats, self.seats[-1]))
        level = next((p.level for p in reversed(self.players) if not p.human), "normal")
        self.players = [*self.players, *default_players(seats, level)[len(self.players) :]][:seats]
        self._name_the_unnamed()

    def set(self, option: str, given: object) -> None:
        """Raises GameError for a value that the option doesn't take."""
        usual = self._filled({key: value for key, value in self.changed.items() if key != option})
        if option in usual:
            self.changed[option] = self.game.OPTIONS[option].read(option, given)
            if self.changed[option] == usual[option]:
                del self.changed[option]

    def set_level(self, seat: int, level: str) -> None:
        """A name that nobody chose follows the seat from level to level, and to a person."""
        player = self.players[seat]
        if not player.human and player == bot(player.level, seat):
            player = player._replace(name=_numbered(seat))
        self.players[seat] = player._replace(level=level)
        self._name_the_unnamed()

    def _filled(self, changed: Mapping[str, Value]) -> dict[str, Value]:
        return self.game.PRESETS[self.preset].filled(changed, len(self.players))

    def _name_the_unnamed(self) -> None:
        """With several people at the table, none of them is "You"."""
        alone = sum(player.human for player in self.players) == 1
        for seat, player in enumerate(self.players):
            # A set-up that an earlier release remembered has numbers for its bots.
            if player.name in ("You", _numbered(seat), f"Bot {seat + 1}"):
                person = player._replace(name="You" if alone else _numbered(seat))
                self.players[seat] = person if player.human else bot(player.level, seat)
