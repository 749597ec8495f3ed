"""Picking the wild cards: a row for each rank, with a list of its suits."""

from functools import partial
from itertools import combinations

from kcorner.core.cards import ACE, KING, RANK_PLURALS, SUITS, SYMBOLS, Card, name_cards
from kcorner.core.errors import Illegal
from kcorner.core.options import SomeCards, cards_named, spell_cards
from kcorner.presentation.fields import Choice, Field
from kcorner.presentation.house_rules.editor import RuleEditor

_Suits = tuple[str, ...]

# The whole rank comes next to none of it, so that one key makes it wild.
_COMMON: dict[_Suits, str] = {
    (): "no",
    SUITS: "wild",
    ("H", "D"): "red only",
    ("S", "C"): "black only",
}
_FEWER = [suits for number in (1, 2, 3) for suits in combinations(SUITS, number)]
_CHOICES = list(dict.fromkeys([*_COMMON, *_FEWER]))


def _name(suits: _Suits) -> str:
    return _COMMON.get(suits) or "".join(SYMBOLS[suit] for suit in suits) + " only"


class WildsEditor(RuleEditor):
    """The editor of a rule whose value is `SomeCards`."""

    @property
    def _most(self) -> int:
        assert isinstance(self.option.values, SomeCards)
        return self.option.values.most

    def brief(self) -> str:
        return name_cards(cards_named(self.value)) or "no others"

    def fields(self) -> list[Field]:
        return [self._rank_field(rank) for rank in range(ACE, KING + 1)]

    def _rank_field(self, rank: int) -> Field:
        wild = cards_named(self.value)
        suits = tuple(suit for suit in SUITS if Card(rank, suit) in wild)
        return Choice(
            RANK_PLURALS[rank].capitalize(),
            f"Make all the {RANK_PLURALS[rank]} wild, or pick some suits from the list. "
            f"Wild now, beside any jokers: {self.brief()}.",
            value=suits,
            options=_CHOICES,
            choose=partial(self._choose, rank),
            text=_name,
            note="",
            indented=True,
            bulleted=bool(suits),
        )

    def _choose(self, rank: int, suits: _Suits) -> None:
        others = [card for card in cards_named(self.value) if card.rank != rank]
        wild = [*others, *(Card(rank, suit) for suit in suits)]
        if len(wild) > self._most:
            raise Illegal(
                f"at most {self._most} cards of a pack can be wild, and that would make "
                f"{len(wild)}; a rank is {len(SUITS)} cards, so set another to no first"
            )
        self.set(spell_cards(wild))
