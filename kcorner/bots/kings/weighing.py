"""Choosing among the facts that set two turns apart, and backing the one chosen with its odds."""

from collections.abc import Callable, Sequence

from kcorner.bots.kings.differences import Cause, Difference, Reason
from kcorner.bots.kings.estimates import Estimate, clear_lead
from kcorner.bots.kings.payoffs import card_worth
from kcorner.games.kings.model import Move
from kcorner.games.kings.narration import score_noun
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.views import View

_LEAST_COST = 0.5  # In cards. More deals can't make the guess at how others play finer than this.
_LEAST_GAIN_TOLD = 0.1  # In cards.
_CLEAR_ODDS = 0.015  # The least difference in the chance to go out that is worth quoting.
_FAIR_SHARE = 0.25  # The least share of a gain that a fact must account for.


def least_cost(rules: Rules) -> float:
    """Return the cost that a turn must pass to count as a mistake."""
    return _LEAST_COST * card_worth(rules)


def _percent(chance: float) -> str:
    """Return a chance as a percentage. Play-outs prove nothing, so it is never 0 or 100."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


class Weighing:
    """Two ways to play a turn, with what play-outs on the same deals made of each.

    `gain` is the advised turn's lead, or 0 unless it is clear of the noise.
    """

    def __init__(
        self,
        view: View,
        advised: Sequence[Move],
        other: Sequence[Move],
        for_advised: Estimate,
        for_other: Estimate,
    ) -> None:
        self._rules = view.table.rules
        self._difference = Difference(view, advised, other)
        self._reverse = Difference(view, other, advised)
        self._advised = for_advised
        self._other = for_other
        least = _LEAST_GAIN_TOLD * card_worth(self._rules)
        if self._rules.scoring == "wins":  # The gain is then told as odds, in whole percentages.
            least = _CLEAR_ODDS
        self.gain = clear_lead(for_advised.payoffs, for_other.payoffs, least)

    @property
    def other_is_better(self) -> bool:
        """Whether the advised turn is a mistake, as a weak level's may be."""
        return bool(clear_lead(self._other.payoffs, self._advised.payoffs, least_cost(self._rules)))

    def reason(self) -> Reason:
        """Return a fact if one explains the gain, and otherwise the figures alone."""
        return self.fact() or self.figures()

    def fact(self, is_wanted: Callable[[Reason], bool] = lambda _: True) -> Reason | None:
        """Return the fact that brought most of the gain, weighed if need be, or else None.

        A fact is *disputed* if another speaks for the other turn, and then it never stands alone.
        """
        facts = list(filter(is_wanted, self._difference.reasons()))
        if not facts or self.other_is_better:
            return None
        gains = self._gains_by_cause()
        fact = max(facts, key=lambda each: gains[each.cause])
        is_disputed = fact.is_gamble or any(not each.is_gamble for each in self._reverse.reasons())
        odds = self._odds() if fact.cause == "race" else None
        if not self.gain and not odds:
            text = f"{fact.text}; it is a close call, though" if is_disputed else fact.text
            return fact._replace(text=text)
        if self.gain and gains[fact.cause] < _FAIR_SHARE * self.gain:
            return None
        if odds:
            weight = f"you go out first {odds[0]} of the time, against {odds[1]}"
        elif is_disputed:
            weight = f"on balance that gains about {self._gain_text()}"
        else:
            return fact
        return fact._replace(text=f"{fact.text}; {weight}")

    def figures(self) -> Reason:
        """Return what the play-outs found, for turns that no plain fact sets apart."""
        difference = self._difference
        this, that = difference.choices()
        if self.other_is_better:
            text = f"this is not the best play: you do better {self._reverse.choices()[0]}"
        elif not self.gain:
            text = f"it is a close call: you do about as well {this} as {that}"
        elif odds := self._odds():
            text = f"you go out first {odds[0]} of the time {this}, and {odds[1]} {that}"
        else:
            text = f"on average you end about {self._gain_text()} better off {this} than {that}"
        only_sheds = difference.shed and not difference.kept
        return Reason(text, "held cards back" if only_sheds else "chose the wrong cards")

    def _odds(self) -> tuple[str, str] | None:
        """Return each turn's chance to go out first, if that counts and clearly differs."""
        advised = self._advised
        other = self._other
        lead = clear_lead(advised.win_rates, other.win_rates, _CLEAR_ODDS)
        if self._rules.scoring == "corners" or not lead:
            return None
        return _percent(advised.wins), _percent(other.wins)

    def _gain_text(self) -> str:
        places = 1 if self.gain >= 0.1 else 2
        return f"{max(self.gain, 0.01):.{places}f} {score_noun(self._rules)}s"

    def _gains_by_cause(self) -> dict[Cause, float]:
        """Split the advised turn's lead between the causes. The race gets what the others leave."""
        costly = self._other.costly_cards - self._advised.costly_cards
        passes = self._other.passes - self._advised.passes
        race = self._advised.payoff - self._other.payoff - costly - passes
        return {"race": race, "costly cards": costly, "passes": passes}
