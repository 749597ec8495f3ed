"""The table of what each card costs, which edits the rule `costs`.

A row is for the joker, a rank or one card. Its *name* is that card, with no suit for a rank.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from kcorner.core.cards import JOKER, RANK_PLURALS, SUITS, Card, rank_or_card_name
from kcorner.core.costs import PIPS, Cost, Costs, read_costs
from kcorner.core.errors import Unreadable
from kcorner.core.game import Rules
from kcorner.core.options import Entries, entries_of
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Choice, Command, Field, Number, Typed
from kcorner.presentation.house_rules.editor import RuleEditor, SetRule

COSTS = "costs"
"""The rule's key, in either game."""

_MOST_DIGITS = 4
_Edits = Mapping[Card, Cost | None]
"""The new entry for each row that has been changed, or None if the row no longer needs one."""


def _spelt(costs: Iterable[Cost]) -> tuple[str, ...]:
    return tuple(map(str, costs))


def _names_in(cost: Cost) -> list[Card]:
    """Return the name of each row that an entry is for."""
    return [Card(rank, cost.suit) for rank in range(cost.low, cost.high + 1)]


class CostsEditor(RuleEditor):
    """The table. The entries that it was opened with are kept, but for those that edits replace."""

    def __init__(self, draft: Draft, key: str, set_rule: SetRule) -> None:
        super().__init__(draft, key, set_rule)
        self._opening = self._entries
        self._edits: _Edits = {}
        self._open_rank: int | None = None  # The rank whose four cards each have a row.
        played = draft.game.kinds_of_card(self._rules_with(()))
        self._as_played = {card.printed: card for card in played}
        self._ranks = sorted({card.rank for card in self._as_played if card.suit})

    @property
    def _entries(self) -> Costs:
        return read_costs(entries_of(self.value))

    def brief(self) -> str:
        words = []
        for cost in self._entries:
            first, *higher = _names_in(cost)
            cards = f"{first}-{higher[-1]}" if higher else rank_or_card_name(first)
            words.append(f"{cards} {PIPS if cost.points is None else cost.points}")
        return ", ".join(words) or "as usual"

    # What the rows cost

    def _cards_of(self, name: Card) -> list[Card]:
        """Return the cards that a row is for, as they play."""
        if name in self._as_played:
            return [self._as_played[name]]
        return [self._as_played[Card(name.rank, suit)] for suit in SUITS]

    def _rules_with(self, costs: Iterable[Cost]) -> Rules:
        """Return the draft's rules with these entries, even if they can't yet be played."""
        draft = self.draft
        chosen = {"preset": draft.preset, **draft.chosen, self.key: _spelt(costs)}
        rules: Rules = draft.game.make_rules(chosen)
        return rules

    def _table(self, costs: Costs) -> dict[Card, int]:
        """Return each row's cost by its name, with these entries and all the other rules."""
        game = self.draft.game
        rules = self._rules_with(costs)
        table = {name: game.card_cost(rules, card) for name, card in self._as_played.items()}
        # A rank's row shows a natural card that has no cost of its own, as far as there is one.
        rules = self._rules_with(cost for cost in costs if not cost.suit)
        for rank in self._ranks:
            card = min(self._cards_of(Card(rank, "")), key=lambda card: card.wild)
            table[Card(rank, "")] = game.card_cost(rules, card)
        return table

    def _own_costs(self) -> dict[Card, Cost]:
        """Return the entries for single cards, but for any that a later entry overrules."""
        own: dict[Card, Cost] = {}
        for cost in self._entries:
            own = {name: it for name, it in own.items() if not cost.names(self._as_played[name])}
            if cost.suit:
                own[Card(cost.low, cost.suit)] = cost
        return own

    # The rows

    def fields(self) -> list[Field]:
        now = self._table(self._entries)
        usual = self._table(())
        ranks = [Card(rank, "") for rank in self._ranks]
        if JOKER in self._as_played:
            ranks.append(JOKER)
        fields = [self._cost_field(name, now, usual) for name in ranks]
        fields.append(self._suits_field())
        fields += [self._cost_field(name, now, usual) for name in self._single_cards()]
        if self.value:
            fields.append(self._reset_field())
        return fields

    def _single_cards(self) -> list[Card]:
        """Return the cards that have rows: those unlike their rank, and those asked for."""
        shown = {*self._own_costs(), *self._edits}
        for rank in self._ranks:
            cards = self._cards_of(Card(rank, ""))
            if rank == self._open_rank:
                shown.update(card.printed for card in cards)
            elif not all(card.wild for card in cards):
                shown.update(card.printed for card in cards if card.wild)
        in_order = (Card(rank, suit) for rank in self._ranks for suit in SUITS)
        return [card for card in in_order if card in shown]

    def _cost_field(self, name: Card, now: Mapping[Card, int], usual: Mapping[Card, int]) -> Field:
        points = now[name]
        cards = self._cards_of(name)
        is_wild = name != JOKER and all(card.wild for card in cards)
        subject = f"the {name}" if name.suit else f"each of the {rank_or_card_name(name)}"
        about = f"Type what {subject} costs if it is left in a hand."
        remarks = []
        if is_wild:
            about += " A wild card costs what a joker does, until it is given a cost of its own."
            remarks.append("wild")
        if points != usual[name]:
            remarks.append(f"usually {usual[name]}")
        for card in cards:
            if now[card.printed] != points:
                remarks.append(f"{card} costs {now[card.printed]}")
        set_cost = partial(self._set_cost, name)
        return Number(
            str(name) if name.suit else rank_or_card_name(name).capitalize(),
            about,
            lambda step: set_cost(str(points + step)),
            typed=Typed(str(points), set_cost, str.isdecimal, _MOST_DIGITS),
            note=", ".join(remarks),
            indented=True,
            bulleted=points != usual[name],
            classes="digits",
        )

    def _suits_field(self) -> Field:
        return Choice(
            "Single cards",
            "Choose a rank to list its four cards below, and give one a cost of its own.",
            value=self._open_rank,
            options=[None, *self._ranks],
            choose=self._show_suits,
            text=lambda rank: RANK_PLURALS[rank] if rank else "pick a rank",
            indented=True,
        )

    def _reset_field(self) -> Field:
        about = "Let every card cost what the other rules say."
        return Command("Reset", about, "to the usual", "reset", self._reset, indented=True)

    # What the rows do

    def _show_suits(self, rank: int | None) -> None:
        self._open_rank = rank

    def _reset(self) -> None:
        self._opening = ()
        self._edits = {}
        self.set(())

    def _set_cost(self, name: Card, typed: str) -> None:
        """Make a row cost what was typed. Its opening cost changes nothing. Raises GameError."""
        edits = {row: cost for row, cost in self._edits.items() if row != name}
        if typed.strip() != str(self._table(self._edited(edits))[name]):
            edits = self._with_edit(name, typed)
        self.set(_spelt(self._edited(edits)))
        self._edits = edits

    def _with_edit(self, name: Card, typed: str) -> dict[Card, Cost | None]:
        """Return the edits with one for this row, which has no entry if none is needed."""
        edits = {**self._edits, name: None}
        if not name.suit:  # A rank's new entry must not overrule its single cards.
            edits |= {card: it for card, it in self._own_costs().items() if card.rank == name.rank}
        without_entry = self._table(self._edited(edits))[name]
        if typed.strip() not in ("", str(without_entry)):
            edits[name] = self._read(name, typed)
        return edits

    def _read(self, name: Card, typed: str) -> Cost:
        assert isinstance(self.option.values, Entries)
        try:
            entry = self.option.values.tidy(f"{name.code}: {typed}")
        except Unreadable as error:
            # The table is typed in digits, so it doesn't offer that word.
            raise Unreadable(str(error).replace(f"{PIPS} or ", "")) from None
        return read_costs([entry])[0]

    # From the edits to a list of entries

    def _edited(self, edits: _Edits) -> Costs:
        """Return the opening entries that still count, then new ones for ranks, then for cards."""
        kept = [cost for cost in self._opening if not _is_replaced(cost, edits)]
        new = [cost for cost in edits.values() if cost]
        new.sort(key=lambda cost: (bool(cost.suit), cost.low, cost.suit))
        joined: list[Cost] = []
        for cost in new:
            if joined and self._can_join(joined[-1], cost):
                joined[-1] = joined[-1]._replace(high=cost.high)
            else:
                joined.append(cost)
        return (*kept, *joined)

    def _can_join(self, lower: Cost, higher: Cost) -> bool:
        """Return whether one range would mean the same as two entries. It leaves wild cards out."""
        if higher.suit or higher.low != lower.high + 1 or higher.points != lower.points:
            return False
        names = [*_names_in(lower), *_names_in(higher)]
        return not any(card.wild for name in names for card in self._cards_of(name))


def _is_replaced(cost: Cost, edits: _Edits) -> bool:
    """Return whether edits take the place of an entry. A range stays while any rank needs it."""
    if cost.low != cost.high:
        return all(edits.get(name) for name in _names_in(cost))
    return Card(cost.low, cost.suit) in edits or Card(cost.low, "") in edits
