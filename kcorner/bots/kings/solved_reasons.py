"""Why a turn wins a solved ending, in facts that can be read off the table.

The rival goes out once all the cards but the player's can lie on the layout. Each card with nothing
to build on then takes a side, and there are only four. So a player shuts the rival in by keeping
what its cards build on, or by using up sides. After that, whoever runs out of safe moves loses.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from kcorner.bots.kings.cardset import (
    KIND,
    SIDE_COUNT,
    CardSet,
    all_builds,
    bases,
    both_copies,
    free_sides,
    kinds_in,
    one_of,
    playable_kinds,
    plus,
)
from kcorner.bots.kings.differences import (
    MOST_NAMED,
    Difference,
    amount_text,
    cards_text,
    missed_way_out,
    sure_to_fit,
)
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.move_generation import generator_for, possible_turns, state_after
from kcorner.bots.kings.solver import OBLIGED, goes_out
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.core.cards import Card, by_rank
from kcorner.core.text import listing
from kcorner.games.kings.legality import builds_on
from kcorner.games.kings.model import SIDES, Move

_AFTER_PLAYED = "after the turn you played, they can"
_MOST_REPLIES = 200  # A rival with more turns than this isn't said to be out of safe ones.


class _Aftermath:
    """What a turn leaves the rival to do."""

    def __init__(self, ending: Ending, plan: Sequence[Move]) -> None:
        self.turn = TurnBuilder(ending.view, plan)
        self._generator = generator_for(ending.view.table)
        self._position = ending.position.after(state_after(ending.view, plan))
        self._theirs = sorted(ending.view.unseen(), key=by_rank)
        laid = self.turn.laid
        hand = self._position.hand
        # These would each take a side if the rival played its whole hand.
        self._last_bases = bases(plus(laid, hand))
        kinds = playable_kinds(laid, hand)
        self.playable = [card for card in self._theirs if kinds & one_of(KIND[card])]
        """The rival's cards that fit, after any pile moves."""
        self.strays = _cards_of(self._last_bases & ~laid, self._theirs)
        """The rival's cards that can only go on a side."""
        self.sides_to_free = SIDE_COUNT - (self._last_bases & laid).bit_count()
        built = all_builds(laid, hand)
        reaches_a_side = free_sides(plus(laid, built)) > 0
        unbuilt = [card for card in self._theirs if not built & one_of(KIND[card])]
        self.stuck = [] if reaches_a_side else unbuilt
        """The rival's cards that no run of its moves can play."""

    def sides_taken_by(self, card: Card) -> int:
        """Count the sides that cards of this kind would take, if the rival played all it holds."""
        return (self._last_bases & both_copies(one_of(KIND[card]))).bit_count()

    def is_short_of_sides(self) -> bool:
        return len(self.strays) > self.sides_to_free

    @property
    def may_pass(self) -> bool:
        return self._position.idle < OBLIGED and self._generator.may_stop(*self._position.state)

    def is_zugzwang(self) -> bool:
        """Return whether the rival has to move before the player, who goes out after any move."""
        position = self._position
        laid, _, sides = position.state
        player_can_wait = position.idle == 0 and self._generator.may_stop(
            laid, position.other, sides
        )
        if not self.playable or (self.may_pass and not player_can_wait):
            return False
        turns = possible_turns(self._generator, position.state, lambda: None)
        for tried, (laid, hand, _) in enumerate(islice(turns, _MOST_REPLIES), 1):
            if tried == _MOST_REPLIES or not goes_out(laid, position.other, hand):
                return False
        return True


def why_it_wins(ending: Ending, plan: Sequence[Move], loser: Sequence[Move] | None) -> str:
    """Say why a hint's turn wins by force. `loser` is a turn that loses, if one is known."""
    after = _Aftermath(ending, plan)
    if fact := _zugzwang_text(after):
        return f"you win by force: {fact}"
    if loser is None:
        return f"you win by force: {_shut_in_text(after)}"
    fact = _winning_fact(ending, plan, loser)
    return f"you win by force: {fact}; {_otherwise_text(ending, plan, loser)}"


