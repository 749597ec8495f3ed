"""The lobby's rows that set the next game up."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from kcorner.clubs.plan import preset_rules, rules_title
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.core.record import Player
from kcorner.core.text import count, listing
from kcorner.games.catalog import GAMES, find_game
from kcorner.history import Summary
from kcorner.presentation.fields import Choice, Command, Field
from kcorner.storage.rulesets import RuleSet

_MIXED = "mixed"
_MOST_GAMES_OFFERED = 8


def about_changes(rules: RuleSet) -> str:
    labels = [rules.game.OPTIONS[key].label.lower() for key in rules.changed]
    return f"{rules.preset.capitalize()}, with changes to {listing(labels)}."


class NextGameFields:
    """Rows for whoever may choose. Two of them call for a screen of their own."""

    def __init__(
        self, visit: Visit, edit_rules: Callable[[], object], offer_games: Callable[[], object]
    ) -> None:
        self._edit_rules = edit_rules
        self._offer_games = offer_games
        self._visit = visit
        self.own_sets: Sequence[RuleSet] = ()
        """Rule sets to offer besides the club's."""

    def fields(self) -> list[Field]:
        fields = [self._game(), self._rules(), self._house_rules(), self._players(), self._bots()]
        if waiting := self._visit.games_put_aside:
            about = "Go on with an unfinished game, in place of a new one."
            caption = count(waiting, "game")
            fields.append(Command("Put aside…", about, caption, "take up", self._offer_games))
        return fields

    def _game(self) -> Field:
        return Choice(
            "Game",
            "Each game remembers the rules that it was last played by.",
            value=self._visit.plan.rules.game.KEY,
            options=GAMES,
            choose=self._choose_game,
            text=lambda key: find_game(key).TITLE,
        )

    def _choose_game(self, key: str) -> None:
        self.choose_rules(self._visit.last_rules_of(find_game(key)))

    def choose_rules(self, rules: RuleSet) -> None:
        self._visit.choose(self._visit.plan.with_rules(rules))

    def named_sets(self) -> list[RuleSet]:
        """Return the rule sets for the next game, in order of name. A saved one beats a copy."""
        current = self._visit.plan.rules
        candidates = [*self._visit.rule_sets, *self.own_sets]
        by_name = {
            rules.name.lower(): rules._replace(warnings=())
            for rules in candidates
            if rules.name and rules.game is current.game
        }
        return [by_name[name] for name in sorted(by_name)]

    def _rules(self) -> Field:
        current = self._visit.plan.rules
        game = current.game
        options = [*(preset_rules(game, preset) for preset in game.PRESETS), *self.named_sets()]
        if current not in options:
            options.append(current)
        about = about_changes(current) if current.changed else game.PRESETS[current.preset].about
        return Choice("Rules", about, current, options, self.choose_rules, rules_title)

    def _house_rules(self) -> Field:
        changed = self._visit.plan.rules.changed
        caption = count(len(changed), "change") if changed else "as usual"
        return Command("House rules…", "Change any rule.", caption, "open", self._edit_rules)

    @property
    def players(self) -> Sequence[Player]:
        """Who would play the next game, or else as many bots."""
        set_up = self._visit.set_up
        return set_up.players if set_up else self._visit.plan.bots

    def _players(self) -> Field:
        visit = self._visit
        plan = visit.plan
        set_up = visit.set_up
        fewest = max(plan.sizes.start, len(set_up.humans) if set_up else 0)
        return Choice(
            "Players",
            "The table grows if more people come, and bots fill the seats that are left.",
            value=len(self.players),
            options=range(fewest, plan.sizes.stop),
            choose=lambda seats: visit.choose(visit.plan.with_size(seats)),
        )

    def _bots(self) -> Field:
        visit = self._visit
        game = visit.plan.rules.game
        seated = visit.set_up.players if visit.set_up else ()
        levels = {bot.level for bot in [p for p in seated if not p.human] or visit.plan.bots}
        level = levels.pop() if len(levels) == 1 else _MIXED
        return Choice(
            "Bots",
            game.BOT_STYLES.get(level, "The bots are of different levels."),
            value=level,
            options=game.BOT_LEVELS if level != _MIXED else (*game.BOT_LEVELS, _MIXED),
            choose=self._choose_level,
        )

    def _choose_level(self, level: str) -> None:
        if level != _MIXED:
            self._visit.choose(self._visit.plan.with_level(level))


def ways_to_take_up(visit: Visit, games: list[Summary]) -> dict[str, Callable[[], Awaitable[None]]]:
    """Return a label and an action for the newest of the games that were put aside."""
    if not games:
        raise Illegal("the games that were put aside have since been deleted or finished")
    choices: dict[str, Callable[[], Awaitable[None]]] = {}
    for number, game in enumerate(games[:_MOST_GAMES_OFFERED], 1):
        begun = f"{game.when.day} {game.when:%b %H:%M}"
        people = listing(game.names[seat] for seat, _ in game.members)
        label = f"{number}. {game.game.title()}, {begun}: {people}"
        choices[label] = partial(visit.take_up, game)
    return choices
