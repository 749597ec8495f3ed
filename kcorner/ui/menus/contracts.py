"""Editing Liverpool's list of contracts: a row for each deal, with its cards and its melds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence
from kcorner.games.liverpool.contracts import DEALT, MOST_DEALS, read_contract, tidy_contract
from kcorner.presentation.fields import Choice, Field, Typed
from kcorner.ui.menus.form_page import FormPage
from kcorner.ui.widgets.page import FooterKey

Contracts = tuple[str, ...]
_SYNTAX = 'Type melds as "a book and a run of 7" or B3 R7. Add "all" for the whole hand.'
_MELDS_LIMIT = 80


class _Deal(NamedTuple):
    """One row of the editor. `melds` is as typed, and a deal with none is left out."""

    cards: int
    melds: str

    @classmethod
    def from_text(cls, text: str) -> "_Deal":
        cards, _, melds = text.partition(": ")
        return cls(int(cards), melds)

    def text(self) -> str:
        """Return the contract as the rules spell it. Raises Unreadable."""
        return tidy_contract(self.melds, self.cards)

    def tidied(self) -> "_Deal":
        """Return the deal with its melds as codes and enough cards, if it can be read."""
        try:
            return self.from_text(self.text())
        except Unreadable:
            return self

    def in_words(self) -> str:
        """Return the contract, such as "1 book and 1 run", or "" if it can't be read."""
        try:
            contract = read_contract(self.text())
        except Unreadable:
            return ""
        return f"{contract}, from the whole hand" if contract.whole else str(contract)

    def explain(self) -> str:
        """Return the contract and how to change it, or else what is wrong with it."""
        if not self.melds.strip():
            return f"This deal is left out. {_SYNTAX}"
        try:
            self.text()
        except Unreadable as error:
            return as_sentence(str(error))
        return f"{self.in_words()}. {_SYNTAX}"


def _allowed_in_melds(char: str) -> bool:
    return char.isalnum() or char in " ,:&+"


class ContractsScreen(FormPage[Contracts | None]):
    """The editor, whose result is the new list, or None if it was cancelled.

    `find_fault` says why a list can't be played. Such a list can still be kept, since changing
    another rule may mend it.
    """

    FORM_TITLE = "Contracts"

    def __init__(self, contracts: Sequence[str], find_fault: Callable[[Contracts], str]) -> None:
        super().__init__()
        self._deals = [_Deal.from_text(text) for text in contracts]
        """Every deal so far. One beyond `_deal_count` comes back if the count grows again."""
        self._deal_count = len(self._deals)
        self._find_fault = find_fault

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "new game"

    def form_keys(self) -> list[FooterKey]:
        return [
            ("any.confirm", "keep"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.back", "cancel"),
        ]

    def submit(self) -> None:
        try:
            self.dismiss(self._contracts())
        except Unreadable as error:
            self.refuse(str(error))

    def cancel(self) -> None:
        self.dismiss(None)

    def fault(self) -> str:
        try:
            return self._find_fault(self._contracts())
        except Unreadable:
            return ""  # A row is half typed, and its own explanation says so.

    def _contracts(self) -> Contracts:
        """Return the list as the rules spell it. Raises Unreadable."""
        contracts = []
        for number, deal in enumerate(self._deals[: self._deal_count], 1):
            try:
                if deal.melds.strip():
                    contracts.append(deal.text())
            except Unreadable as error:
                raise Unreadable(f"in deal {number}, {error}") from None
        if not contracts:
            raise Unreadable("a game needs at least one deal with melds")
        return tuple(contracts)

    def fields(self) -> list[Field]:
        deal_count = Choice(
            "Deals",
            f"A game has 1 to {MOST_DEALS} deals. Clear a deal's melds to leave it out.",
            value=self._deal_count,
            options=range(1, MOST_DEALS + 1),
            choose=self._set_deal_count,
            classes="spaced",
        )
        return [deal_count, *map(self._deal_field, range(self._deal_count))]

    def _deal_field(self, index: int) -> Field:
        deal = self._deals[index].tidied()
        set_melds = partial(self._set_melds, index)
        return Choice(
            f"Deal {index + 1}",
            deal.explain(),
            value=deal.cards,
            options=DEALT,
            choose=partial(self._set_cards, index),
            text="{:2} cards".format,
            typed=Typed(deal.melds, set_melds, _allowed_in_melds, _MELDS_LIMIT, "type melds"),
            note=deal.in_words(),
            indented=True,
            classes="spaced",
        )

    def _set_deal_count(self, deal_count: int) -> None:
        """Change the number of deals. A new one starts as a copy of the last."""
        self._deal_count = deal_count
        while len(self._deals) < deal_count:
            self._deals.append(self._deals[-1])

    def _set_cards(self, index: int, cards: int) -> None:
        self._deals[index] = self._deals[index].tidied()._replace(cards=cards)

    def _set_melds(self, index: int, typed: str) -> None:
        self._deals[index] = self._deals[index]._replace(melds=typed)
