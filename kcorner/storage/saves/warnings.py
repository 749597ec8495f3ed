"""The warnings for a game file that opens: what wasn't read, and what contradicts the rest."""

from collections.abc import Iterator

from kcorner.core.cards import JOKER
from kcorner.core.game import Game
from kcorner.core.record import Hand, Record
from kcorner.core.text import as_sentence, count, listing
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.saves.formats import AddedKeys
from kcorner.storage.saves.provenance import (
    CLUB_ID,
    DAILY_DEAL,
    ENDED,
    LADDER_DEALS,
    LADDER_RUNG,
    MEMBER_ID,
    ONE_KEYBOARD,
    OWN_SEAT,
    PLAYER_PROVENANCE_KEYS,
    PROVENANCE_KEYS,
    RECOVERED_FROM,
    ended_at,
    ladder_match,
    outside_any_club,
    own_seat,
    read_day,
)
from kcorner.storage.saves.tables import (
    OPENING_KEYS,
    PLAYER_KEYS,
    SHOULD_BE_MOVES,
    TOP_KEYS,
    holds_moves,
)
from kcorner.storage.saves.writing import FINISHED

_REAL_KEYS_IN_EXTRAS = ("started", *PROVENANCE_KEYS)


def warnings_about(record: Record, text: str, added: AddedKeys) -> list[str]:
    """Return a sentence for each odd thing in a record, which was read from `text`."""
    clauses = [*_unknown_keys(record, added), *_unusable_values(record), *_contradictions(record)]
    if text.endswith(FINISHED.decode()) and not record.finished:
        clauses.append("the last line says that the session is finished, and it isn't")
    return [as_sentence(clause) for clause in clauses]


def _unusable_values(record: Record) -> Iterator[str]:
    """Yield a clause for each optional key whose value can't be used."""
    extras = record.extras
    if "started" in extras:  # A good one would be in `record.started`.
        yield "started is not read; it must be a date or time, such as 2025-01-31T20:00"
    if not isinstance(extras.get(RECOVERED_FROM, ""), str):
        yield f"{RECOVERED_FROM} is not read; it must be a game's id, in quotes"
    if extras.get(OWN_SEAT, 0) != 0 and own_seat(record) is None:
        yield f"{OWN_SEAT} must be a person's seat or 0, so the game counts for nobody"
    if not isinstance(extras.get(ONE_KEYBOARD, False), bool):
        yield f"{ONE_KEYBOARD} is not read; it must be true or false, without quotes"
    if not isinstance(extras.get(CLUB_ID, ""), str):
        yield f"{CLUB_ID} is not read; it must be a club's id, in quotes"
    if CLUB_ID in extras and ENDED in extras and not ended_at(record):
        yield f"{ENDED} is not read; it must be a date or time, such as 2025-01-31T20:00"
    for number, player in enumerate(record.players, 1):
        if type(player.extras.get(MEMBER_ID, 0)) is not int:
            yield f"in player {number}, {MEMBER_ID} is not read; it must be a whole number"
    if DAILY_DEAL in extras and not read_day(extras[DAILY_DEAL]):
        yield f"{DAILY_DEAL} is not read; it must be a date, such as 2025-01-31"
    if (LADDER_RUNG in extras or LADDER_DEALS in extras) and not ladder_match(record):
        yield f"{LADDER_RUNG} and {LADDER_DEALS} are not read; each must be a whole number from 1"


def _contradictions(record: Record) -> Iterator[str]:
    """Yield a clause for each way in which the [opening] or a cut disagrees with the rest."""
    hand_word = record.game.HAND
    wins = sum(record.opening.wins)
    played = record.opening.played
    if wins > played:
        yield f"[opening] has {count(wins, 'win')} in only {count(played, hand_word)} played"
    if record.finished and not record.hands:
        yield f"[opening] has already finished the session, so no {hand_word} can be played"
    for hand in record.hands:
        if clause := _cut_contradiction(hand):
            yield f"in {hand_word} {hand.number}, {clause}"


def _cut_winners(hand: Hand) -> list[int]:
    """Return the seats that the cut for deal leaves in the running, which is one unless it ties.

    A seat cuts again after a tie or a joker, so it may have several cards.
    """
    ranks_by_seat: dict[int, list[int]] = {}
    for seat, card in hand.deal.cuts:
        if card != JOKER:
            ranks_by_seat.setdefault(seat, []).append(card.rank)
    best_of = max if hand.game.HIGH_CUT_DEALS else min
    seats = list(ranks_by_seat)
    while len(seats) > 1 and all(ranks_by_seat[seat] for seat in seats):
        this_round = {seat: ranks_by_seat[seat].pop(0) for seat in seats}
        best_rank = best_of(this_round.values())
        seats = [seat for seat in seats if this_round[seat] == best_rank]
    return seats


def _cut_contradiction(hand: Hand) -> str | None:
    """Return a clause if a hand's cut for deal doesn't lead to its dealer."""
    winners = _cut_winners(hand)
    dealer = hand.deal.dealer
    if not winners or dealer in winners:
        return None
    if hand.standing.last_dealer is not None:
        return "cut_for_deal decides nothing, since the deal passes left after the first"
    seats = listing((seat + 1 for seat in winners), "or")
    return f"cut_for_deal gives the deal to seat {seats}, but dealer is {dealer + 1}, which stands"


def _keys_of(game: Game) -> set[str]:
    return {*game.DEAL_KEYS, *game.OPTIONS}


def _unknown_keys(record: Record, added: AddedKeys) -> Iterator[str]:
    """Yield a clause for each unknown key, at any level, that looks like a mistake."""
    if not record.has_extras:
        return
    from kcorner.storage.tomlfile.unknown_keys import KeyHome, UnknownKeys

    game = record.game
    top_keys = (*TOP_KEYS, *added.top, *PROVENANCE_KEYS)
    top = KeyHome("at the top of the file, above [rules]", top_keys)
    rules = KeyHome("under [rules]", ("preset", *game.OPTIONS), "[rules]")
    opening = KeyHome("under [opening]", OPENING_KEYS, "[opening]")
    players = KeyHome("under [[players]]", (*PLAYER_KEYS, *PLAYER_PROVENANCE_KEYS), "[[players]]")
    hands = KeyHome("under [[hands]]", (*game.DEAL_KEYS, "moves", *added.hand), "[[hands]]")
    homes = [top, rules, opening, players, hands]
    own_keys = set[str]().union(*(home.keys for home in homes))
    for other in map(find_game, GAMES):
        homes.append(KeyHome(f"in a game of {other.TITLE}", _keys_of(other) - own_keys))

    def hint_at_moves(value: object, here: KeyHome) -> str | None:
        if not holds_moves(record, value):
            return None
        if here is hands:
            return f"it {SHOULD_BE_MOVES}"
        return f"it {SHOULD_BE_MOVES}, {hands.where}"

    unknown_keys = UnknownKeys(homes, hint_at_moves)
    at_top = {key: value for key, value in record.extras.items() if key not in _REAL_KEYS_IN_EXTRAS}
    yield from unknown_keys.explain(at_top, top)
    for number, player in enumerate(outside_any_club(record.players), 1):
        for clause in unknown_keys.explain(player.extras, players):
            yield f"in player {number}, {clause}"
    for hand in record.hands:
        for clause in unknown_keys.explain(hand.extras, hands):
            yield f"in {game.HAND} {hand.number}, {clause}"