def why_win_was_given_up(ending: Ending, better: Sequence[Move], played: Sequence[Move]) -> str:
    """Say why `better` wins by force, and how the rival wins after the turn played."""
    fact = _zugzwang_text(_Aftermath(ending, better)) or _winning_fact(ending, better, played)
    reply = winning_reply_text(ending, played)
    return f"you win by force: {fact}; {_AFTER_PLAYED} {reply}"


def why_it_holds_out(ending: Ending, plan: Sequence[Move], loser: Sequence[Move] | None) -> str:
    """Say how a hint's turn keeps the rival in, in an ending that is lost or too big to solve.

    `loser` is a turn that lets the rival go out, if one is known.
    """
    verdict = "for now," if ending.won is None else "you lose to best play, but"
    if loser is None:
        return f"{verdict} {_shut_in_text(_Aftermath(ending, plan))}"
    return f"{verdict} {_holding_fact(ending, plan, loser)}; {_otherwise_text(ending, plan, loser)}"


def why_rival_was_let_out(ending: Ending, better: Sequence[Move], played: Sequence[Move]) -> str:
    """Say how `better` keeps the rival in, when the turn played lets it go out."""
    return f"{_holding_fact(ending, better, played)}; {_AFTER_PLAYED} go out at once"


def why_win_is_bigger(
    ending: Ending, better: Sequence[Move], other: Sequence[Move], gain: int
) -> str:
    """Say why `better` wins that much more than `other`, which also wins by force."""
    view = ending.view
    more = f"{amount_text(view.table.rules, gain)} more"
    if missed_way_out(view, better, other):
        why = "you go out before your rival can shed a card"
    else:
        why = next(_blocks(ending, better, other), "")
    if why:
        return f"you win by force either way, but {more} this way: {why}"
    this, that = Difference(view, better, other).choices()
    return f"you win by force either way, but {more} {this} than {that}"


def why_loss_is_smaller(
    ending: Ending, better: Sequence[Move], other: Sequence[Move], gain: int
) -> str:
    """Say why `better` loses that much less than `other`."""
    this, _ = Difference(ending.view, better, other).choices()
    saved = amount_text(ending.view.table.rules, gain)
    return f"your rival can win by force either way, but you lose {saved} less {this}"


def winning_reply_text(ending: Ending, plan: Sequence[Move]) -> str:
    """Say how the rival wins after a losing turn, in words that follow "they" or "can"."""
    if ending.lets_rival_out(plan):
        return "go out at once"
    cards = _cards_of(ending.winning_reply(plan), ending.view.unseen())
    return f"win by playing {cards_text(cards)}" if cards else "win by waiting"


def _otherwise_text(ending: Ending, plan: Sequence[Move], loser: Sequence[Move]) -> str:
    """Say what the rival does after the losing turn, which is named unless one card makes it."""
    difference = Difference(ending.view, plan, loser)
    if len(difference.shed + difference.kept) == 1:
        return f"otherwise they {winning_reply_text(ending, loser)}"
    reply = "go out" if ending.lets_rival_out(loser) else "win"
    if difference.shed and difference.kept:
        _, choice = difference.choices()
    else:  # From this side the cards are named, and not just "them".
        choice, _ = Difference(ending.view, loser, plan).choices()
    return f"they {reply} {choice}"


def _holding_fact(ending: Ending, better: Sequence[Move], loser: Sequence[Move]) -> str:
    """Return what keeps the rival in after one turn, when it can go out after the other."""
    return next(_blocks(ending, better, loser), None) or _shut_in_text(_Aftermath(ending, better))


def _winning_fact(ending: Ending, better: Sequence[Move], loser: Sequence[Move]) -> str:
    """Return what the winning turn has that the losing one lacks."""
    if fact := next(_blocks(ending, better, loser), None) or _tempo_text(ending, better, loser):
        return fact
    this, _ = Difference(ending.view, better, loser).choices()
    return f"{this}, your rival runs out of safe moves before you do"


