"""Moves and melds in few enough words for the status line."""

from collections.abc import Sequence

from kcorner.core.cards import RANK_WORDS, RANKS, Card, labels
from kcorner.core.text import count, listing, with_verb
from kcorner.games.liverpool.melds import cards_spent, face_name
from kcorner.games.liverpool.model import Meld, Move, Play, Table
from kcorner.games.liverpool.views import View

MUST_DRAW = "After three laps of taking, you must draw."
_MOST_LISTED = 4  # More cards or melds than this are only counted.
_MOST_PLACED = 3  # With more cards than this, a lay-off doesn't say which goes where.


def book_name(rank: int) -> str:
    """Return the name of a book of that rank, such as "7s" or "queens"."""
    return f"{RANK_WORDS[rank]}s"


def meld_name(meld: Meld) -> str:
    """Return a meld's short name, such as "7s" or "9–Q♣"."""
    if not meld.suit:
        return book_name(meld.low)
    return f"{RANKS[meld.faces[0].rank]}–{meld.faces[-1]}"


def meld_numbers(plays: Sequence[Play], conjunction: str = "and") -> str:
    """Return the melds that the plays go on, such as "melds 1 and 3" or "meld 1 or 3"."""
    numbers = sorted({play.meld + 1 for play in plays})
    if len(numbers) > _MOST_LISTED:
        return f"{len(numbers)} melds"
    noun = "melds" if len(numbers) > 1 and conjunction == "and" else "meld"
    return f"{noun} {listing(numbers, conjunction)}"


def some_cards(cards: Sequence[Card]) -> str:
    """Return the labels of a few cards, or only the number of many."""
    return labels(sorted(cards)) if len(cards) <= _MOST_LISTED else count(len(cards), "card")


def asked_for(card: Card | None) -> str:
    return f"You have asked for {card}."


def waiting_words(view: View, names: Sequence[str], buy_key: str) -> str:
    """Return what another seat is doing. `buy_key` is given if the viewer may ask for the card."""
    table = view.table
    card = view.discard
    if table.phase == "buy" and buy_key:
        return f"{with_verb(names[table.turn], 'leave')} {card}. {buy_key} buys it."
    if table.phase in ("buy", "call"):
        return f"The others may {table.phase} {card}."
    if table.phase == "cut":
        return f"{with_verb(names[table.cutter], 'be')} cutting."
    acting = table.asked[0] if table.asked else table.turn
    playing = f"{with_verb(names[acting], 'be')} playing."
    return f"{playing} {buy_key} buys {card}." if buy_key else playing


def waiting_with_friends(
    view: View, names: Sequence[str], answer: Move | None, keys: tuple[str, str] | None
) -> str:
    """Do as `waiting_words` does, at a hosted table.

    `answer` is the viewer's own to the discard. `keys` buy and pass, while that can be changed.
    """
    card = view.discard
    waiting = waiting_words(view, names, "")
    if answer and answer.kind == "buy":
        asked = asked_for(card)
        return (
            f"{asked} {keys[1]} passes instead." if keys else f"{asked} Earlier seats come first."
        )
    if not keys:
        return waiting
    buy, space = keys
    if answer:
        return f"You pass {card}. {buy} buys it instead."
    return f"{waiting} {buy} buys {card}, and {space} passes."


def describe(table: Table, move: Move) -> str:
    """Return what going down, melding, laying off or calling does, to follow a key's name."""
    if move.kind == "down":
        direction = "out" if table.contract.whole else "down"
        return f"goes {direction} with {listing(map(meld_name, move.melds))}"
    if move.kind == "meld":
        return f"melds {meld_name(move.melds[0])}"
    if move.kind == "call":
        return f"calls Liverpool: {_describe_play(table, move.plays[0])}"
    return _describe_lay_off(table, move.plays)


def _describe_play(table: Table, play: Play) -> str:
    """Return one card's destination, such as "5♣ on meld 2 (6–9♣)"."""
    role = f" as {face_name(play.face)}" if play.card.wild and play.face.suit else ""
    return f"{play.card}{role} on meld {play.meld + 1} ({meld_name(table.melds[play.meld])})"


def _describe_lay_off(table: Table, plays: Sequence[Play]) -> str:
    """Return what a lay-off does, in less detail the more cards it has."""
    if len(plays) == 1:
        return f"lays {_describe_play(table, plays[0])}"
    if len(plays) == 2 and plays[0].swap:
        swap, joker = plays
        role = f" as {joker.face}" if joker.face.suit else ""
        freed = f"{joker.card} to meld {joker.meld + 1}{role}"
        return f"swaps {swap.card} into meld {swap.meld + 1}; {freed}"
    spent = cards_spent(table.melds, plays)
    melds = sorted({play.meld for play in plays})
    if len(melds) == 1:
        return f"lays {some_cards(spent)} on {meld_numbers(plays)}"
    if len(plays) > _MOST_PLACED or any(play.swap for play in plays):
        return f"lays {count(len(spent), 'card')} on {meld_numbers(plays)}"
    parts = []
    for meld in melds:
        cards = labels(play.card for play in plays if play.meld == meld)
        parts.append(f"{cards} on meld {meld + 1}")
    return f"lays {listing(parts)}"
