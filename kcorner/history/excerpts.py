"""One hand lifted out of its session. Each function raises Illegal for an unfinished hand."""

from dataclasses import replace

from kcorner.core.cards import find_card, labels, words
from kcorner.core.errors import Illegal
from kcorner.core.options import Value, spell
from kcorner.core.record import HUMAN, Hand, Player, Record, bot
from kcorner.core.text import says
from kcorner.storage.saves.provenance import PROVENANCE_KEYS

_NARRATED_KEYS = ("dealer", "cut_for_deal", "deal", "stock")


def _finished(record: Record, index: int) -> Hand:
    hand = record.hands[index]
    if hand.result is None:
        raise Illegal(f"{record.game.HAND} {hand.number} is not finished")
    return hand


def export_hand(record: Record, index: int) -> Record:
    """The hand as a session of its own."""
    hand = _finished(record, index)
    chosen, opening = record.game.stand_alone(record.chosen, hand.standing)
    single = replace(
        Record.new(record.game, chosen, record.players),
        opening=opening,
        started=record.started,
        practice=record.practice,
    ).deal(hand.deal, hand.extras)
    return single.play(*hand.moves)


def _with_symbols(value: object) -> str:
    return " ".join(str(find_card(word) or word) for word in words(str(value)))


def _spelt(value: Value) -> str:
    return f"[{spell(value)}]" if isinstance(value, tuple) else spell(value)


def transcript(record: Record, index: int) -> str:
    """The hand in words, with every card face up."""
    hand = _finished(record, index)
    game = record.game
    names = record.names
    assert hand.result
    deal = game.write_deal(hand.deal)
    seats = game.dealt_in(record.rules, hand.standing)
    title = [game.TITLE, str(record.chosen["preset"]), f"{game.HAND} {record.listed(hand.number)}"]
    rules = ", ".join(f"{key}={_spelt(value)}" for key, value in record.chosen.items())
    heading = [" · ".join(filter(None, [*title, record.started[:10]])), f"Rules: {rules}"]
    dealt = [
        f"{names[seat]} ({record.players[seat].level}): {labels(hand.deal.hands[seat])}"
        for seat in seats
    ] + [
        f"{key.replace('_', ' ').capitalize()}: {_with_symbols(value)}"
        for key, value in deal.items()
        if key not in _NARRATED_KEYS
    ]
    play = [line.text for line in game.narrate(hand.open_view, names)]
    totals = hand.standing.after(hand.deal.dealer, hand.result).totals
    scores = [
        f"{names[seat]}: {hand.result.scores[seat]:+} "
        f"({game.account(hand.open_view, seat)}), total {totals[seat]}"
        for seat in seats
    ]
    return "\n\n".join("\n".join(part) for part in (heading, dealt, play, scores)) + "\n"


def _reseated(players: tuple[Player, ...], chosen: int) -> tuple[Player, ...]:
    person = next((player for player in players if player.human), Player("You", HUMAN))
    level = next((p.level for p in (players[chosen], *players) if not p.human), "normal")
    seated = [bot(level, at) if p.human else p for at, p in enumerate(players)]
    seated[chosen] = players[chosen] if players[chosen].human else person
    return tuple(seated)


def practice_from(record: Record, index: int, moves: int, seat: int) -> Record:
    """A practice session from that position, with the person in `seat` and bots in the rest."""
    hand = _finished(record, index)
    if seat not in record.game.dealt_in(record.rules, hand.standing):
        raise Illegal(f"{says(record.names[seat], 'be')} not in this {record.game.HAND}")
    return replace(
        record.rewound(index, moves),
        players=_reseated(record.players, seat),
        started="",
        practice=True,
        warnings=(),
        extras={key: value for key, value in record.extras.items() if key not in PROVENANCE_KEYS},
    )
