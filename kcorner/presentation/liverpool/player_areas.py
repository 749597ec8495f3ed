"""Each player's part of the Liverpool table, and the discard between them."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import melds_after
from kcorner.games.liverpool.model import Meld, Move, Play
from kcorner.games.liverpool.views import View
from kcorner.presentation.cards import Tint

_NEARLY_OUT = 2  # A player who is down with this many cards or fewer is highlighted.


class TintedMeld(NamedTuple):
    """A meld on the table, with a tint for each of its cards."""

    number: int  # Counted from 0.
    meld: Meld
    tints: tuple[Tint, ...]


class PlayerArea(NamedTuple):
    """What the table shows of one player."""

    name: str
    presence: str  # Such as " away", to follow the name.
    notes: tuple[str, ...]  # Such as "2 buys", "dealer" and a bot's level.
    active: bool  # Whether it is this player's turn.
    card_count: int
    total: int
    melds: tuple[TintedMeld, ...]
    picked_up: tuple[Card, ...]  # The discards that another player took, and still holds.
    contract_reminder: str  # Only for the viewer, whose area shows it until they are down.

    @property
    def nearly_out(self) -> bool:
        return bool(self.melds) and self.card_count <= _NEARLY_OUT


class _Change(NamedTuple):
    """What one move added to the table, and the tint that shows it."""

    new_melds: int  # How many.
    plays: tuple[Play, ...]
    tint: Tint


def _recent_changes(view: View) -> list[_Change]:
    """Return the latest move's change, and others' since the viewer's last turn, newest first."""
    changes = []
    for age, event in enumerate(reversed(view.events)):
        by_viewer = event.seat == view.seat
        # An onlooker has no turn, and so looks back to anybody's last discard.
        if age > 0 and event.kind == "discard" and (by_viewer or view.seat is None):
            break
        if age > 0 and by_viewer:
            continue
        if event.melds or event.plays:
            changes.append(_Change(len(event.melds), event.plays, "fresh" if age > 1 else "latest"))
    return changes


def _tint_laid_cards(tints: list[Tint], meld: Meld, plays: Sequence[Play], tint: Tint) -> None:
    """Set the items of `tints` for the cards that `plays` added to the meld."""
    if meld.suit:
        faces = {play.face if play.card.wild else play.card for play in plays}
        indices = [index for index, face in enumerate(meld.faces) if face in faces]
    else:  # A book's newest cards are its last.
        untinted = [index for index, old in enumerate(tints) if old == "plain"]
        indices = untinted[-len(plays) :]
    for index in indices:
        tints[index] = tint


def _tinted_melds(view: View, preview: Move | None) -> list[TintedMeld]:
    """Return the melds as `preview` would leave them, tinted where they have just changed."""
    melds = view.table.melds
    changes = _recent_changes(view)
    if preview:
        melds = melds_after(melds, preview.plays) + preview.melds
        changes.insert(0, _Change(len(preview.melds), preview.plays, "target"))
    tints: list[list[Tint]] = [["plain"] * len(meld.cards) for meld in melds]
    meld_count = len(melds)  # As it was just after the change in hand.
    for new_melds, plays, tint in changes:
        for number in range(meld_count - new_melds, meld_count):
            tints[number] = [tint if old == "plain" else old for old in tints[number]]
        meld_count -= new_melds
        for number in {play.meld for play in plays}:
            its_plays = [play for play in plays if play.meld == number]
            _tint_laid_cards(tints[number], melds[number], its_plays, tint)
    return [TintedMeld(number, meld, tuple(tints[number])) for number, meld in enumerate(melds)]


def _notes(record: Record, view: View, seat: int) -> tuple[str, ...]:
    notes = []
    buys = None if view.table.is_down(seat) else bookkeeping.buys_left(view, seat)
    if buys is not None:
        notes.append(count(buys, "buy"))
    if seat == view.table.dealer:
        notes.append("dealer")
    player = record.players[seat]
    if not player.human:
        notes.append(player.level)
    return tuple(notes)


def player_areas(record: Record, view: View, preview: Move | None = None) -> tuple[PlayerArea, ...]:
    """Return every seat's area, with the move `preview` shown as if it had been made."""
    table = view.table
    melds = _tinted_melds(view, preview)
    owners = table.owners
    if preview:
        owners += (preview.seat,) * len(preview.melds)
    known_cards = bookkeeping.known_cards(view)
    # While others are asked to buy or to call, the mark stays with the player whose turn it is.
    active_seat = table.turn if table.phase in ("buy", "call") else table.to_act
    areas = []
    for seat, (player, name) in enumerate(zip(record.players, record.names, strict=True)):
        is_viewer = seat == view.seat
        picked_up = tuple(card for holder, card in known_cards if holder == seat)
        area = PlayerArea(
            name=name,
            presence=f" {player.presence}" if player.presence else "",
            notes=_notes(record, view, seat),
            active=seat == active_seat,
            card_count=view.counts[seat],
            total=table.standing.totals[seat] - bookkeeping.cut_bonus(view, seat),
            melds=tuple(meld for meld in melds if owners[meld.number] == seat),
            picked_up=() if is_viewer else picked_up,
            contract_reminder=f"contract: {table.contract}" if is_viewer else "",
        )
        areas.append(area)
    return tuple(areas)


def discard_tint(view: View, highlighted: bool) -> Tint:
    """Return the discard's tint. It is dull if it is no longer on offer, as after a buy."""
    if highlighted:
        return "target"
    return "plain" if view.table.phase in ("draw", "buy", "call", "over") else "dull"
