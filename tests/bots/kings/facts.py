"""The facts that a reason may give for a turn, each with its test. `claims` fills in the blanks."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.core.cards import KING, find_card
from kcorner.games.kings.legality import builds_on
from kcorner.games.kings.scoring import card_cost
from tests.bots.kings.advice import alike, cards_in, ended


def _about(keep, it):
    """The card that "it" or "the 9♦" stands for."""
    [card] = cards_in(keep if it == "it" else it)
    return card


def _keeps(turn, keep):
    needs_side = not turn.fits_at_first(str(cards_in(keep)[0]))
    return turn.keeps(keep) and (keep.startswith("keep") or needs_side)


def _shuts_out(turn, keep, who, theirs, it):
    followers = turn.theirs(theirs)
    builds = followers and all(builds_on(each, _about(keep, it)) for each in followers)
    return _keeps(turn, keep) and turn.who(who) and builds and not turn.has_place(followers[0])


def _lets_in(turn, keep, who, theirs, it):
    return turn.plays(keep) and turn.has_place(turn.theirs(theirs)[0])


def _pins_pile(turn, keep, who, base, it):
    fits = find_card(base) in turn.side_bases and builds_on(find_card(base), _about(keep, it))
    return _keeps(turn, keep) and turn.who(who) and fits and not turn.has_free_side()


def _takes_place(turn, card, twin):
    twin = find_card(twin)
    return turn.plays(card) and twin in turn.unseen and alike(find_card(card), [twin])


def _is_stray(turn, word):
    card = find_card(word)
    tops = [pile[-1] for pile in turn.table.piles + turn.end.table.piles if pile]
    homeless = card.rank < KING and not any(builds_on(card, top) for top in tops)
    return homeless and card in turn.side_bases and turn.plays(word)


def _could_lose_place(turn, word, who, twin):
    card = find_card(word)
    return card in turn.left and turn.has_place(card) and not turn.is_safe(card)


def _saves_pass(turn, price):
    return turn.may_pass() and not turn.passes() and turn.costs(price, turn.rules.pass_cost)


def _has_spare(turn, word):
    return not turn.rules.must_play and turn.is_safe(find_card(word))


def _holds_key(turn, keys, word):
    card = find_card(word)
    return turn.keeps(keys) and all(builds_on(card, key) for key in cards_in(keys))


def _lacks_side_for(turn, word):
    return turn.sides_needed(find_card(word)) > 0 and turn.sides_needed() > 4


def _needs_sides(turn, strays, room):
    cards = cards_in(strays)
    spare = 4 - (turn.sides_needed() - len(cards))
    named = all(card in turn.unseen and turn.sides_needed(card) for card in cards)
    return named and len(cards) > spare == (0 if room == "none" else int(room[-1]))


def _is_zugzwang(turn, duty, plays=None):
    named = plays is None or set(cards_in(plays)) == turn.rivals_plays()
    return named and bool(ended(turn.next)) == ("pass" in duty) and turn.is_zugzwang()


def _moves_the_duty(turn):
    """If the rival passes and the seat passes back, the rival may not pass again."""
    passed = ended(turn.next)
    back = passed and ended(passed)
    return not turn.passes() and (not back or back.table.idle >= 2)


class Fact(NamedTuple):
    """What a clause says of the advised turn, and anything more that it says of the other."""

    holds: Callable
    otherwise: Callable = lambda *_: True


FACTS = {
    "you could have gone out this turn, in NUMBER moves?": Fact(
        lambda t, moves: t.goes_out() and len(t.moves) == int(moves)
    ),
    "you go out before your rival can shed a card": Fact(lambda t: t.goes_out()),
    "KEEP, or WHO could play THEIRS on IT": Fact(_shuts_out, _lets_in),
    "KEEP, or WHO could play THEIRS on IT and collect the corner": Fact(
        lambda t, *words: _shuts_out(t, *words) and t.rules.scoring == "corners",
        lambda t, keep, who, ace, it: (
            t.theirs(ace)[0].rank == 1 and t.exposes(str(_about(keep, it)), slice(4, 8))
        ),
    ),
    "KEEP, or WHO could move the CARD pile onto IT and use the side": Fact(
        _pins_pile, lambda t, keep, *_: t.plays(keep) and t.has_free_side()
    ),
    "putting the CARD on a side leaves no free side for WHO": Fact(
        lambda t, card, who: (
            t.plays(card)
            and find_card(card) in t.side_bases
            and t.who(who)
            and not t.has_free_side()
        ),
        lambda t, *_: t.has_free_side(),
    ),
    "the CARD takes the place where WHO could play the CARD": Fact(
        lambda t, card, who, twin: (
            _takes_place(t, card, twin) and t.who(who) and not t.has_place(find_card(twin))
        ),
        lambda t, card, who, twin: t.has_place(find_card(twin)),
    ),
    "play the CARD now, or WHO could take its place with the CARD": Fact(
        lambda t, card, who, twin: _takes_place(t, card, twin) and t.who(who), _could_lose_place
    ),
    "the CARD fits on no pile, so a free side is your chance to play it": Fact(
        _is_stray, lambda t, card: t.keeps(card)
    ),
    "the CARD makes a place for your CARD": Fact(
        lambda t, card, follower: (
            t.plays(card) and t.event("play", follower, card) and not t.fits_at_first(follower)
        ),
        lambda t, card, follower: t.keeps(follower),
    ),
    "the CARD pile can move onto the CARD, which frees a side for your CARD": Fact(
        lambda t, base, card, filler: (
            t.plays(card) and t.frees_side(base, filler, card) and not t.fits_at_first(filler)
        ),
        lambda t, base, card, filler: t.keeps(filler),
    ),
    "moving the CARD pile frees a side for your CARD": Fact(
        lambda t, base, filler: t.frees_side(base, filler) and not t.fits_at_first(filler),
        lambda t, base, filler: t.keeps(filler),
    ),
    "moving the CARD pile frees a side for your CARD before WHO can use it": Fact(
        lambda t, base, filler, who: (
            t.frees_side(base, filler) and t.who(who) and not t.has_free_side()
        ),
        lambda t, base, filler, who: t.keeps(filler) and t.has_free_side(),
    ),
    "play the CARD now: left in your hand, it costs you PRICE if WHO goes out": Fact(
        lambda t, card, price, who: (
            t.plays(card) and t.who(who) and t.costs(price, card_cost(t.rules, find_card(card)))
        )
    ),
    "playing the CARD saves you PRICE, which is what a pass costs": Fact(
        lambda t, card, price: t.plays(card) and _saves_pass(t, price), lambda t, *_: t.passes()
    ),
    "moving the CARD pile saves you PRICE, which is what a pass costs": Fact(
        lambda t, base, price: t.event("move", base) and _saves_pass(t, price),
        lambda t, *_: t.passes(),
    ),
    "keep the CARD to save a pass next turn: nobody can take its place": Fact(
        lambda t, card: _has_spare(t, card) and t.rules.pass_cost,
        lambda t, _: not any(map(t.is_safe, t.left)),
    ),
    "you may not pass, and moving the CARD pile lets you keep all your cards": Fact(
        lambda t, base: t.event("move", base) and not (t.may_pass() or t.table.moved or t.played)
    ),
    # Endings
    "this leaves your rival no card to play": Fact(lambda t: not t.rivals_plays()),
    "your rival's CARD is stuck while you keep the CARDS": Fact(
        lambda t, card, keys: _holds_key(t, keys, card) and t.is_stuck(card),
        lambda t, card, keys: not t.is_stuck(card),
    ),
    "your rival's CARD is stuck, with no pile or side to go on": Fact(lambda t, c: t.is_stuck(c)),
    "while you keep the CARD, your rival's CARD needs a side, and there are too few": Fact(
        lambda t, key, card: (
            _holds_key(t, key, card) and t.theirs(card) and _lacks_side_for(t, card)
        )
    ),
    "while you keep the CARD, the CARD pile blocks a side that your rival needs": Fact(
        lambda t, key, base: (
            _holds_key(t, key, base)
            and find_card(base) in t.side_bases
            and _lacks_side_for(t, base)
        )
    ),
    "the CARD takes the place that your rival's CARD needs": Fact(
        lambda t, card, twin: (
            _takes_place(t, card, twin) and (t.is_stuck(twin) or _lacks_side_for(t, twin))
        )
    ),
    "the CARD takes a side that your rival needs for the CARD": Fact(
        lambda t, card, stray: (
            t.plays(card)
            and find_card(card) in t.side_bases
            and t.theirs(stray)
            and _lacks_side_for(t, card)
            and _lacks_side_for(t, stray)
        )
    ),
    r"your rival needs a side for the CARDS, and can have (none|only \d)": Fact(_needs_sides),
    "DUTY, and their only play, the CARD, lets you go out": Fact(_is_zugzwang),
    "DUTY, and playing the CARDS lets you go out": Fact(_is_zugzwang),
    "DUTY, and any move lets you go out": Fact(_is_zugzwang),
    "keep the CARD as a spare move, for when you may not pass": Fact(_has_spare),
    "after a move, your rival must move before you do, but not after a pass": Fact(_moves_the_duty),
}
