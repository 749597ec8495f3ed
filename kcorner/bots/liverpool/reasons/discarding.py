"""Why one card is discarded and another kept, by reasons that tell the two apart."""

from collections.abc import Iterator
from itertools import chain

from kcorner.bots.liverpool.differences import runner_up
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import (
    MAX_LENGTH,
    Reason,
    ReasonsByAspect,
    ranked_reasons,
)
from kcorner.core.cards import JOKER, Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.suggestions import stuck

# These are the kinds of mistake.
_BROKE_MELD = "broke up a meld"
_KEPT_WEAKER = "kept the weaker cards"
_KEPT_COSTLY = "kept a costly card"
_LOST_LAY_OFF = "threw away a lay-off"
_FED_RIVAL = "fed a rival"

_NEARLY_OUT = 4  # A rival who is down with this few cards may soon end the deal.


def for_discarding(facts: Facts, card: Card) -> Reason:
    """Return a hint's reason for a discard, which sets it against the likeliest other choice."""
    only_spare = not facts.down and _spare_cards(facts) == [card]
    if only_spare and facts.prospects(facts.hand).search_finished:
        return Reason(f"{card} is the only card that can go without setting you back")
    if alternative := _likeliest_alternative(facts, card):
        for reason in _Comparison(facts, card, alternative).reasons():
            whole = _with_effect(facts, card, reason)
            if len(whole.text) <= MAX_LENGTH:
                return whole
    return _without_comparison(facts, card)


def against_discarding(facts: Facts, played: Card, better: Card) -> Reason:
    """Return the coach's reason why `better` should have been discarded, and not `played`."""
    comparison = _Comparison(facts, better, played)
    for reason in chain(comparison.reasons(), comparison.about_contract()):
        if _gives_up_contract(facts, better):
            reason = _with_effect(facts, better, reason)
        if len(reason.text) <= MAX_LENGTH:
            return reason
    return _without_comparison(facts, better)


