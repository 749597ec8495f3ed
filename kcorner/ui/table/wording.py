"""Words and figures that several screens write alike."""

from collections.abc import Sequence

from kcorner.core.record import Record
from kcorner.core.text import as_sentence, listing
from kcorner.ui.draw.canvas import fit

_STEPS_A_SENTENCE = 3


def short_names(record: Record, window_width: int) -> list[str]:
    """Cut only where one would leave no room for the rest of its sentence."""
    return [fit(name, max(16, window_width - 36)) for name in record.names]


def mid_sentence(name: str) -> str:
    return name.lower() if name in ("You", "Your") else name


def as_steps(phrases: Sequence[str]) -> str:
    """A turn's moves as short sentences: "Play 2♦ to W and move S to W. Then end the turn."."""
    groups = [
        phrases[at : at + _STEPS_A_SENTENCE] for at in range(0, len(phrases), _STEPS_A_SENTENCE)
    ]
    first, *rest = [listing(group) for group in groups] or [""]
    return " ".join(as_sentence(words) for words in (first, *(f"then {words}" for words in rest)))


def hand_title(record: Record, number: int) -> str:
    """Such as "chips · hand 3 of 8"."""
    length = record.game.length(record.rules)
    place = f"{record.game.HAND} {record.listed(number)}"
    if length:
        place += f" of {record.listed(length)}"
    return f"{record.rules.preset} · {place}" + (" · practice" if record.practice else "")


def signed(record: Record, score: int) -> str:
    """With a plus sign only under rules where scores go both ways."""
    result = record.hands[0].result if record.hands else None
    lowest_wins = record.game.lowest_wins(record.rules)
    goes_both_ways = result and min(result.scores) < 0 and not lowest_wins
    return f"{score:+}" if score and goes_both_ways else str(score)
