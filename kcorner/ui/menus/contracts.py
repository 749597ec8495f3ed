"""Editing a list of contracts: a row for each deal, with its cards and its melds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from kcorner.core.errors import Unreadable
from kcorner.core.text import as_sentence
from kcorner.games.liverpool.contracts import DEALT, MOST_DEALS, read_contract, tidy_contract
from kcorner.ui.menus.fault import FaultPane
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.form import Field, Form, Typed
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

Contracts = tuple[str, ...]
_SYNTAX = 'Books are B3 to B5, and runs R4 to R10. Add "all" for the whole hand.'
_LONGEST = len("R10 R10 R10 R10 all") + 4


class _Deal(NamedTuple):
    cards: int
    melds: str  # As typed. A deal with none is left out.

    @property
    def text(self) -> str:
        return f"{self.cards}: {self.melds}"


def _in_melds(char: str) -> bool:
    return char.isalnum() or char == " "


class ContractsScreen(Page[Contracts | None]):
    """`judge` says why a list can't be played. It is kept even so, as another rule may mend it."""

    BINDINGS = bindings("any.confirm")

    def __init__(self, contracts: Sequence[str], judge: Callable[[Contracts], str]) -> None:
        super().__init__()
        parts = (text.partition(": ") for text in contracts)
        self._deals = [_Deal(int(cards), melds) for cards, _, melds in parts]
        self._shown = len(self._deals)
        self._judge = judge

    def compose_body(self) -> Iterable[Widget]:
        self._form = Form("Contracts", self._fields)
        yield self._form
        yield FaultPane(self._fault)
        yield Pane(lambda canvas: self._form.paint_about(canvas, self.notice), id="about")

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "new game"

    def footer(self) -> list[FooterKey]:
        return [
            ("any.confirm", "keep"),
            ("any.up any.down", "choose"),
            ("any.left any.right", "change"),
            ("any.back", "cancel"),
        ]

    def action_confirm(self) -> None:
        try:
            self.dismiss(self._contracts())
        except Unreadable as error:
            self.refuse(str(error))

    def action_back(self) -> None:
        self.dismiss(None)

    def _contracts(self) -> Contracts:
        """Raises Unreadable."""
        contracts = []
        for number, deal in enumerate(self._deals[: self._shown], 1):
            try:
                if deal.melds.strip():
                    contracts.append(tidy_contract(deal.text))
            except Unreadable as error:
                raise Unreadable(f"in deal {number}, {error}") from None
        if not contracts:
            raise Unreadable("a game needs at least one deal with melds")
        return tuple(contracts)

    def _fault(self) -> str:
        try:
            return self._judge(self._contracts())
        except Unreadable:
            return ""  # A row is half typed, and its own line says so.

    def _fields(self) -> list[Field]:
        about = f"A game has 1 to {MOST_DEALS} deals. Clear a deal's melds to leave it out."
        return [
            Field("Deals", str(self._shown), about, self._change_length),
            *(
                Field(
                    f"  Deal {at + 1}",
                    f"{deal.cards:2} cards",
                    self._about(deal),
                    partial(self._change_cards, at),
                    Typed(deal.melds, partial(self._type, at), _in_melds, _LONGEST, "type melds"),
                )
                for at, deal in enumerate(self._deals[: self._shown])
            ),
        ]

    @staticmethod
    def _about(deal: _Deal) -> str:
        if not deal.melds.strip():
            return f"This deal is left out. {_SYNTAX}"
        try:
            contract = read_contract(deal.text)
        except Unreadable as error:
            return as_sentence(str(error))
        whole = ", from the whole hand" if contract.whole else ""
        return f"{contract}{whole}. Type to change it. {_SYNTAX}"

    def _change_length(self, step: int) -> None:
        """A deal that is dropped comes back as it was, and a new one starts as the last."""
        self._shown = max(1, min(self._shown + step, MOST_DEALS))
        if self._shown > len(self._deals):
            self._deals.append(self._deals[-1])

    def _change_cards(self, at: int, step: int) -> None:
        if (cards := self._deals[at].cards + step) in DEALT:
            self._deals[at] = self._deals[at]._replace(cards=cards)

    def _type(self, at: int, melds: str) -> None:
        self._deals[at] = self._deals[at]._replace(melds=melds.upper().replace("ALL", "all"))
