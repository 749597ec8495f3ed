"""A game being set up, and how it is remembered in the settings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from kcorner.core.errors import GameError
from kcorner.core.game import Game
from kcorner.core.options import Value
from kcorner.core.record import HUMAN, Player, Record, bot, default_players
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.rulesets import RuleSet

_USUAL_SEATS = 4


def _numbered_name(seat: int) -> str:
    return f"Player {seat + 1}"


class Draft:
    """The game, preset, house rules and players that have been chosen so far.

    Each choice is valid by itself. Together they may not be, and then `fault` says why.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.preset = next(iter(game.PRESETS))
        self.changed: dict[str, Value] = {}
        """The house rules: the options that differ from the preset's own."""
        self.players = list(default_players(_USUAL_SEATS))

    @classmethod
    def of(cls, rules: RuleSet, players: Sequence[Player]) -> "Draft":
        draft = cls(rules.game)
        draft.preset = rules.preset
        draft.changed = dict(rules.changed)
        draft.players = list(players)
        return draft

    @property
    def rule_set(self) -> RuleSet:
        """The rules as they stand, with no name."""
        return RuleSet("", self.game, self.preset, dict(self.changed))

    @classmethod
    def remembered(cls, setup: Mapping[str, object], game: str | None = None) -> "Draft":
        """Return the stored set-up of a game, or else of the game that was last set up.

        `setup` comes from the settings file. Each part that can't be used gets its default.
        """
        key = game or setup.get("game")
        draft = cls(find_game(str(key) if key in GAMES else GAMES[0]))
        stored = setup.get(draft.game.KEY)
        if isinstance(stored, dict):
            draft._restore(stored)
        return draft

    def _restore(self, stored: Mapping[str, object]) -> None:
        self.players = self._read_players(stored.get("players")) or self.players
        preset = stored.get("preset")
        if not (isinstance(preset, str) and preset in self.game.PRESETS):
            preset = self.preset
        self.choose_preset(preset)
        rules = stored.get("rules")
        if isinstance(rules, dict):
            for option, value in rules.items():
                with suppress(GameError):
                    self.set(option, value)

    def _read_players(self, stored: object) -> list[Player]:
        """Return those of the stored players who have a name and a level of this game."""
        if not isinstance(stored, list):
            return []
        players = []
        for entry in stored:
            has_name = isinstance(entry, dict) and isinstance(entry.get("name"), str)
            if has_name and entry.get("level") in self.levels:
                players.append(Player(entry["name"], entry["level"]))
        return players

    def as_stored(self) -> dict[str, object]:
        """Return this game's table for the settings file."""
        players = [{"name": player.name, "level": player.level} for player in self.players]
        return {"preset": self.preset, "rules": dict(self.changed), "players": players}

    def stored_in(self, setup: Mapping[str, object]) -> dict[str, object]:
        """Return a copy of the settings' `setup`, with this as the game that was last set up."""
        return {**setup, "game": self.game.KEY, self.game.KEY: self.as_stored()}

    @property
    def levels(self) -> tuple[str, ...]:
        """What can sit in a seat: a person, or a bot of any level."""
        return (HUMAN, *self.game.BOT_LEVELS)

    @property
    def bot_levels(self) -> list[str]:
        """The level of each bot at the table, in seat order."""
        return [player.level for player in self.players if not player.human]

    @property
    def seats(self) -> range:
        """The numbers of players that the preset allows."""
        return self.game.PRESETS[self.preset].seats

    @property
    def chosen(self) -> dict[str, Value]:
        """Every option of the preset, with the house rules applied."""
        return self._with_defaults(self.changed)

    @property
    def fault(self) -> str:
        """Why these rules can't be played by these players, or "" if they can."""
        return self.fault_with({})

    def fault_with(self, more_rules: Mapping[str, Value]) -> str:
        """Return what `fault` would be with these house rules as well."""
        rules = {"preset": self.preset, **self.changed, **more_rules}
        try:
            Record.new(self.game, rules, self.players)
        except GameError as error:
            return str(error)
        return ""

    def record(self) -> Record:
        """Return the record of a new session. Raises GameError if there is a `fault`."""
        return Record.new(self.game, {"preset": self.preset, **self.changed}, self.players)

    def choose_preset(self, preset: str) -> None:
        """Change the preset, and keep the house rules and the players that it allows."""
        self.preset = preset
        offered = self.game.PRESETS[preset].defaults
        self.changed = {key: value for key, value in self.changed.items() if key in offered}
        self.set_seat_count(len(self.players))

    def set_seat_count(self, seats: int) -> None:
        """Add or drop seats, within the preset's limits. New ones get the last bot's level."""
        seats = max(self.seats[0], min(seats, self.seats[-1]))
        level = self.bot_levels[-1] if self.bot_levels else "normal"
        newcomers = default_players(seats, level)[len(self.players) :]
        self.players = [*self.players[:seats], *newcomers]
        self._update_default_names()

    def set(self, option: str, given: object) -> None:
        """Set a house rule, if the preset has it. Raises GameError for a value it doesn't take."""
        others = {key: value for key, value in self.changed.items() if key != option}
        usual = self._with_defaults(others)
        if option not in usual:
            return
        declared = self.game.OPTIONS[option]
        value = declared.read(declared.label.lower(), given)
        if value == usual[option]:
            self.changed.pop(option, None)
        else:
            self.changed[option] = value

    def reset_rules(self) -> None:
        self.changed = {}

    def rename(self, seat: int, name: str) -> None:
        self.players[seat] = self.players[seat]._replace(name=name)

    def set_level(self, seat: int, level: str) -> None:
        """Change who sits in a seat. Its name changes to suit, unless somebody typed it."""
        player = self.players[seat]
        if not player.human and player == bot(player.level, seat):
            player = player._replace(name=_numbered_name(seat))
        self.players[seat] = player._replace(level=level)
        self._update_default_names()

    def _with_defaults(self, changed: Mapping[str, Value]) -> dict[str, Value]:
        return self.game.PRESETS[self.preset].filled(changed, len(self.players))

    def _update_default_names(self) -> None:
        """Name each seat that nobody has named. A person is "You" only if there is no other."""
        people = [player for player in self.players if player.human]
        for seat, player in enumerate(self.players):
            # An earlier release stored its bots as "Bot 2" and so on.
            if player.name not in ("You", _numbered_name(seat), f"Bot {seat + 1}"):
                continue
            if not player.human:
                self.players[seat] = bot(player.level, seat)
            elif len(people) == 1:
                self.rename(seat, "You")
            else:
                self.rename(seat, _numbered_name(seat))
