"""Reads a reason as its reader would, and checks it. It shares no code with what words them.

A reason is one or two clauses. Each says something for the advised turn, which must be true of that
turn and false of the other. Only what speaks in a turn's favour is listed, so no other words pass.
"""

import re
from typing import NamedTuple

from kcorner.core.cards import find_card
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on, table_moves
from tests.bots.kings.advice import CARD as _CARD
from tests.bots.kings.advice import Advice, alike, cards_in, ended, winner_by_force, within_turn
from tests.bots.kings.facts import FACTS

_LIST = rf"{_CARD}(?:(?:, | and | or ){_CARD})*(?: and \d+ more)?"
_BLANKS = {
    "CARDS": f"({_LIST})",
    "CARD": f"({_CARD})",
    "KEEP": f"((?:keep|don't free a side for) the {_LIST})",
    "THEIRS": rf"(the {_CARD}|a (?:red|black) \w+)",
    "IT": f"(it|the {_CARD})",
    "WHO": "(your rival|a rival|the next player)",
    "PRICE": r"(a \w+|\d+ \w+s)",
    "NUMBER": r"([\d.]+)",
    "CHOICE": rf"(this way|with the same [a-z ]+|if you [a-z ]+(?:{_LIST})?(?: \w+)?)",
    "REPLY": f"(go out at once|win by waiting|win by playing the {_LIST})",
    "DUTY": "(your rival must move next|if you both pass, your rival must move first)",
}


def _chose(turn, other, words, named=""):
    """The words describe that turn and not the other. "It" and "them" are the `named` cards."""
    if not words.startswith("if you"):
        return sorted(map(str, turn.left)) == sorted(map(str, other.left)) or words == "this way"
    cards = cards_in(words) or cards_in(named)
    verb = words.split()[2]
    if verb in ("move", "leave"):
        moved = [bool(each.event("move", str(cards[0]))) for each in (turn, other)]
        return moved == [verb == "move", verb == "leave"]
    if verb == "free" and turn.fits_at_first(str(cards[0])):
        return False
    player, keeper = (other, turn) if verb == "keep" else (turn, other)
    extra = {
        card: alike(card, player.played) - alike(card, keeper.played) for card in player.played
    }
    total = sum(max(0, more) / alike(card, player.played) for card, more in extra.items())
    unnamed = re.search(r"(\d+) more", words if cards_in(words) else named)
    counted = len(cards) + (int(unnamed[1]) if unnamed else 0)
    return total == counted and all(card in keeper.left and extra.get(card) for card in cards)


def _names_both(a, this, that):
    return _chose(a.better, a.other, this) and _chose(a.other, a.better, that, this)


def _odds(a, better, worse):
    found = [100 * each.wins for each in a.estimates]
    near = abs(found[0] - int(better)) <= 5 and abs(found[1] - int(worse)) <= 5
    return near and int(better) > int(worse) and found[0] > found[1]


def _gains(a, gain, noun):
    right_noun = noun == f"{kings.score_noun(a.better.rules)}s"
    return right_noun and a.gain > 0 and abs(a.gain - float(gain)) <= 0.3 * float(gain) + a.slack


def _scores_more(a, price):
    return a.better.costs(price, a.better.score() - a.other.score())


def _replies(a, reply):
    """The rival's reply beats the other turn, and is not open to it after the advised one."""
    is_open = a.better.lets_out() if reply.startswith("go out") else not a.better.wins()
    return a.other.is_beaten_by(reply) and not is_open


def _only_one_wins(a):
    return a.better.wins() and not (a.other and a.other.wins())


def _is_lost(a):
    return winner_by_force(a.state) != a.better.seat


def _wins_more(a, price):
    return a.better.wins() and a.other.wins() and _scores_more(a, price)


def _loses_less(a, price, this):
    return _is_lost(a) and _scores_more(a, price) and _chose(a.better, a.other, this)


def _baits(a, who):
    waits = any(builds_on(card, other) for card in a.better.left for other in a.better.unseen)
    return waits and a.better.who(who) and a.better.empty_sides() > a.other.empty_sides()


COMPARISONS = {
    "this brings a corner down to its ace, so you collect it": lambda a: (
        a.better.collects() > a.other.collects()
    ),
    "an empty side may tempt WHO to play a card that yours can build on": _baits,
    "you go out first NUMBER% of the time, against NUMBER%": _odds,
    r"on balance that gains about NUMBER (\w+)": _gains,
    "it is a close call, though": Advice.is_close,
    "you go out first NUMBER% of the time CHOICE, and NUMBER% CHOICE": (
        lambda a, better, this, worse, that: _odds(a, better, worse) and _names_both(a, this, that)
    ),
    r"on average you end about NUMBER (\w+) better off CHOICE than CHOICE": (
        lambda a, gain, noun, this, that: _gains(a, gain, noun) and _names_both(a, this, that)
    ),
    "otherwise they REPLY": _replies,
    "(?:after the turn you played, they|instead, your rival) can REPLY": _replies,
    "they (go out|win) CHOICE": lambda a, reply, that: (
        _replies(a, reply) and _chose(a.other, a.better, that)
    ),
    "CHOICE, your rival runs out of safe moves before you do": lambda a, this: (
        _only_one_wins(a) and _chose(a.better, a.other, this)
    ),
    "you win by force either way, but PRICE more CHOICE than CHOICE": lambda a, price, this, that: (
        _wins_more(a, price) and _names_both(a, this, that)
    ),
    "your rival can win by force either way, but you lose PRICE less CHOICE": _loses_less,
}
"""Clauses that speak of both turns at once."""

