"""Why one card is discarded, and another kept. Whatever is said of one is untrue of the other."""

from collections.abc import Iterator
from itertools import chain

from kcorner.bots.liverpool.differences import runner_up
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import LONGEST, Reason, telling
from kcorner.core.cards import JOKER, Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.suggestions import stuck

_BROKE = "broke up a meld"
_WEAKER = "kept the weaker cards"
_COSTLY = "kept a costly card"
_LAY_OFF = "threw away a lay-off"
_FED = "fed a rival"
_NEARLY_OUT = 4


class _Contrast:
    """True differences in favour of discarding `gone`, and not `kept`."""

    def __init__(self, facts: Facts, gone: Card, kept: Card) -> None:
        self._facts = facts
        self._gone = gone
        self._kept = kept
        self._left = facts.less(gone)
        self._instead = facts.less(kept)

    def reasons(self) -> Iterator[Reason]:
        """Those that `expert` found to matter, the weightiest first."""
        facts = self._facts
        if self._kept == JOKER:
            yield Reason("a joker stands for any card", "wasted a joker")
        better, other = (Move(facts.seat, "discard", (card,)) for card in (self._gone, self._kept))
        yield from telling(
            facts.view,
            better,
            other,
            {
                "contract": self.contract,
                "points": self._points,
                "lay-offs": self._lay_offs,
                "gift": self._gift,
            },
        )

    def contract(self) -> Iterator[Reason]:
        facts = self._facts
        gone = self._gone
        kept = self._kept
        if facts.down:
            return
        short = facts.short(self._left)
        otherwise = facts.short(self._instead)
        if short < otherwise:
            setback = f"you are {count(otherwise, 'card')} short, not {short}"
            if partners := facts.partners(kept, self._left):
                told = f"{kept} goes with your {labels(partners)}; without it {setback}"
                yield Reason(told, _BROKE)
            yield Reason(f"without {kept} {setback}", _BROKE)
        if short != otherwise:
            return
        outs = facts.outs(self._left)
        fewer = facts.outs(self._instead)
        if outs is not None and fewer is not None and outs > fewer:
            helping = count(outs, "unseen card")
            yield Reason(f"with {kept} kept, {helping} would help, against {fewer}", _WEAKER)
        mates = facts.mates(kept, facts.less(kept))
        others = facts.mates(gone, self._left)
        if len(mates) > len(others) and gone not in mates:
            rest = f"only with {labels(others)}" if others else "with nothing"
            yield Reason(f"{kept} goes with your {labels(mates)}", _WEAKER, f", and {gone} {rest}")

    def _points(self) -> Iterator[Reason]:
        cost = self._facts.cost(self._gone)
        less = self._facts.cost(self._kept)
        if cost > less:
            told = f"{self._gone} sheds {cost} points, and {self._kept} only {less}"
            yield Reason(told, _COSTLY)

    def _lay_offs(self) -> Iterator[Reason]:
        facts = self._facts
        gone = self._gone
        kept = self._kept
        if facts.contract.whole or facts.meld_for(gone):
            return
        if number := facts.meld_for(kept):
            when = "" if facts.down else " once you are down"
            yield Reason(f"{kept} can go on meld {number}{when}", _LAY_OFF)
        if not facts.down and not facts.short(self._left):
            return
        if (gap := facts.gap_to_meld(kept)) and not facts.gap_to_meld(gone):
            yield Reason(f"{kept} can go on meld {gap[0]} after {gap[1]}", _LAY_OFF)
        for seat in facts.rivals:
            like = [] if facts.table.is_down(seat) else facts.picked_up_like(seat, kept)
            if len(like) > len(facts.picked_up_like(seat, gone)):
                meld = "book" if like[0].rank == kept.rank else "run"
                told = f"{facts.who(seat)} may table a {meld} for {kept}"
                yield Reason(told, _LAY_OFF, f", having picked up {labels(like)}")

    def _gift(self) -> Iterator[Reason]:
        facts = self._facts
        gone = self._gone
        kept = self._kept
        counts = facts.view.counts
        table = facts.table

        def nearly_out(seat: int) -> str:
            return f", with {count(counts[seat], 'card')} left"

        down = sorted(filter(table.is_down, facts.rivals), key=counts.__getitem__)
        callers = down if table.rules.calls and table.phase == "play" else []
        if callers and facts.meld_for(kept, swaps=False) and not facts.meld_for(gone, swaps=False):
            yield Reason(f"{facts.who(down[0])} could call {kept}", _FED, nearly_out(down[0]))
        if facts.taker in down and facts.meld_for(kept) and not facts.meld_for(gone):
            told = f"{facts.who(facts.taker)} could lay off {kept}"
            yield Reason(told, _FED, nearly_out(facts.taker))
        for seat in facts.builders():
            like = facts.picked_up_like(seat, kept)
            if len(like) > len(facts.picked_up_like(seat, gone)):
                told = f"{facts.who(seat)} may want {kept}"
                yield Reason(told, _FED, f", having picked up {labels(like)}")


