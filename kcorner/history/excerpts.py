"""One hand lifted out of its session: as a game of its own, a transcript, or a practice game.

Each function takes the hand's index in `record.hands`, and raises Illegal if it is unfinished.
"""

from dataclasses import replace

from kcorner.core.cards import find_card, labels, words
from kcorner.core.errors import Illegal
from kcorner.core.options import Value, spell
from kcorner.core.record import HUMAN, Hand, Player, Record, bot
from kcorner.core.text import with_verb
from kcorner.history.takeovers import takeovers, with_takeovers
from kcorner.storage.saves.provenance import PROVENANCE_KEYS, outside_any_club

_KEYS_TOLD_ELSEWHERE = ("dealer", "cut_for_deal", "deal", "stock")
"""The keys of a deal that a transcript covers in its list of hands, or in its account of play."""


def _finished_hand(record: Record, index: int) -> Hand:
    hand = record.hands[index]
    if hand.result is None:
        raise Illegal(f"{record.game.HAND} {hand.number} is not finished")
    return hand


def export_hand(record: Record, index: int) -> Record:
    """Return the hand as a session of its own."""
    hand = _finished_hand(record, index)
    chosen, opening = record.game.single_hand_session(record.chosen, hand.standing)
    session = replace(
        Record.new(record.game, chosen, outside_any_club(record.players)),
        opening=opening,
        started=record.started,
        practice=record.practice,
    )
    played = session.deal(hand.deal, hand.extras).play(*hand.moves)
    return played.with_last(replace(played.hands[-1], stand_in_moves=hand.stand_in_moves))


def _with_suit_symbols(value: object) -> str:
    """Return a value from a deal with each card in it as it is shown, such as Q♥ for QH."""
    return " ".join(str(find_card(word) or word) for word in words(str(value)))


def _spell_rule(value: Value) -> str:
    return f"[{spell(value)}]" if isinstance(value, tuple) else spell(value)


def _heading_lines(record: Record, hand: Hand) -> list[str]:
    game = record.game
    title = [
        game.TITLE,
        str(record.chosen["preset"]),
        f"{game.HAND} {record.shown_number(hand.number)}",
    ]
    if record.started:
        title.append(record.started[: len("YYYY-MM-DD")])
    rules = ", ".join(f"{key}={_spell_rule(value)}" for key, value in record.chosen.items())
    return [" · ".join(title), f"Rules: {rules}"]


def _deal_lines(record: Record, hand: Hand) -> list[str]:
    """Return a line for each seat's cards, and one for each thing that was dealt face up."""
    lines = []
    for seat in record.game.dealt_in(record.rules, hand.standing):
        level = record.players[seat].level
        lines.append(f"{record.names[seat]} ({level}): {labels(hand.deal.hands[seat])}")
    for key, value in record.game.write_deal(hand.deal).items():
        if key not in _KEYS_TOLD_ELSEWHERE:
            label = key.replace("_", " ").capitalize()
            lines.append(f"{label}: {_with_suit_symbols(value)}")
    return lines


def _score_lines(record: Record, hand: Hand) -> list[str]:
    assert hand.result
    totals = hand.standing.after(hand.deal.dealer, hand.result).totals
    lines = []
    for seat in record.game.dealt_in(record.rules, hand.standing):
        score = hand.result.scores[seat]
        account = record.game.explain_score(hand.open_view, seat)
        lines.append(f"{record.names[seat]}: {score:+} ({account}), total {totals[seat]}")
    return lines


def transcript(record: Record, index: int) -> str:
    """Return the hand in words, with every card face up."""
    hand = _finished_hand(record, index)
    log = record.game.narrate(hand.open_view, record.names)
    log = with_takeovers(log, takeovers(hand, record.names), len(hand.moves))
    paragraphs = [
        _heading_lines(record, hand),
        _deal_lines(record, hand),
        [line.text for line in log],
        _score_lines(record, hand),
    ]
    if record.given_up_by is not None and hand is record.finished_hands[-1]:
        name = record.names[record.given_up_by]
        paragraphs.append([f"{name} then gave up the {record.game.SESSION}."])
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def _practice_players(players: tuple[Player, ...], own_seat: int) -> tuple[Player, ...]:
    """Return the players with one person, in `own_seat`, and bots in all the other seats.

    The person is whoever had that seat, or else the first at the table. New bots have the level of
    the bot that had that seat, or else of the first bot.
    """
    own_seat_first = (players[own_seat], *players)
    person = next((player for player in own_seat_first if player.human), Player("You", HUMAN))
    level = next((player.level for player in own_seat_first if not player.human), "normal")
    seated = [bot(level, seat) if player.human else player for seat, player in enumerate(players)]
    seated[own_seat] = person
    return tuple(seated)


def _with_bots_moves_marked(hand: Hand, seat: int, was_person: bool) -> Hand:
    """Return a hand for practice in `seat`, with that seat's moves marked where a bot made them."""
    moves = hand.stand_in_moves if was_person else range(len(hand.moves))
    marked = frozenset(index for index in moves if hand.moves[index].seat == seat)
    return hand if marked == hand.stand_in_moves else replace(hand, stand_in_moves=marked)


def practice_from(record: Record, index: int, moves: int, seat: int) -> Record:
    """Return a practice session from after that many `moves` of a hand, for a person in `seat`."""
    hand = _finished_hand(record, index)
    if seat not in record.game.dealt_in(record.rules, hand.standing):
        raise Illegal(f"{with_verb(record.names[seat], 'be')} not in this {record.game.HAND}")
    rewound = record.rewound(index, moves)
    was_person = record.players[seat].human
    return replace(
        rewound,
        hands=tuple(_with_bots_moves_marked(each, seat, was_person) for each in rewound.hands),
        players=_practice_players(outside_any_club(record.players), seat),
        started="",
        practice=True,
        warnings=(),
        extras={key: value for key, value in record.extras.items() if key not in PROVENANCE_KEYS},
    )
