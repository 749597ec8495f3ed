"""The figures of a score sheet. Only finished hands are looked at."""

from kcorner.core.record import Record

WENT_OUT = "•"
BONUS = "!"
STAND_IN = "*"


class ScoreSheet:
    """A table with a row for each hand and a column for each seat.

    `in_play` says that a hand is on the table, though the record leaves it out.
    """

    def __init__(self, record: Record, in_play: bool) -> None:
        self.record = record
        self.hands = record.finished_hands
        self.results = [hand.result for hand in self.hands if hand.result]
        self.hand_goals = record.game.hand_goals(record.rules)[record.opening.played :]
        """The full and the brief name of each hand's contract, in a game that has them."""
        self.hands_begun = len(self.hands)
        if in_play or record.unfinished_hand:
            self.hands_begun += 1
        self.rows = max(self.hands_begun, len(self.hand_goals))
        """The number of rows, with those of a hand in play and of the contracts to come."""
        standings = [*(hand.standing for hand in self.hands), record.standing]
        self.totals = list(zip(*(standing.totals for standing in standings), strict=True))
        """Each seat's running totals, from before the first hand to after the last."""
        self.bonuses = self._find_bonuses()
        self.stand_ins = {
            (index, seat)
            for index, hand in enumerate(self.hands)
            for seat in filter(hand.had_stand_in, record.humans)
        }
        """The hand's index and the seat, wherever a bot played for a person."""

    def score(self, index: int, seat: int) -> int | None:
        """Return a seat's score in a finished hand, or None if it wasn't dealt in."""
        dealt_in = self.record.game.dealt_in(self.record.rules, self.hands[index].standing)
        return self.results[index].scores[seat] if seat in dealt_in else None

    def _find_bonuses(self) -> dict[tuple[int, int], str]:
        """Return the name of each bonus that was scored, by the hand's index and the seat."""
        bonuses = {}
        for index, hand in enumerate(self.hands):
            for seat in range(len(self.record.players)):
                if bonus := self.record.game.explain_bonus(hand.open_view, seat):
                    bonuses[index, seat] = bonus
        return bonuses

    def number(self, index: int) -> int:
        """Return the number by which the hand in that row is known."""
        return self.record.shown_number(self.record.opening.played + index + 1)

    def legend(self) -> str:
        """Return what the marks beside the scores mean."""
        if not self.hands:
            return ""
        bonuses = [f"{BONUS} {bonus}" for bonus in sorted(set(self.bonuses.values()))]
        stand_in = [f"{STAND_IN} a bot played"] if self.stand_ins else []
        return "  ".join([f"{WENT_OUT} went out", *bonuses, *stand_in])

    def marks(self, index: int, seat: int) -> str:
        went_out = WENT_OUT if seat == self.results[index].winner else ""
        bonus = BONUS if (index, seat) in self.bonuses else ""
        stand_in = STAND_IN if (index, seat) in self.stand_ins else ""
        return went_out + bonus + stand_in