OPENINGS = {
    "you win by force: ": _only_one_wins,
    "you win by force either way, but PRICE more this way: ": _wins_more,
    "for now, ": lambda a: not a.better.lets_out(),
    "you lose to best play, but ": lambda a: _is_lost(a) and not a.better.lets_out(),
}
"""The solver's verdicts. A clause that says why has to follow."""


def _has_no_move(turn):
    return not table_moves(turn.table, turn.hand)


NO_CHOICE = {
    "the CARD is your last card, so you go out": lambda t, card: (
        t.hand == (find_card(card),) and t.goes_out()
    ),
    "you can go out this turn, in NUMBER moves": lambda t, moves: (
        t.goes_out() and len(t.moves) == int(moves)
    ),
    "the CARD just drawn must be played": lambda t, card: (
        t.table.must_play_drawn and str(t.hand[-1]) == card
    ),
    "none of your cards fits, and no pile can move": _has_no_move,
    "you have no move, and your rival can win by force": lambda t: _has_no_move(t) and not t.wins(),
    "the CARD fits, and you can't end your turn while a card fits": lambda t, card: (
        str(t.moves[0].card) == card and t.rules.must_play and not ended(t.start)
    ),
    "everybody has passed, so you must move": lambda t: not (t.table.moved or t.may_pass()),
}
"""Reasons for going out, or for what the rules demand. There is nothing to weigh."""


def _needs_no_pile_move(a):
    reached = within_turn(a.state, lambda move: move.card in a.better.played)
    return any(set(state.hands[a.better.seat]) == set(a.better.left) for state in reached)


NO_BETTER = {
    "it is a close call: you do about as well CHOICE as CHOICE": lambda a, this, that: (
        a.is_close() and _names_both(a, this, that)
    ),
    "your rival can win by force whatever you do": _is_lost,
    "the order of your moves makes no difference here": _needs_no_pile_move,
    "this is not the best play: you do better CHOICE": lambda a, that: (
        a.gain < 0 and _chose(a.other, a.better, that)
    ),
    "this is not the best play: it gives up a forced win": lambda a: (
        not _is_lost(a) and not a.better.wins()
    ),
}
"""Hints that admit to being no better than another turn, as a weak level's may."""


def _match(table, text, whole=True):
    """The key of the table that the text fits, and the match, or two Nones."""
    for claim in table:
        pattern = re.sub("|".join(_BLANKS), lambda blank: _BLANKS[blank[0]], claim)
        if match := (re.fullmatch if whole else re.match)(pattern, text):
            return claim, match
    return None, None


class Finding(NamedTuple):
    """The sort of reason, the claims that it makes, and what is wrong with it, if anything."""

    sort: str
    claims: list[str]
    fault: str = ""


def _clause_fault(advice, clause):
    """The claim that a clause makes, and its fault or ""."""
    claim, match = _match(FACTS, clause)
    if claim:
        fact = FACTS[claim]
        if not fact.holds(advice.better, *match.groups()):
            return claim, "false of the better turn"
        if advice.other and fact.holds(advice.other, *match.groups()):
            return claim, "true of the other turn too"
        if advice.other and not fact.otherwise(advice.other, *match.groups()):
            return claim, "wrong about the other turn"
        return claim, ""
    claim, match = _match(COMPARISONS, clause)
    if not (claim and advice.other):
        return clause, "says nothing for the move"
    return claim, "" if COMPARISONS[claim](advice, *match.groups()) else "a false comparison"


def check(advice: Advice, reason: str) -> Finding:
    """Hold a reason to the turn that it advises, and to the other."""
    for sort, table, subject in (
        ("no choice", NO_CHOICE, advice.better),
        ("no better", NO_BETTER, advice),
    ):
        claim, match = _match(table, reason)
        if claim:
            true = not advice.is_mark and table[claim](subject, *match.groups())
            return Finding(sort, [claim], "" if true else "false")
    opening, match = _match(OPENINGS, reason, whole=False)
    clauses = reason[match.end() if match else 0 :].split("; ")
    claims, faults = zip(*(_clause_fault(advice, clause) for clause in clauses), strict=True)
    fault = next(filter(None, faults), "")
    if opening:
        fault = fault or ("" if OPENINGS[opening](advice, *match.groups()) else "a false verdict")
    elif not advice.other:
        fault = fault or "compares with nothing"
    elif not (fault or advice.better.goes_out() or re.search("by force|go out at once", reason)):
        fault = "the other turn is better" if advice.gain < -advice.slack else ""
    return Finding("tells two turns apart" if advice.other else "solved, alone", [*claims], fault)