class _Comparison:
    """The true differences in favour of discarding one card and keeping another."""

    def __init__(self, facts: Facts, discard: Card, kept: Card) -> None:
        self._facts = facts
        self._discard = discard
        self._kept = kept
        self._better_hand = facts.hand_without(discard)
        self._other_hand = facts.hand_without(kept)

    def reasons(self) -> Iterator[Reason]:
        """Yield the reasons that `expert` found to matter, the weightiest first."""
        if self._kept == JOKER:
            yield Reason("a joker stands for any card", "wasted a joker")
        better = Move(self._facts.seat, "discard", (self._discard,))
        other = Move(self._facts.seat, "discard", (self._kept,))
        by_aspect: ReasonsByAspect = {
            "contract": self.about_contract,
            "points": self._about_points,
            "lay-offs": self._about_lay_offs,
            "gift": self._about_rivals,
        }
        yield from ranked_reasons(self._facts.view, better, other, by_aspect)

    def about_contract(self) -> Iterator[Reason]:
        """Yield ways in which the kept card does more for the contract."""
        facts = self._facts
        kept = self._kept
        if facts.down:
            return
        short = facts.cards_short(self._better_hand)
        other_short = facts.cards_short(self._other_hand)
        if short == other_short:
            yield from self._about_contract_odds()
        elif short < other_short:
            setback = f"you are {count(other_short, 'card')} short, not {short}"
            if partners := facts.planned_partners(kept, self._better_hand):
                text = f"{kept} goes with your {labels(partners)}; without it {setback}"
                yield Reason(text, _BROKE_MELD)
            yield Reason(f"without {kept} {setback}", _BROKE_MELD)

    def _about_contract_odds(self) -> Iterator[Reason]:
        """Yield ways in which the better hand is likelier to improve than one that is as near."""
        facts = self._facts
        discard = self._discard
        kept = self._kept
        outs = facts.outs(self._better_hand)
        other_outs = facts.outs(self._other_hand)
        if outs is not None and other_outs is not None and outs > other_outs:
            text = f"with {kept} kept, {count(outs, 'unseen card')} would help"
            yield Reason(f"{text}, against {other_outs}", _KEPT_WEAKER)
        partners = facts.possible_partners(kept, self._other_hand)
        discards_partners = facts.possible_partners(discard, self._better_hand)
        if len(partners) > len(discards_partners) and discard not in partners:
            fewer = (
                f"only with {labels(discards_partners)}" if discards_partners else "with nothing"
            )
            text = f"{kept} goes with your {labels(partners)}"
            yield Reason(text, _KEPT_WEAKER, f", and {discard} {fewer}")

    def _about_points(self) -> Iterator[Reason]:
        """Yield a reason if the discard is the costlier card to be caught with."""
        cost = self._facts.cost(self._discard)
        kept_cost = self._facts.cost(self._kept)
        if cost > kept_cost:
            text = f"{self._discard} sheds {cost} points, and {self._kept} only {kept_cost}"
            yield Reason(text, _KEPT_COSTLY)

    def _about_lay_offs(self) -> Iterator[Reason]:
        """Yield ways in which the kept card can be laid off, now or later, unlike the discard."""
        facts = self._facts
        kept = self._kept
        if facts.contract.whole or facts.meld_for(self._discard):
            return
        if number := facts.meld_for(kept):
            when = "" if facts.down else " once you are down"
            yield Reason(f"{kept} can go on meld {number}{when}", _LOST_LAY_OFF)
        if not facts.down and not facts.cards_short(self._better_hand):
            return
        gap = facts.gap_to_meld(kept)
        if gap and not facts.gap_to_meld(self._discard):
            text = f"{kept} can go on meld {gap.meld_number} after {gap.missing}"
            yield Reason(text, _LOST_LAY_OFF)
        for seat in facts.rivals:
            if not facts.table.is_down(seat) and (picked_up := self._signs_of_wanting_kept(seat)):
                meld = "book" if picked_up[0].rank == kept.rank else "run"
                text = f"{facts.name_of(seat)} may table a {meld} for {kept}"
                yield Reason(text, _LOST_LAY_OFF, f", having picked up {labels(picked_up)}")

    def _about_rivals(self) -> Iterator[Reason]:
        """Yield ways in which the kept card would help a rival, and the discard wouldn't."""
        facts = self._facts
        table = facts.table
        kept = self._kept

        def cards_left(seat: int) -> str:
            return f", with {count(facts.view.counts[seat], 'card')} left"

        caller = facts.nearest_out()
        may_call = table.rules.calls and table.phase == "play"
        if may_call and caller is not None and self._only_kept_fits(swaps=False):
            text = f"{facts.name_of(caller)} could call {kept}"
            yield Reason(text, _FED_RIVAL, cards_left(caller))
        taker = facts.next_to_draw
        if taker in facts.rivals and table.is_down(taker) and self._only_kept_fits(swaps=True):
            text = f"{facts.name_of(taker)} could lay off {kept}"
            yield Reason(text, _FED_RIVAL, cards_left(taker))
        for seat in facts.possible_takers():
            if picked_up := self._signs_of_wanting_kept(seat):
                text = f"{facts.name_of(seat)} may want {kept}"
                yield Reason(text, _FED_RIVAL, f", having picked up {labels(picked_up)}")

    def _only_kept_fits(self, swaps: bool) -> bool:
        """Return whether the kept card fits a meld on the table, and the discard doesn't."""
        meld_for = self._facts.meld_for
        return bool(meld_for(self._kept, swaps)) and not meld_for(self._discard, swaps)

    def _signs_of_wanting_kept(self, seat: int) -> list[Card]:
        """Return what a rival picked up that suits the kept card, if less suits the discard."""
        like_kept = self._facts.picked_up_like(seat, self._kept)
        like_discard = self._facts.picked_up_like(seat, self._discard)
        return like_kept if len(like_kept) > len(like_discard) else []


def _sets_back(facts: Facts, card: Card) -> bool:
    """Return whether discarding the card leaves the hand further from the contract."""
    if facts.down:
        return False
    return facts.cards_short(facts.hand_without(card)) > facts.cards_short(facts.hand)


