"""A session's verdict in sentences, for the screens and the command alike."""

from kcorner.coach.obvious import OBVIOUS
from kcorner.coach.scale import FEWEST_DECISIONS
from kcorner.coach.verdict import SessionVerdict, Split
from kcorner.core.record import Record
from kcorner.core.text import count, possessive, tenths

_WHOLE_FROM = 10  # Figures of this size are given with no decimals.


def headline(record: Record, verdict: SessionVerdict) -> str:
    """Return a clause such as "You played like hard"."""
    name = record.names[verdict.seat]
    if verdict.played_like is None:
        whose = "your" if name.casefold() == "you" else possessive(name)
        return f"Too few decisions to judge {whose} play"
    return f"{name} played like {verdict.played_like}"


def grounds(record: Record, verdict: SessionVerdict) -> str:
    """Return the figures that the level rests on, or else how far they fall short."""
    if verdict.played_like is None:
        needed = f"{FEWEST_DECISIONS} turns that you or a {OBVIOUS} bot would get wrong"
        return f"A level takes {needed}. You had {verdict.decisions or 'none'}."
    obvious = tenths(verdict.obvious_cost_per_hand) if verdict.obvious_cost else "nothing"
    cost = amount(record, verdict.cost_per_hand)
    mistakes = f"Mistakes cost {cost} a {record.game.HAND}" if verdict.cost else "No clear mistake"
    return f"{mistakes}; a {OBVIOUS} bot's would cost {obvious}."


def place_of(record: Record, index: int, at: int) -> str:
    """Return where a turn is, such as "hand 3, move 15"."""
    number = record.shown_number(record.hands[index].number)
    return f"{record.game.HAND} {number}, move {at + 1}"


def amount(record: Record, number: float) -> str:
    """Return an amount of the game's score, such as "4.2 chips"."""
    return f"{tenths(number)} {record.game.score_noun(record.rules)}s"


def luck_and_play(record: Record, verdict: SessionVerdict, split: Split) -> str:
    """Return words such as "9 chips better than average: play +15, luck -6", which add up."""
    places = 0 if max(abs(split.result), abs(split.play)) >= _WHOLE_FROM else 1
    result = round(split.result, places)
    play = round(split.play, places)

    def signed(number: float) -> str:
        return f"{number:+.{places}f}" if round(number, places) else "0"

    standing = "Exactly average"
    if result:
        size = f"{abs(result):g}"
        unit = record.game.score_noun(record.rules) + ("" if size == "1" else "s")
        standing = f"{size} {unit} {'better' if result > 0 else 'worse'} than average"
    if record.had_stand_in(verdict.seat):
        standing += f" in {count(split.hands, record.game.HAND)} played unaided"
    return f"{standing}: play {signed(play)}, luck {signed(result - play)}."
