"""The line above the hand: how near it is to the contract, and what each meld still needs."""

from kcorner.cards import ACE, JOKER, KING, Card
from kcorner.controls.liverpool.wording import book_name
from kcorner.games.liverpool.finder import Nearness, Partial
from kcorner.text import count
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, sentence


def _wanted(partial: Partial) -> str:
    run, cards, lacks = partial
    if not run:
        return f"{len(lacks)} more"
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(cards)))
    if len(lacks) == 1 and in_a_row and ranks[0] > ACE:
        ends = (ranks[0] - 1, ranks[-1] % KING + 1)  # Either end would do.
        return "/".join(str(Card(rank, lacks[0].suit)) for rank in ends)
    return " ".join(map(str, lacks))


def _meld(look: Look, partial: Partial, detail: int) -> Row:
    run, cards, lacks = partial
    natural = next((card for card in cards if card != JOKER), None)
    if natural is None:
        return [(f"no {'run' if run else 'book'} yet", look.muted)]
    name = f"{str(natural)[-1]} run" if run else book_name(natural.rank)
    if not lacks:
        return [(f"✓ {name}" if detail else "✓", look.good)]
    share = f"{len(cards)}/{len(cards) + len(lacks)}"
    if detail < 2:
        return [(f"{name} " if detail else "", look.strong), (share, look.text)]
    verb = (" needs " if run else " need ") if detail > 2 else ": "
    return [(name, look.strong), (verb, look.muted), *sentence(look, _wanted(partial), look.text)]


def nearness_row(look: Look, near: Nearness, buys: int, width: int) -> Row:
    """`buys` are those that the hand needs before it is big enough to go down."""
    state = [f"{near.short} short"] if near.short else []
    if buys:
        state.append(f"{count(buys, 'buy')} needed")
    head = ", ".join(state) or "Ready", look.accent
    if near.short and not any(partial.lacks for partial in near.partials):
        return [("Too many cards for the contract", look.accent)]
    for detail in (3, 2, 1, 0):
        row: Row = [head]
        for partial in near.partials:
            row += [(" · ", look.muted), *_meld(look, partial, detail)]
        if sum(width_of(text) for text, _ in row) <= width:
            break
    return row
