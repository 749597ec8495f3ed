"""What a club will play next: the rules, the size of the table, and the bots that fill it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from kcorner.clubs.names import name_key
from kcorner.core.errors import GameError, Illegal
from kcorner.core.game import Game
from kcorner.core.options import Value, choose_rules
from kcorner.core.record import Player, Record, bot
from kcorner.storage.rulesets import RuleSet

_USUAL_SEATS = 4
_USUAL_LEVEL = "normal"


def preset_rules(game: Game, preset: str = "") -> RuleSet:
    """Return a preset, by default the game's first, as a rule set with no name."""
    return RuleSet("", game, preset or next(iter(game.PRESETS)), {})


def rules_title(rules: RuleSet) -> str:
    """Return what people call these rules: by the name that they were saved under, if any."""
    if rules.name:
        return rules.name
    return f"{rules.preset}, with house rules" if rules.changed else rules.preset


def is_played_by(record: Record, rules: RuleSet) -> bool:
    """Return whether a game has exactly those rules."""
    game = record.game
    if game is rules.game:
        with suppress(GameError):
            chosen = choose_rules(game.PRESETS, game.OPTIONS, rules.given, len(record.players))
            return chosen == record.chosen
    return False


def rules_of(record: Record, known: Iterable[RuleSet]) -> RuleSet:
    """Return a game's rules: the first of the known sets that it matches, or a nameless one."""
    for rules in known:
        if is_played_by(record, rules):
            return rules._replace(warnings=())
    preset = record.game.PRESETS[record.rules.preset]
    changed: dict[str, Value] = {}
    for key in preset.defaults:
        # A default may follow from an earlier rule, or from the number of players.
        if record.chosen[key] != preset.filled(changed, len(record.players))[key]:
            changed[key] = record.chosen[key]
    return RuleSet("", record.game, record.rules.preset, changed)


class Plan(NamedTuple):
    """The set-up of the next game, apart from who has come."""

    rules: RuleSet
    bots: tuple[Player, ...]  # For each seat, who plays unless a person takes it.
    last_seats: Mapping[int, int]  # The seat that each member had, by their id.

    @classmethod
    def usual(cls, game: Game) -> "Plan":
        bots = tuple(bot(_USUAL_LEVEL, seat) for seat in range(_USUAL_SEATS))
        return cls(preset_rules(game), bots, {})

    @classmethod
    def like(cls, record: Record, rules: RuleSet) -> "Plan":
        """Return a plan with the size and the bots of a game."""
        levels = [player.level for player in record.players if not player.human]
        level = levels[-1] if levels else _USUAL_LEVEL
        bots = [
            bot(level, seat) if player.human else Player(player.name, player.level)
            for seat, player in enumerate(record.players)
        ]
        return cls(rules, tuple(bots), {})

    @property
    def sizes(self) -> range:
        """The numbers of players that the rules allow."""
        return self.rules.game.PRESETS[self.rules.preset].seats

    def with_rules(self, rules: RuleSet) -> "Plan":
        """Return the plan with other rules, and with as much of the table as they allow."""
        bots = [
            each if each.level in rules.game.BOT_LEVELS else bot(_USUAL_LEVEL, seat)
            for seat, each in enumerate(self.bots)
        ]
        plan = self._replace(rules=rules._replace(warnings=()), bots=tuple(bots))
        return plan.with_size(len(bots))

    def with_size(self, seats: int) -> "Plan":
        """Return the plan for that many seats, or the nearest number that the rules allow."""
        seats = max(self.sizes[0], min(seats, self.sizes[-1]))
        more = [bot(self.bots[-1].level, seat) for seat in range(len(self.bots), seats)]
        return self._replace(bots=(*self.bots[:seats], *more))

    def with_level(self, level: str) -> "Plan":
        return self._replace(bots=tuple(bot(level, seat) for seat in range(len(self.bots))))

    def seat(self, people: Mapping[int, Player]) -> Record:
        """Return a new game for those members, by id, in their last seats where possible.

        The table grows if it is too small for them. Raises GameError if the rules don't allow it.
        """
        most = self.sizes[-1]
        if len(people) > most:
            raise Illegal(f"only {most} can play {self.rules.preset}, so somebody must sit out")
        bots = self.with_size(max(len(self.bots), len(people))).bots
        seated: dict[int, Player] = {}
        for member in sorted(people, key=lambda member: member not in self.last_seats):
            free = [seat for seat in range(len(bots)) if seat not in seated]
            wanted = self.last_seats.get(member, -1)
            seated[wanted if wanted in free else free[0]] = people[member]
        players = [seated.get(seat, each) for seat, each in enumerate(bots)]
        return Record.new(self.rules.game, self.rules.given, _without_namesakes(players))


def _without_namesakes(players: Sequence[Player]) -> list[Player]:
    """Return the players, with another name for any bot that has a person's."""
    people = {name_key(player.name) for player in players if player.human}
    taken = {name_key(player.name) for player in players}
    distinct = []
    for player in players:
        if not player.human and name_key(player.name) in people:
            # A level has as many names as the largest table has seats, so one is always free.
            others = (bot(player.level, seat) for seat in count())
            player = next(other for other in others if name_key(other.name) not in taken)
            taken.add(name_key(player.name))
        distinct.append(player)
    return distinct
