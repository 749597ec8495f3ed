"""Each player's part of the Liverpool table, as facts for a painter."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.core.cards import JOKER, Card
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import laid
from kcorner.games.liverpool.model import Meld, Move, Play
from kcorner.games.liverpool.views import View
from kcorner.ui.draw.look import Tint
from kcorner.ui.liverpool.melds import Tabled


class PlayerArea(NamedTuple):
    """A player's part of the table."""

    name: str
    presence: str  # Such as " away", to follow the name.
    notes: tuple[str, ...]
    active: bool
    held: int
    total: int
    melds: tuple[Tabled, ...]
    picked_up: tuple[Card, ...]
    owes: str  # The contract, for the viewer's own empty place.

    @property
    def nearly_out(self) -> bool:
        return bool(self.melds) and self.held <= 2


def _mark(tints: list[Tint], meld: Meld, plays: Sequence[Play], tint: Tint) -> None:
    if meld.suit:
        faces = {play.face if play.card == JOKER else play.card for play in plays}
        tints[:] = [
            tint if face in faces else old for face, old in zip(meld.faces, tints, strict=True)
        ]
    else:  # A book's newest cards are its last.
        plain = [at for at, old in enumerate(tints) if old == "plain"]
        for at in plain[::-1][: len(plays)]:
            tints[at] = tint


def _tabled(view: View, preview: Move | None) -> list[Tabled]:
    """The melds as `preview` would leave them, marked with what others did since the last turn."""
    melds = view.table.melds
    changes: list[tuple[tuple[Meld, ...], tuple[Play, ...], Tint]] = []
    if preview:
        melds = laid(melds, preview.plays) + preview.melds
        changes.append((preview.melds, preview.plays, "target"))
    for age, event in enumerate(reversed(view.events)):
        if event.kind == "discard" and age and view.seat in (event.seat, None):
            break
        if (event.melds or event.plays) and not (event.seat == view.seat and age):
            changes.append((event.melds, event.plays, "fresh" if age > 1 else "latest"))
    tints: list[list[Tint]] = [["plain"] * len(meld.cards) for meld in melds]
    end = len(melds)
    for down, plays, tint in changes:
        for at in range(end - len(down), end):
            tints[at] = [tint if old == "plain" else old for old in tints[at]]
        end -= len(down)
        for at in {play.meld for play in plays}:
            _mark(tints[at], melds[at], [play for play in plays if play.meld == at], tint)
    return [Tabled(at, meld, tuple(tints[at])) for at, meld in enumerate(melds)]


def player_areas(record: Record, view: View, preview: Move | None = None) -> tuple[PlayerArea, ...]:
    table = view.table
    tabled = _tabled(view, preview)
    known = bookkeeping.known_cards(view)
    owners = table.owners + ((preview.seat,) * len(preview.melds) if preview else ())
    active = table.turn if table.phase in ("buy", "call") else table.to_act
    seats = []
    for seat, (player, name) in enumerate(zip(record.players, record.names, strict=True)):
        left = None if table.is_down(seat) else bookkeeping.buys_left(view, seat)
        notes = (
            "" if left is None else count(left, "buy"),
            "dealer" if seat == table.dealer else "",
            "" if player.human else player.level,
        )
        seats.append(
            PlayerArea(
                name,
                f" {player.presence}" if player.presence else "",
                tuple(filter(None, notes)),
                seat == active,
                view.counts[seat],
                table.standing.totals[seat] - bookkeeping.cut_bonus(view, seat),
                tuple(meld for meld, owner in zip(tabled, owners, strict=True) if owner == seat),
                tuple(card for holder, card in known if holder == seat != view.seat),
                f"contract: {table.contract}" if seat == view.seat else "",
            )
        )
    return tuple(seats)