def _sets_back(facts: Facts, card: Card) -> bool:
    return not facts.down and facts.short(facts.less(card)) > facts.short(facts.hand)


def _idle(facts: Facts) -> list[Card]:
    """The natural cards that could go with no setback."""
    if facts.down:
        cards = set(stuck(facts.table, facts.hand))
    else:
        cards = set(filter(facts.prospects(facts.hand).can_spare, set(facts.hand) - {JOKER}))
    return sorted(cards - {JOKER})


def _gives_up(facts: Facts, card: Card) -> bool:
    return _sets_back(facts, card) and bool(_idle(facts))


def _standing(facts: Facts, card: Card) -> str:
    """What the hand loses with the card."""
    if facts.down:
        if facts.meld_for(card) is None:
            return f"{card} fits no meld"
        return f"{card} fits a meld, but a card must go"
    if _gives_up(facts, card):
        return f"{card} gives up part of the contract"
    if _sets_back(facts, card):
        return "no card is spare, so any discard sets you back"
    before = facts.prospects(facts.hand)
    after = facts.prospects(facts.less(card))
    if before.complete and after.complete and before.helpers == after.helpers:
        return f"{'the second ' if facts.hand.count(card) == 2 else ''}{card} is spare"
    return f"you are just as near without {card}"


def _cutting_losses(facts: Facts, card: Card) -> Reason:
    """For giving up part of the contract, with any sign that the deal is ending."""
    told = f"{_standing(facts, card)} to shed {count(facts.cost(card), 'point')}"
    seat = facts.nearest_out()
    stock = facts.last_cards()
    if stock is not None:
        return Reason(told, _COSTLY, f"; the stock is down to {stock}")
    if seat is not None and (held := facts.view.counts[seat]) <= _NEARLY_OUT:
        return Reason(told, _COSTLY, f"; a rival holds only {held}")
    return Reason(told, _COSTLY)


def _by_itself(facts: Facts, card: Card) -> Reason:
    """Where no difference from another card can be put shortly."""
    if _gives_up(facts, card):
        return _cutting_losses(facts, card)
    standing = _standing(facts, card)
    cost = facts.cost(card)
    dearest = cost >= max(map(facts.cost, _idle(facts)), default=0)
    outs, do = (facts.fitting(), "fit") if facts.down else (facts.outs(facts.less(card)), "help")
    if outs and not dearest:
        odds = f"{outs} of the {facts.unseen.total()} unseen cards would {do}"
        return Reason(standing, _WEAKER, f"; {odds}")
    named = "it" if str(card) in standing else card
    return Reason(standing, _WEAKER, f"; {named} sheds {count(cost, 'point')}")


def _after_standing(facts: Facts, card: Card, reason: Reason) -> Reason:
    standing = _standing(facts, card)
    text = reason.text
    gives_up = _gives_up(facts, card)
    if reason.kind == _COSTLY and gives_up and (hurried := _cutting_losses(facts, card)).more:
        return hurried
    if reason.kind == _COSTLY and str(card) in standing:
        text = text.replace(str(card), "it", 1)
    return reason._replace(text=f"{standing}{', but' if gives_up else ';'} {text}")


def _foil(facts: Facts, card: Card) -> Card | None:
    """What a player would think of discarding instead: a dearer idle card, if there is one."""
    idle = [other for other in _idle(facts) if other != card]
    dearest = max(idle, key=facts.cost, default=None)
    if dearest and (facts.cost(dearest) > facts.cost(card) or _sets_back(facts, card)):
        return dearest
    other = runner_up(facts.view, Move(facts.seat, "discard", (card,)))
    return other.card if other else None


def for_discarding(facts: Facts, card: Card) -> Reason:
    if not facts.down and _idle(facts) == [card] and facts.prospects(facts.hand).complete:
        return Reason(f"{card} is the only card that can go without setting you back")
    foil = _foil(facts, card)
    for reason in _Contrast(facts, card, foil).reasons() if foil else ():
        if len((told := _after_standing(facts, card, reason)).text) <= LONGEST:
            return told
    return _by_itself(facts, card)


def against_discarding(facts: Facts, played: Card, better: Card) -> Reason:
    contrast = _Contrast(facts, better, played)
    for reason in chain(contrast.reasons(), contrast.contract()):
        told = _after_standing(facts, better, reason) if _gives_up(facts, better) else reason
        if len(told.text) <= LONGEST:
            return told
    return _by_itself(facts, better)
