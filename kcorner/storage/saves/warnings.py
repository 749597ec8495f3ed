"""The warnings for a game file that opens: what wasn't read, and what contradicts the rest."""

from collections.abc import Iterator

from kcorner.core.cards import JOKER
from kcorner.core.record import Hand, Record
from kcorner.core.text import as_sentence, count, listing
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.saves.provenance import (
    DAILY_DEAL,
    ONE_KEYBOARD,
    OWN_SEAT,
    PROVENANCE_KEYS,
    RECOVERED_FROM,
    own_seat,
    read_day,
)
from kcorner.storage.saves.stray_moves import SHOULD_BE_MOVES, holds_moves
from kcorner.storage.saves.tables import OPENING_KEYS, PLAYER_KEYS, TOP_KEYS
from kcorner.storage.saves.writing import FINISHED

_READ_LATER = ("started", *PROVENANCE_KEYS)  # Real keys that a Record keeps among its extras.


def doubts_about(record: Record, text: str) -> list[str]:
    clauses = [*_unread_keys(record), *_contradictions(record)]
    if text.endswith(FINISHED.decode()) and not record.finished:
        clauses.append("the last line says that the session is finished, and it isn't")
    return list(map(as_sentence, clauses))


def _contradictions(record: Record) -> Iterator[str]:
    opening = record.opening
    word = record.game.HAND
    if "started" in record.extras:
        yield "started is not read; it must be a date or time, such as 2025-01-31T20:00"
    if not isinstance(record.extras.get(RECOVERED_FROM, ""), str):
        yield f"{RECOVERED_FROM} is not read; it must be a game's id, in quotes"
    if record.extras.get(OWN_SEAT, 0) != 0 and own_seat(record) is None:
        yield f"{OWN_SEAT} must be a person's seat or 0, so the game counts for nobody"
    if not isinstance(record.extras.get(ONE_KEYBOARD, False), bool):
        yield f"{ONE_KEYBOARD} is not read; it must be true or false, without quotes"
    if DAILY_DEAL in record.extras and not read_day(record.extras[DAILY_DEAL]):
        yield f"{DAILY_DEAL} is not read; it must be a date, such as 2025-01-31"
    if (wins := sum(opening.wins)) > opening.played:
        yield f"[opening] has {count(wins, 'win')} in only {count(opening.played, word)} played"
    if record.finished and not record.hands:
        yield f"[opening] has already finished the session, so no {word} can be played"
    for hand in record.hands:
        if doubt := _doubt_about_cut(hand):
            yield f"in {word} {hand.number}, {doubt}"


def _cut_winners(hand: Hand) -> list[int]:
    """Those whom the cut leaves in the running. A seat cuts again after a tie or a joker."""
    ranks: dict[int, list[int]] = {}
    for seat, card in hand.deal.cuts:
        if card != JOKER:
            ranks.setdefault(seat, []).append(card.rank)
    best = max if hand.game.HIGH_CUT_DEALS else min
    seats = list(ranks)
    while len(seats) > 1 and all(ranks[seat] for seat in seats):
        cut = {seat: ranks[seat].pop(0) for seat in seats}
        seats = [seat for seat in seats if cut[seat] == best(cut.values())]
    return seats


def _doubt_about_cut(hand: Hand) -> str | None:
    if not hand.deal.cuts:
        return None
    winners = _cut_winners(hand)
    dealer = hand.deal.dealer
    if not winners or dealer in winners:
        return None
    if hand.standing.last_dealer is not None:
        return "cut_for_deal decides nothing, since the deal passes left after the first"
    seats = listing((seat + 1 for seat in winners), "or")
    return f"cut_for_deal gives the deal to seat {seats}, but dealer is {dealer + 1}, which stands"


def _unread_keys(record: Record) -> Iterator[str]:
    unread = {key: value for key, value in record.extras.items() if key not in _READ_LATER}
    if not record.has_extras:
        return
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    game = record.game
    top = KeyHome("at the top of the file, above [rules]", (*TOP_KEYS, *PROVENANCE_KEYS))
    rules = KeyHome("under [rules]", ("preset", *game.OPTIONS), "[rules]")
    opening = KeyHome("under [opening]", OPENING_KEYS, "[opening]")
    players = KeyHome("under [[players]]", PLAYER_KEYS, "[[players]]")
    hands = KeyHome("under [[hands]]", (*game.DEAL_KEYS, "moves"), "[[hands]]")
    own = [top, rules, opening, players, hands]
    known = {key for place in own for key in place.keys}
    foreign = [
        KeyHome(f"in a game of {other.TITLE}", {*other.DEAL_KEYS, *other.OPTIONS} - known)
        for other in map(find_game, GAMES)
    ]

    def recognise(value: object, here: KeyHome) -> str | None:
        if not holds_moves(game, value):
            return None
        return f"it {SHOULD_BE_MOVES}" + ("" if here is hands else f", {hands.where}")

    strays = UnknownKeys(own + foreign, recognise)
    yield from strays.explain(unread, top)
    for seat, player in enumerate(record.players, 1):
        for stray in strays.explain(player.extras, players):
            yield f"in player {seat}, {stray}"
    for hand in record.hands:
        for stray in strays.explain(hand.extras, hands):
            yield f"in {game.HAND} {hand.number}, {stray}"
