"""A refusal is short, keeps hidden cards hidden, and comes before any work on a huge value."""

import re
from random import Random

import pytest

from kcorner.core.cards import PACK, codes
from kcorner.core.errors import GameError, Unreadable
from kcorner.core.text import VALUE_LIMIT, normalise_width
from kcorner.core.values import quote_move, read_word
from kcorner.games import kings, liverpool
from kcorner.storage import saves
from tests.long_deals import long_liverpool
from tests.random_games import dealt, new_record, played_out
from tests.rules.liverpool_positions import pack_of, position, refusal

LONGEST_MESSAGE = 200
GAMES = pytest.mark.parametrize("game", [kings, liverpool], ids=["kings", "liverpool"])
LONG_MOVES = [
    ("p1 lay ", "7D ", "m1"),
    ("p1 lay ", "7D m1 / ", "2D m1"),
    ("p1 lay ", "Jk=8S ", "m2"),
    ("p1 swap ", "5S ", "m2"),
    ("p1 call ", "7D ", "m1"),
    ("p1 down ", "7D ", "/ 4S 4H 4D"),
    ("p1 down ", "7D 8D ", "/ 4S 4H 4D"),
    ("p1 down ", "7D 7D 8D ", "/ 4S 4H 4D"),
    ("p1 down ", "JC Jk Jk Jk / ", "4S 4H 4D"),
    ("p1 down 7D ", "Jk ", "/ 4S 4H 4D"),
    ("p1 discard ", "7D ", ""),
    ("p1 cut ", "9", ""),
    ("p1 play ", "7D ", "NW"),
    ("chance stock ", "7D ", ""),
]


def repeated(start, part, end, length):
    return start + part * ((length - len(start + end)) // len(part)) + end


def cards_named(message):
    examples_cut = message.partition("such as")[0]
    return re.findall(r"(?:10|[2-9AJQK])[SHCD♠♥♣♦]", examples_cut)


def fresh(game, **given):
    return dealt(new_record(game, 4, given), Random(0))


def refusal_of_deal(game, **changes):
    hand = fresh(game).current_hand
    with pytest.raises(GameError) as caught:
        deal = game.read_deal({**game.write_deal(hand.deal), **changes})
        game.start(hand.rules, hand.standing, deal)
    assert len(str(caught.value)) <= LONGEST_MESSAGE
    return str(caught.value)


@GAMES
@pytest.mark.parametrize("parts", LONG_MOVES, ids="".join)
def test_a_huge_move_is_refused_by_its_length(game, parts):
    with pytest.raises(
        Unreadable, match=r"^a move can have at most 10,000 characters, not [\d,]+$"
    ):
        game.read_move(repeated(*parts, 600_000))


@pytest.mark.parametrize("parts", LONG_MOVES, ids="".join)
@pytest.mark.parametrize("phase", ["play", "remake"])
@pytest.mark.parametrize("owner", [1, 2])
@pytest.mark.parametrize("deal", [1, 2])
def test_a_move_just_within_the_limit_gets_a_short_refusal(parts, phase, owner, deal):
    down = {owner: "7S 7H 7C / 4S Jk 6S 7S"}
    state = position("7D 2D", phase=phase, down=down, deal=deal, preset="family")
    with pytest.raises(GameError) as caught:
        liverpool.apply(state, liverpool.read_move(repeated(*parts, VALUE_LIMIT)))
    assert len(str(caught.value)) <= LONGEST_MESSAGE
    assert "at most 10,000" not in str(caught.value)


def test_the_limit_is_more_than_laying_off_every_card_of_three_packs_one_by_one():
    text = "p1 " + " / ".join(["lay Jk=10C on meld 24"] * len(pack_of(8)))
    assert len(liverpool.read_move(text).plays) == len(pack_of(8))


@GAMES
@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("stock", "7D " * 200_000, "stock can have at most 10,000 characters"),
        ("stock", ["7D"] * 200_000, "stock can have at most 10,000 characters"),
        ("deal", ["7D " * 200_000] * 4, "deal, seat 1 can have at most 10,000 characters"),
        ("deal", [""] * 200_000, "deal has 200,000 hands"),
        ("cut_for_deal", "p1 7D " * 200_000, "cut_for_deal can have at most 10,000 characters"),
        ("stock", codes(PACK * 50), "times"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "list",
)
def test_a_huge_deal_is_refused_briefly(game, key, value, reason):
    assert reason in refusal_of_deal(game, **{key: value})


def test_text_beyond_the_limit_is_not_normalised_which_could_take_minutes():
    accents = "a" + "\u0301\u0323" * VALUE_LIMIT
    assert normalise_width(accents) is accents
    assert normalise_width("ｐ１ ｅｎｄ") == "p1 end"


@GAMES
@pytest.mark.parametrize("between", ["", ";", "-", "_", "/", "|"])
def test_a_stock_with_the_wrong_separator_is_not_quoted(game, between):
    stock = between.join(card.code for card in fresh(game).current_hand.deal.stock)
    message = refusal_of_deal(game, stock=stock)
    assert "run together" in message
    assert not cards_named(message)


@GAMES
@pytest.mark.parametrize("key", ["deal", "dealer"])
def test_cards_in_the_wrong_place_are_not_quoted(game, key):
    message = refusal_of_deal(game, **{key: codes(fresh(game).current_hand.deal.hands[1])})
    assert message.endswith("not a string of cards")


def test_a_word_that_only_sounds_like_cards_is_quoted():
    with pytest.raises(Unreadable, match="not 'fast as that'"):
        read_word("fast as that", "level", ["easy"])


@GAMES
def test_a_card_dealt_too_often_is_named_but_not_where_it_lies(game):
    deal = fresh(game).current_hand.deal
    message = refusal_of_deal(game, stock=codes((deal.hands[1][0], *deal.stock[1:])))
    assert cards_named(message) == [deal.hands[1][0].code, deal.stock[0].code]
    assert not re.search("seat|hand|stock", message)


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("chance stock QH 4S 9D", "'chance stock …'"),
        ("Chance Stok q♥, QX, 4♠, 9♦", "'Chance Stok …'"),
        ("p1 play QH NW", "'p1 play QH NW'"),
        ("p1 down 7S 7H 7D", "'p1 down 7S 7H 7D'"),
    ],
)
def test_a_move_is_quoted_without_the_cards_that_it_leaves_face_down(typed, quoted):
    assert quote_move(typed) == quoted


