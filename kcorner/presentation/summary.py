"""How a hand ended, and how a session did, in words."""

from kcorner.controls.hotseat import Hotseat
from kcorner.core.cards import Card, by_rank
from kcorner.core.record import Record
from kcorner.core.text import count, listing, possessive, with_verb
from kcorner.presentation.log import newest_first
from kcorner.presentation.moments import Ending
from kcorner.presentation.wording import mid_sentence


def as_seen_from(hotseat: Hotseat, ending: Ending) -> Ending:
    """Return the ending with whether this screen's player won, and whom a bot played for."""
    record = hotseat.controls.update.record
    hand = record.hands[-1]
    if hand.result and hand.result.winner is not None:
        ending = ending._replace(own_win=hotseat.is_own_play(hand.result.winner))
    if stood_in_for := list(filter(hand.had_stand_in, record.humans)):
        names = listing(mid_sentence(record.names[seat]) for seat in stood_in_for)
        ending = ending._replace(remark=f"A bot played for {names}. {ending.remark}".strip())
    return ending


class HandSummary:
    """What there is to say of a record's last hand, which is finished."""

    def __init__(self, record: Record, ending: Ending) -> None:
        self.record = record
        self.ending = ending
        self._hand = record.hands[-1]
        assert self._hand.result
        self.scores, self.winner = self._hand.result
        self._dealt_in = record.game.dealt_in(record.rules, self._hand.standing)
        people = [seat for seat in record.humans if seat in self._dealt_in]
        self.had_no_turn = [seat for seat in people if seat not in ending.had_a_turn]
        lines = record.game.narrate(self._hand.open_view, record.names)
        self.last_turn = next(newest_first(lines)).text

    def notes(self) -> list[str]:
        """Return the sentences that follow the headline."""
        return [note for note in (self._winnings(), self.ending.remark) if note]

    def cards_left(self, seat: int) -> list[Card]:
        return sorted(self.ending.cards_left[seat] or (), key=by_rank)

    def headline(self) -> str:
        record = self.record
        if self.winner is None:
            return (
                f"Nobody goes out in {record.game.HAND} {record.shown_number(self._hand.number)}."
            )
        goes_out = f"{with_verb(record.names[self.winner], 'go')} out"
        if not self.had_no_turn:
            return f"{goes_out}!"
        owners = listing(mid_sentence(possessive(record.names[seat])) for seat in self.had_no_turn)
        return f"{goes_out} before {owners} first turn!"

    def _winnings(self) -> str:
        """Return a sentence on the chips that the winner takes, or nothing if there are none."""
        names = self.record.names
        payments = self.ending.payments
        winner = self.winner
        if winner is None or not any(payments):
            return ""

        def source(seat: int) -> str:
            return "back from the pool" if seat == winner else f"from {mid_sentence(names[seat])}"

        takes = f"{with_verb(names[winner], 'take')} {count(sum(payments), 'chip')}"
        payers = [seat for seat, chips in enumerate(payments) if chips]
        if len(payers) == 1:
            return f"{takes} {source(payers[0])}."
        shares = [f"{payments[seat]} {source(seat)}" for seat in payers]
        return f"{takes}: {listing(shares)}."

    def account(self, seat: int) -> str:
        """Return the phrase that explains a seat's score, such as "pays 10 for 1 king"."""
        record = self.record
        account = record.game.explain_score(self._hand.open_view, seat)
        still_in = record.game.dealt_in(record.rules, record.standing)
        if seat in self._dealt_in and seat not in still_in:
            return f"{account}, and is knocked out"
        return account


def has_won(record: Record, seat: int | None) -> bool:
    """Return whether that person won the session, with no bot ever playing for them."""
    return seat is not None and seat in record.winners and not record.had_stand_in(seat)


def who_won(record: Record) -> str:
    winners = [record.names[seat] for seat in record.winners]
    if len(winners) > 1:
        return f"{listing(winners)} share the win"
    return with_verb(winners[0], "win")


def plain_headline(record: Record, win: str) -> str:
    if record.given_up_by is None:
        return f"{win}."
    gave_up = f"{record.names[record.given_up_by]} gave up"
    if not record.finished_hands:
        return f"{gave_up} in the first {record.game.HAND}."
    return f"{gave_up}. {win}."


def places(record: Record) -> dict[int, int]:
    """Return each seat's place, from 1, with the best first. Seats that tie share a place."""
    sign = 1 if record.game.lowest_wins(record.rules) else -1
    totals = record.standing.totals
    sort_keys = [
        (seat == record.given_up_by, seat not in record.winners, sign * total)
        for seat, total in enumerate(totals)
    ]
    best_first = sorted(range(len(totals)), key=sort_keys.__getitem__)
    in_order = sorted(sort_keys)
    return {seat: in_order.index(sort_keys[seat]) + 1 for seat in best_first}