def _spare_cards(facts: Facts) -> list[Card]:
    """Return the natural cards that could be discarded with no setback."""
    if facts.down:
        return sorted(set(stuck(facts.table, facts.hand)) - {JOKER})
    naturals = set(facts.hand) - {JOKER}
    return sorted(filter(facts.prospects(facts.hand).can_spare, naturals))


def _gives_up_contract(facts: Facts, card: Card) -> bool:
    """Return whether discarding the card is a setback that another discard would avoid."""
    return _sets_back(facts, card) and bool(_spare_cards(facts))


def _likeliest_alternative(facts: Facts, card: Card) -> Card | None:
    """Return what a player would think of discarding instead, or None if there is nothing.

    That is the costliest spare card if it looks better, and otherwise `expert`'s second choice.
    """
    spares = [other for other in _spare_cards(facts) if other != card]
    costliest = max(spares, key=facts.cost, default=None)
    if costliest and (facts.cost(costliest) > facts.cost(card) or _sets_back(facts, card)):
        return costliest
    second_choice = runner_up(facts.view, Move(facts.seat, "discard", (card,)))
    return second_choice.card if second_choice else None


def _effect_text(facts: Facts, card: Card) -> str:
    """Say what discarding the card does to the hand, as in "K♣ is spare"."""
    if facts.down:
        if facts.meld_for(card) is None:
            return f"{card} fits no meld"
        return f"{card} fits a meld, but a card must go"
    if _gives_up_contract(facts, card):
        return f"{card} gives up part of the contract"
    if _sets_back(facts, card):
        return "no card is spare, so any discard sets you back"
    before = facts.prospects(facts.hand)
    after = facts.prospects(facts.hand_without(card))
    if (
        before.search_finished
        and after.search_finished
        and before.helpful_cards == after.helpful_cards
    ):
        if facts.hand.count(card) == 2:
            return f"the second {card} is spare"
        return f"{card} is spare"
    return f"you are just as near without {card}"


def _with_effect(facts: Facts, card: Card, reason: Reason) -> Reason:
    """Return the reason with the discard's effect on the hand put in front of it."""
    effect = _effect_text(facts, card)
    gives_up = _gives_up_contract(facts, card)
    text = reason.text
    if reason.kind == _KEPT_COSTLY:
        if gives_up and _sign_of_the_end(facts):
            return _for_cutting_losses(facts, card)
        if str(card) in effect:
            text = text.replace(str(card), "it", 1)
    joint = ", but" if gives_up else ";"
    return reason._replace(text=f"{effect}{joint} {text}")


def _without_comparison(facts: Facts, card: Card) -> Reason:
    """Return a reason about the card alone, for when no comparison is short enough."""
    if _gives_up_contract(facts, card):
        return _for_cutting_losses(facts, card)
    effect = _effect_text(facts, card)
    cost = facts.cost(card)
    is_costliest = all(cost >= facts.cost(spare) for spare in _spare_cards(facts))
    outs = facts.unseen_that_fit() if facts.down else facts.outs(facts.hand_without(card))
    if outs and not is_costliest:
        verb = "fit" if facts.down else "help"
        odds = f"{outs} of the {facts.unseen.total()} unseen cards would {verb}"
        return Reason(effect, _KEPT_WEAKER, f"; {odds}")
    subject = "it" if str(card) in effect else card
    return Reason(effect, _KEPT_WEAKER, f"; {subject} sheds {count(cost, 'point')}")


def _for_cutting_losses(facts: Facts, card: Card) -> Reason:
    """Return the reason for giving up part of the contract in order to shed points."""
    text = f"{_effect_text(facts, card)} to shed {count(facts.cost(card), 'point')}"
    sign = _sign_of_the_end(facts)
    return Reason(text, _KEPT_COSTLY, f"; {sign}" if sign else "")


def _sign_of_the_end(facts: Facts) -> str | None:
    """Say why the deal may soon be over, or return None if nothing shows that."""
    stock = facts.stock_running_out()
    if stock is not None:
        return f"the stock is down to {stock}"
    seat = facts.nearest_out()
    if seat is not None and facts.view.counts[seat] <= _NEARLY_OUT:
        return f"a rival holds only {facts.view.counts[seat]}"
    return None
