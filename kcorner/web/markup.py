"""The templates, and the markup for cards, which a frame has too many of to draw each afresh."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from kcorner import __version__
from kcorner.core.cards import JOKER, RANK_WORDS, RANKS, Card, find_card
from kcorner.core.text import as_sentence, count
from kcorner.presentation.cards import Tint
from kcorner.presentation.wording import signed

_SUIT_WORDS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
_RANK = "(?:10|[2-9AJQK])"
_CARD_IN_TEXT = re.compile(rf"(?<![0-9A-Za-z])(?P<lowest>{_RANK}–)?(?P<card>{_RANK}[♠♥♣♦]|Jk\b)")
_SUIT = re.compile("([♠♥♣♦])(?!\ufe0e)")
_AS_TEXT = "\ufe0e"  # Without this, a phone draws a suit as an emoji.
_SENTENCES_KEPT = 1024


def spoken(card: Card) -> str:
    """Return a card's name as a screen reader should say it, such as "King of spades"."""
    if card.printed_code:
        return f"Wild {spoken(card.printed).lower()}"
    rank = RANK_WORDS[card.rank].capitalize()
    return f"{rank} of {_SUIT_WORDS[card.suit]}" if card.suit else rank


def spoken_list(cards: Iterable[Card]) -> str:
    return ", ".join(map(spoken, cards))


@cache
def face(card: Card, tint: Tint = "plain", stands_for: Card = JOKER) -> Markup:
    """Return a card's picture, which says nothing to a screen reader.

    A wild card has a star for its suit, and may show its role. A wild two also says what it is.
    """
    printed = card.printed
    shown = stands_for if card.wild and stands_for != JOKER else printed
    rank = "" if shown == JOKER else RANKS[shown.rank]
    classes = " ".join(["card", card.suit or "joker", *([tint] if tint != "plain" else [])])
    code = card.code
    inside = ""
    if card.printed_code:
        code += "*"
        inside = f'<span class="printed {printed.suit}" data-rank="{RANKS[printed.rank]}"></span>'
    return Markup(f'<i class="{classes}" data-card="{code}" data-rank="{rank}">{inside}</i>')


def _seen(match: re.Match[str]) -> str:
    card = find_card(match["card"]) or JOKER
    label = match[0] if card.suit else "Joker"
    return f'<span class="named {card.suit or "joker"}" aria-hidden="true">{label}</span>'


def _heard(match: re.Match[str]) -> str:
    """Return a card in words, or a run that is written as "9–Q♣"."""
    lowest = (match["lowest"] or "").replace("–", " to ")
    return lowest + spoken(find_card(match["card"]) or JOKER)


def _marked(text: str, mark: Callable[[re.Match[str]], str]) -> Markup:
    """Return a sentence, escaped, with the markup that `mark` gives for each card that it names."""
    marked = _CARD_IN_TEXT.sub(mark, escape(text))
    return Markup(_SUIT.sub(rf"\1{_AS_TEXT}", marked))


@lru_cache(maxsize=_SENTENCES_KEPT)
def with_cards(text: str) -> Markup:
    """Return a sentence with each card that it names made easy to see, and to hear."""
    return _marked(text, lambda card: f'{_seen(card)}<span class="unseen">{_heard(card)}</span>')


@lru_cache(maxsize=_SENTENCES_KEPT)
def only_seen(text: str) -> Markup:
    return _marked(text, _seen)


@lru_cache(maxsize=_SENTENCES_KEPT)
def only_heard(text: str) -> Markup:
    return _marked(text, _heard)


class SharedPart:
    """A part of a frame that is drawn once for all the pages that would draw it alike.

    A template wraps it in `{% call %}`, with a key that is all that it depends on, or else None.
    """

    def __init__(self) -> None:
        self._key: object = None
        self._markup = Markup()

    def __call__(self, key: object, caller: Callable[[], Markup]) -> Markup:
        if key is None:
            return caller()
        if key != self._key:
            self._markup = caller()
            self._key = key
        return self._markup


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("kcorner.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "cards": with_cards,
        "seen": only_seen,
        "heard": only_heard,
        "spoken": spoken,
        "spoken_list": spoken_list,
        "sentence": as_sentence,
        "counted": count,
    }
    environment.globals |= {
        "face": face,
        "signed": signed,
        "version": __version__,
        "shared_felt": SharedPart(),
        "shared_log": SharedPart(),
    }
    return environment


TEMPLATES = _environment()
