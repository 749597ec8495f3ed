"""Reads a Liverpool reason, and checks that it tells the better move from the other.

It shares nothing with the code that writes reasons. `wordings` says how to measure each claim, and
the measure is taken of both moves. A reason must give the right figures, the two measures must
differ, and the better move must have the better one. A reason that can't be read is wrong.
"""

import re
from functools import reduce

from kcorner.core.cards import JOKER, find_card
from kcorner.games import liverpool
from kcorner.games.liverpool.model import Move
from tests.bots.liverpool.advised import Choice
from tests.bots.liverpool.wordings import DRAWBACKS, LATER_FIT, NO_DIFFERENCE, REASONS, WANTED

_CARD = r"(?:(?:10|[2-9AJQK])[♠♥♣♦]|Jk)"
_BLANKS = {
    "CARDS": rf"(?:other )?({_CARD}(?: {_CARD})*)",
    "CARD": f"({_CARD})",  # The card that the better move discards, or that is on offer.
    "KEPT": f"((?:a wild )?{_CARD}|a joker)",  # The card that the other move discards.
    "WHO": r"(the next player|the player before you|the player after next|the player in seat \d)",
    "#": r"(\d+)",
}
_OPPOSITE = {"take": "draw", "draw": "take", "buy": "pass", "pass": "buy", "call": "pass"}


def _read(table, text):
    """Return the wording in the table that the text has, and each of its blanks with its words."""
    for wording in table:
        pattern = re.sub("|".join(_BLANKS), lambda blank: _BLANKS[blank[0]], wording)
        if match := re.fullmatch(pattern, text):
            kinds = re.findall("|".join(_BLANKS) + r"|(?<!\\)\((?!\?)", wording)
            return wording, list(zip(kinds, match.groups(), strict=True))
    return None, []


def _card(text, rules):
    card = JOKER if text == "a joker" else find_card(text.removeprefix("a wild "))
    return card.as_wild() if card in rules.wilds else card


def _measure(table, text, good, other):
    """Return the text's measures of the two moves, or None if what it says is false."""
    wording, blanks = _read(table, text)
    readers = {
        "CARDS": lambda words: [_card(word, good.table.rules) for word in words.split()],
        "WHO": good.seat_of,
        "#": int,
        "(": str,
    }
    named = {"CARD": good.card, "KEPT": other.card if other.discarding else None}
    arguments = []
    for kind, words in blanks:
        if kind not in named:
            arguments.append(None if words is None else readers[kind](words))
        elif words is not None and _card(words, good.table.rules) != named[kind]:
            return None
    return table[wording](good, other, *arguments) or None


def wording_of(reason):
    """Return the wording of a reason's main claim, with its blanks left open."""
    return _read(REASONS | NO_DIFFERENCE, reason.partition("; that outweighs ")[0])[0]


def other_plans(state, better, reason):
    """Return what a hint sets its move against: the discard that it names, or else every one."""
    first = better[0]
    if first.kind in _OPPOSITE:
        return [(Move(first.seat, _OPPOSITE[first.kind]),)]
    if len(state.hands[first.seat]) == 1:
        return []  # The last card goes out, whether it is laid off or discarded.
    _, blanks = _read(REASONS | NO_DIFFERENCE, reason.partition("; that outweighs ")[0])
    hand = set(state.hands[first.seat])
    kept = [words for kind, words in blanks if kind == "KEPT" and words]
    named = {_card(words, state.table.rules) for words in kept} & hand
    others = hand - {first.card} if first.kind == "discard" else hand
    return [(Move(first.seat, "discard", (card,)),) for card in sorted(named or others)]


def _unweighed(good, other, reason):
    """Return what plainly speaks for the other move, if the reason is silent about it."""
    if good.kind in ("draw", "pass") and other.picks_up and good.offer_is_useful:
        return "" if re.search("help, but|off, but|its help", reason) else "the card's use"
    if good.kind == "take" and not good.offer_is_useful and good.useful_draws:
        return "" if f"{good.useful_draws}%" in reason else "the draw's chance"
    if good.kind == "buy":
        return "" if re.search("outweighs|too small", reason) else "the penalty card"
    if not (good.discarding and other.discarding) or good.plan[:-1] != other.plan[:-1]:
        return ""
    if good.short(good.left) > other.short(other.left):
        return "" if "outweighs being" in reason else "the setback"
    if "outweighs" in reason or "only card" in reason:
        return ""
    if good.feeds and not other.feeds:
        return "the rival's lay-off"
    if other.card.wild or good.short(good.left) < other.short(other.left):
        return ""
    if good.fits(good.card) and not good.fits(other.card):
        return "the lost lay-off"
    return "the points" if good.cost(other.card) >= good.cost(good.card) + 5 else ""


def _faults_against(good, other, reason):
    claim, _, drawback = reason.partition("; that outweighs ")
    measures = _measure(REASONS, claim, good, other)
    if measures is None:
        yield "false"
    elif measures[0] == measures[1]:
        yield "as true of the other move"
    elif measures[0] < measures[1]:
        yield "in the other move's favour"
    if drawback:
        known = _read(DRAWBACKS, drawback)[0]
        if not (known and _measure(DRAWBACKS, drawback, good, other)):
            yield "no such drawback"
    if silent := _unweighed(good, other, reason):
        yield f"doesn't weigh {silent}"


def faults(state, better, reason, played=None):
    """Return what is wrong with the reason for a hint or, given the plan `played`, a mark."""
    wording = wording_of(reason)
    if wording is None:
        return ["unreadable"]
    good = Choice(state, better)
    is_forced = better[0].kind == "cut" or not other_plans(state, better, reason)
    others = [] if is_forced else [played] if played else other_plans(state, better, reason)
    if good.gives_up and len(better) == 1 and not played and "short, not" not in reason:
        return ["doesn't weigh the setback"]
    if wording in NO_DIFFERENCE:
        choices = [Choice(state, plan) for plan in others] or [good]
        is_true = any(_measure(NO_DIFFERENCE, reason, good, other) for other in choices)
        return [] if is_true else ["false"]
    if is_forced:
        goes_out = not reduce(liverpool.apply, better, state).hands[good.seat]
        bonus = state.table.rules.out_bonus
        said = "that empties your hand" + (f", which takes {bonus} off" if bonus else "")
        return [] if goes_out and reason == said else ["there is no other move"]
    found = (_faults_against(good, Choice(state, plan), reason) for plan in others)
    return sorted({fault for faults_found in found for fault in faults_found})


def guesses(state, better, reason):
    """Return the two chances that a reason guesses at, if any, each with whether it was so."""
    claim = reason.partition("; that outweighs ")[0]
    wording, blanks = _read((WANTED, LATER_FIT), claim)
    if wording is None:
        return []
    good = Choice(state, better)
    words = dict(blanks)
    cards = (_card(words["KEPT"]), good.card)
    if wording == WANTED:
        truths = [good.really_wants(good.seat_of(words["WHO"]), card) for card in cards]
    else:
        truths = [good.really_building_for(card) for card in cards]
    return list(zip([int(said) for kind, said in blanks if kind == "#"], truths, strict=True))