def test_a_file_with_a_bad_remade_stock_does_not_show_its_order(tmp_path):
    path = tmp_path / "game.toml"
    text = re.sub(r"(chance stock .*) \w+\"", r'\1"', saves.dumps(long_liverpool(2)))
    path.write_text(text, encoding="utf-8")
    with pytest.raises(saves.BadFile, match=r"\('chance stock …'\): the new stock .* is missing"):
        saves.load(path)


def test_a_hand_that_must_go_down_whole_does_not_show_what_is_left():
    runs = "4S 5S 6S 7S / 4H 5H 6H 7H / 4C 5C 6C 7C"
    state = position(runs.replace("/", "") + " KD 2D", deal=7)
    assert not cards_named(refusal(state, f"down {runs}"))


def reason_for(game, state, move):
    try:
        game.apply(state, move)
    except GameError as error:
        return str(error)
    return ""


@pytest.mark.parametrize(
    ("game", "given"),
    [(kings, {"draw": "until-playable"}), (liverpool, {"preset": "family"})],
    ids=["kings", "liverpool"],
)
def test_no_refusal_names_a_card_that_is_not_in_the_move_or_face_up(game, given):
    rng = Random(1)
    named = 0
    for _ in range(4):
        hand = played_out(dealt(new_record(game, 4, given), rng), rng).hands[0]
        for state in hand.positions():
            table = state.table
            piles = (
                table.piles if game is kings else [table.discards, *(m.cards for m in table.melds)]
            )
            for move in rng.sample(hand.moves, 8):
                move = move._replace(seat=game.to_act(state) or 0)
                reason = reason_for(game, state, move)
                public = {str(card) for pile in piles for card in pile}
                public.update(cards_named(game.describe_move(move)))
                shown = cards_named(reason.partition("which takes")[0])
                assert public.issuperset(shown), reason
                assert len(reason) <= LONGEST_MESSAGE
                named += len(shown)
    assert named > 100
