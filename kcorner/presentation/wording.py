"""Words and figures that several screens write alike."""

from collections.abc import Sequence

from kcorner.core.record import Record
from kcorner.core.text import as_sentence, listing
from kcorner.live.seat import Friends

_STEPS_PER_SENTENCE = 3


def mid_sentence(name: str) -> str:
    """Return a name as it is written inside a sentence, where "You" loses its capital."""
    return name.lower() if name in ("You", "Your") else name


def as_steps(phrases: Sequence[str]) -> str:
    """Return a turn's moves as short sentences, such as "Play 2♦ to W. Then end the turn."."""
    sentences = []
    for start in range(0, len(phrases), _STEPS_PER_SENTENCE):
        steps = listing(phrases[start : start + _STEPS_PER_SENTENCE])
        sentences.append(as_sentence(f"then {steps}" if start else steps))
    return " ".join(sentences)


def hand_title(record: Record, number: int) -> str:
    """Return the rules' name and the hand's number, such as "chips · hand 3 of 8"."""
    length = record.game.session_length(record.rules)
    place = f"{record.game.HAND} {record.shown_number(number)}"
    if length:
        place += f" of {record.shown_number(length)}"
    title = f"{record.rules_title} · {place}"
    return f"{title} · practice" if record.practice else title


def signed(record: Record, score: int) -> str:
    """Return a score as text, with a plus sign only under rules where scores go both ways."""
    result = record.hands[0].result if record.hands else None
    lowest_wins = record.game.lowest_wins(record.rules)
    goes_both_ways = result and min(result.scores) < 0 and not lowest_wins
    return f"{score:+}" if score and goes_both_ways else str(score)


def list_kind(paragraph: str) -> str | None:
    """Return which sort of list a paragraph of the rules is an item of, if any."""
    if paragraph.startswith("• "):
        return "bullets"
    if not paragraph.endswith((".", ":")):
        return "lines"  # Such as "Deal 1: 2 books".
    return None


def about_time_limit(friends: Friends | None) -> str:
    """Return a sentence on the time that the viewer has to answer an offer, if there is a limit."""
    seconds = friends.seconds_to_answer if friends else 0
    return f"Silence for {seconds} s is a pass." if seconds else ""
