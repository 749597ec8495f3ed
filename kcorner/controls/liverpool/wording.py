"""Moves and melds in few enough words for the status line."""

from collections.abc import Sequence

from kcorner.core.cards import JOKER, RANK_WORDS, RANKS, Card, labels
from kcorner.core.text import count, listing, says
from kcorner.games.liverpool.melds import face_name, spent
from kcorner.games.liverpool.model import Meld, Move, Play, Table
from kcorner.games.liverpool.views import View


def book_name(rank: int) -> str:
    return f"{RANK_WORDS[rank]}s"


def meld_name(meld: Meld) -> str:
    """Such as "7s" or "9–Q♣"."""
    if not meld.suit:
        return book_name(meld.low)
    return f"{RANKS[meld.faces[0].rank]}–{meld.faces[-1]}"


def meld_numbers(plays: Sequence[Play], last: str = "and") -> str:
    numbers = sorted({play.meld + 1 for play in plays})
    if len(numbers) > 4:
        return f"{len(numbers)} melds"
    noun = "melds" if len(numbers) > 1 and last == "and" else "meld"
    return f"{noun} {listing(numbers, last)}"


def some_cards(cards: Sequence[Card]) -> str:
    return labels(sorted(cards)) if len(cards) <= 4 else count(len(cards), "card")


def waiting_words(view: View, names: Sequence[str], buy_key: str) -> str:
    """What another seat is doing. `buy_key` is given where the viewer may ask for the discard."""
    table = view.table
    card = view.discard
    if table.phase == "buy" and buy_key:
        return f"{says(names[table.turn], 'leave')} {card}. {buy_key} buys it."
    if table.phase in ("buy", "call"):
        return f"The others may {table.phase} {card}."
    if table.phase == "cut":
        return f"{says(names[table.cutter], 'be')} cutting."
    playing = f"{says(names[table.asked[0] if table.asked else table.turn], 'be')} playing."
    return f"{playing} {buy_key} buys {card}." if buy_key else playing


def _placing(table: Table, play: Play) -> str:
    role = f" as {face_name(play.face)}" if play.card == JOKER and play.face.suit else ""
    return f"{play.card}{role} on meld {play.meld + 1} ({meld_name(table.melds[play.meld])})"


def describe(table: Table, move: Move) -> str:
    """What going down, melding, laying off or calling does, to follow a key's name."""
    plays = move.plays
    if move.kind == "down":
        verb = "out" if table.contract.whole else "down"
        return f"goes {verb} with {listing(map(meld_name, move.melds))}"
    if move.kind == "meld":
        return f"melds {meld_name(move.melds[0])}"
    if move.kind == "call":
        return f"calls Liverpool: {_placing(table, plays[0])}"
    if len(plays) == 1:
        return f"lays {_placing(table, plays[0])}"
    if len(plays) == 2 and plays[0].swap:
        swap, joker = plays
        role = f" as {joker.face}" if joker.face.suit else ""
        return f"swaps {swap.card} into meld {swap.meld + 1}; Jk to meld {joker.meld + 1}{role}"
    numbers = sorted({play.meld for play in plays})
    if len(numbers) == 1:
        return f"lays {some_cards(spent(plays))} on {meld_numbers(plays)}"
    if len(plays) > 3 or any(play.swap for play in plays):
        return f"lays {count(len(spent(plays)), 'card')} on {meld_numbers(plays)}"
    placed = ((labels(p.card for p in plays if p.meld == at), at + 1) for at in numbers)
    return f"lays {listing(f'{cards} on meld {number}' for cards, number in placed)}"