def _zugzwang_text(after: _Aftermath) -> str | None:
    """Say that the rival's next move lets the player out, or return None if it need not."""
    if not after.is_zugzwang():
        return None
    duty = "your rival must move next"
    if after.may_pass:
        duty = "if you both pass, your rival must move first"
    if len(after.playable) == 1:
        return f"{duty}, and their only play, the {after.playable[0]}, lets you go out"
    if len(after.playable) <= MOST_NAMED:
        return f"{duty}, and playing the {listing(after.playable, 'or')} lets you go out"
    return f"{duty}, and any move lets you go out"


def _shut_in_text(after: _Aftermath) -> str:
    """Say why the rival can't go out after a turn that doesn't let it."""
    if not after.playable:
        return "this leaves your rival no card to play"
    for card in after.stuck:
        if keys := [key for key in after.turn.hand if builds_on(card, key)]:
            return f"your rival's {card} is stuck while you keep {cards_text(keys)}"
    if after.stuck:
        return f"your rival's {after.stuck[0]} is stuck, with no pile or side to go on"
    room = f"only {after.sides_to_free}" if after.sides_to_free else "none"
    return f"your rival needs a side for the {listing(after.strays)}, and can have {room}"


def _blocks(ending: Ending, better: Sequence[Move], other: Sequence[Move]) -> Iterator[str]:
    """Yield the ways in which only `better` stands in the rival's way, the plainest first."""
    difference = Difference(ending.view, better, other)
    after = _Aftermath(ending, better)
    instead = _Aftermath(ending, other)
    stuck = [card for card in after.stuck if card not in instead.stuck]
    strays = [c for c in after.strays if after.sides_taken_by(c) > instead.sides_taken_by(c)]
    piles = after.turn.table.piles
    side_bases = [piles[side][0] for side in SIDES if piles[side]]
    lasting = [c for c in side_bases if after.sides_taken_by(c) > instead.sides_taken_by(c)]

    for card, key in _built_on(stuck, difference.kept):
        yield f"your rival's {card} is stuck while you keep the {key}"
    if after.is_short_of_sides():
        for base, key in _built_on(lasting, difference.kept):
            yield f"while you keep the {key}, the {base} pile blocks a side that your rival needs"
        for card, key in _built_on(strays, difference.kept):
            need = "needs a side, and there are too few"
            yield f"while you keep the {key}, your rival's {card} {need}"
    for card in difference.shed:
        for twin in stuck + strays:
            if KIND[twin] == KIND[card] and card not in side_bases:
                yield f"the {card} takes the place that your rival's {twin} needs"
        if card in lasting and after.strays and after.is_short_of_sides():
            yield f"the {card} takes a side that your rival needs for the {after.strays[0]}"
    if instead.playable and not after.playable:
        yield "this leaves your rival no card to play"
    if stuck:
        yield f"your rival's {stuck[0]} is stuck, with no pile or side to go on"


def _tempo_text(ending: Ending, better: Sequence[Move], other: Sequence[Move]) -> str | None:
    """Say how only `better` keeps a move in hand, or passes the need to move, or return None."""
    view = ending.view
    if view.table.rules.must_play:
        return None
    turn = TurnBuilder(view, better)
    difference = Difference(view, better, other)
    for card in difference.kept:
        if sure_to_fit(view, turn.laid, card):
            return f"keep the {card} as a spare move, for when you may not pass"
    if turn.table.moved and not TurnBuilder(view, other).table.moved and not view.table.idle:
        return "after a move, your rival must move before you do, but not after a pass"
    return None


def _built_on(cards: Sequence[Card], keys: Sequence[Card]) -> list[tuple[Card, Card]]:
    """Pair each of the cards with each of the keys that it builds on."""
    return [(card, key) for card in cards for key in keys if builds_on(card, key)]


def _cards_of(wanted: CardSet, cards: Sequence[Card]) -> list[Card]:
    """Pick real cards for a cardset, highest first."""
    picked: list[Card] = []
    for kind in kinds_in(wanted):
        picked.append(next(card for card in cards if KIND[card] == kind and card not in picked))
    return picked
