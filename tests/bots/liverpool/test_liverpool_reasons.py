"""Liverpool's reasons tell the better move from the other, and follow what decided the choice."""

from itertools import islice
from pathlib import Path

import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.bots.liverpool import differences
from kcorner.bots.liverpool.reasons import fault, ranking
from kcorner.core.cards import codes
from kcorner.core.events import EventLog
from kcorner.games import liverpool
from kcorner.games.liverpool.model import Event
from kcorner.storage.saves import load
from kcorner.ui.draw.canvas import wrap
from tests.benchmarks.liverpool_reasons import HINT_COLUMNS, advice
from tests.bots.liverpool import claims
from tests.rules.liverpool_positions import after, cards, look, position

CASES = Path(__file__).with_name("cases")
BOOKS = "9S 9H 9D / QS QH QD"
RUN = "4C 5C 6C 7C"
PAIRS = "4S 4H 8S 8H 2C 3D 5C 6D 9H JS"


def plan_of(state, moves):
    seat = state.table.to_act
    return [liverpool.read_move(f"p{seat + 1} {move}") for move in moves.split(",")]


def on_offer(hand, card, **given):
    return position(hand, phase="draw", discards=card, **given)


def to_buy(hand, card, **given):
    return after(position("2S", hand, phase="draw", discards=card, **given), "draw")


def having_taken(state, seat, taken):
    return state._replace(events=EventLog(Event("take", seat - 1, card) for card in cards(taken)))


def deciding(monkeypatch, aspect):
    """As if `expert` had found that only that aspect mattered."""
    weights = dict.fromkeys(differences.ASPECTS, -1.0) | {aspect: 9.0}
    monkeypatch.setattr(ranking, "weigh", lambda *_: weights)


# fmt: off
HINTS = [
    (on_offer("4S 4H 4D 8S 8H KC", "8D"), "take", "contract",
     "8♦ goes with your 8♥ 8♠ and completes the contract; only 9% of draws would do that"),
    (on_offer("4S 4H 8S 8H KC", "8D"), "take", "contract",
     "8♦ goes with your 8♥ 8♠ and leaves you 1 card short, not 2; only 15% of draws would do that"),
    (on_offer("5S 6S 7S 8S 2D 2H QC 4C JC 7H", "AC", deal=2), "take", "contract",
     "A♣ goes with your J♣ Q♣; that outweighs a draw's 10% chance of helping"),
    (on_offer(PAIRS, "JD"), "take", "contract",
     "J♦ goes with your J♠ and lifts your useful draws from 16% to 23%"),
    (on_offer(PAIRS, "2D"), "take", "points",
     "2♦ costs 2 points, and the average draw 8; that outweighs a draw's 16% chance of helping"),
    (on_offer(PAIRS, "KD"), "take", "gift",
     "this is a matter of judgement: nothing that you can count favours it"),
    (on_offer(PAIRS, "KD"), "draw", "contract",
     "K♦ brings the contract no nearer, and 16% of draws would"),
    (on_offer(PAIRS, "JD"), "draw", "contract",
     "J♦ goes with your J♠ but brings the contract no nearer, and 16% of draws would"),
    (on_offer("4S 4H 4D 8S 8H 8D 2C", "KD"), "draw", "points",
     "you hold the contract: K♦ can't be laid off, and 14% of draws could"),
    (on_offer("4S 4H 4D 8S 8H 8D", "8C", must_discard=True), "take", "lay-offs",
     "8♣ can be laid off once you are down; only 13% of draws could be laid off"),
    (having_taken(on_offer("6S 2S 7H", "AC", down={1: BOOKS}), 3, "AH AD"), "take", "lay-offs",
     "A♣ (75%) beats a draw (16%) for fitting a rival's next meld; "
     "that outweighs a draw's 15% chance of a lay-off"),
    (on_offer("8C KD", "8C", down={1: RUN}), "draw", "lay-offs",
     "8♣ adds no lay-off, and 8% of draws would"),
    (on_offer("4S KC", "9C", down={1: BOOKS}), "take", "lay-offs",
     "9♣ can go on meld 1; only 13% of draws could be laid off"),
    (on_offer("8C KD", "9C", down={1: RUN}), "take", "lay-offs",
     "9♣ can be laid off with cards that you hold; only 7% of draws could be laid off"),
    (to_buy(PAIRS, "8D"), "buy", "contract",
     "8♦ goes with your 8♥ 8♠ and leaves you 1 card short, not 2; that outweighs the penalty card"),
    (to_buy(PAIRS, "KD"), "pass", "points",
     "K♦ brings the contract no nearer, and buying it adds about 18 points to your hand"),
    (to_buy(PAIRS, "8D"), "pass", "points",
     "8♦ would help, but buying it adds about 16 points to your hand, "
     "while 15% of draws help for free"),
    (to_buy(PAIRS, "8D", down={3: BOOKS}), "pass", "points",
     "8♦ would help, but buying it adds about 16 points to your hand, with a rival nearly out"),
    (to_buy(PAIRS, "8D", buys=1), "pass", "lay-offs",
     "8♦ would help, but buying it adds about 16 points to your hand, and uses your last buy"),
    (position("4S 4H 8S 8H KC"), "discard KC", "points",
     "K♣ is the only card that can go without setting you back"),
    (position("QC 8D 4S 4H 2S 2H", "5C", down={2: BOOKS}), "discard 8D", "gift",
     "the next player could lay off Q♣ and go out, but can't lay off 8♦"),
    (position("AS AH 4S 4H 4D 2C", "5C", down={2: BOOKS}), "discard AS", "points",
     "with a rival nearly out, shed points: A♠ costs 15, and 2♣ only 2; "
     "that outweighs being 2 cards short, not 1"),
    (position("AS AH 4S 4H 4D 2C", remakes=0), "discard AS", "points",
     "with the stock low, shed points: A♠ costs 15, and 2♣ only 2; "
     "that outweighs being 2 cards short, not 1"),
    (position("8S 8H 4S 4H 4D 7C", stock="2D " * 60), "discard 8S", "points",
     "this is a matter of judgement: nothing that you can count favours it, "
     "and it leaves you 2 cards short, not 1"),
    (position("2S 2H", down={1: BOOKS}), "discard 2H", "points",
     "there is little to choose between 2♥ and 2♠"),
    (position("9C QC 4S 2S 3S", down={1: BOOKS}), "lay 9C m1 / QC m2, discard 4S", "points",
     "laying off 9♣ Q♣ sheds 19 points that you could be caught with"),
    (position("9C 4S", down={1: BOOKS}), "lay 9C m1, discard 4S", "points",
     "that empties your hand"),
]
MARKS = [
    (position(f"{PAIRS} KC"), "discard 8H", "discard KC", "contract", "broke up a meld",
     "8♥ goes with your 8♠: without it you are 3 cards short, not 2"),
    (position("4S 4H 4D 8S 8H 7S 7H KC"), "discard 7S", "discard KC", "contract",
     "kept the weaker cards",
     "7♠ goes with your 7♥: keep it and 16% of draws help you, against 10% with K♣"),
    (position("4S 4H 4D 8S 8H KS KH 2C"), "discard KS", "discard 2C", "contract",
     "kept the weaker cards",
     "keep K♠ and 15% of draws help you, against 10% with 2♣; "
     "that outweighs holding 8 more points"),
    (position(f"{PAIRS} KC"), "discard 2C", "discard KC", "points", "kept a costly card",
     "K♣ sheds 10 points, and 2♣ only 2"),
    (having_taken(position(f"{PAIRS} KC"), 2, "2D"), "discard 2C", "discard KC", "gift",
     "fed a rival",
     "having picked up 2♦, the next player is likelier to want 2♣ (88%) than K♣ (5%)"),
    (having_taken(position(f"{PAIRS} KC"), 4, "2D"), "discard 2C", "discard KC", "lay-offs",
     "threw away a lay-off",
     "2♣ (55%) is likelier than K♣ (6%) to fit a meld that a rival is building"),
    (position(f"{PAIRS} KC", down={3: BOOKS}, calls=True), "discard 9H", "discard KC", "gift",
     "fed a rival", "the player after next could call 9♥, but not K♣"),
    (position(f"{PAIRS} KC", down={3: BOOKS}), "discard 9H", "discard KC", "lay-offs",
     "threw away a lay-off", "9♥ can go on meld 1 once you are down, and K♣ fits no meld"),
    (position("6S 6H 6C 6C 5C 8D 4D AD"), "discard 6S", "discard 5C", "lay-offs",
     "threw away a lay-off",
     "6♠ can go on your own 6♣ 6♣ 6♥ later, and 5♣ can't; "
     "that outweighs useful draws falling from 32% to 29%"),
    (position("5H 6H 7H 8H 9H 2C 2D KS", deal=2), "discard 9H", "discard KS", "lay-offs",
     "threw away a lay-off", "9♥ can go on your own 5♥ 6♥ 7♥ 8♥ later, and K♠ can't"),
    (position("9C KD", down={1: RUN}), "discard 9C", "discard KD", "lay-offs",
     "threw away a lay-off", "9♣ can go on meld 1 after 8♣, and K♦ is further from any meld"),
    (position("4S 4H 8S 8H Jk KC"), "discard Jk", "discard KC", "points", "wasted a joker",
     "a joker stands for any card, and K♣ only for itself"),
    (position("Jk 2D KD", down={1: RUN}), "lay Jk=8C m1, discard KD", "discard KD", "points",
     "wasted a joker",
     "that keeps a joker, which stands for any card; that outweighs holding 15 more points"),
    (position("Jk 9C 2D KD", down={1: RUN}), "lay Jk=3C m1, discard KD", "lay Jk=8C m1, discard KD",
     "lay-offs", "tabled the wrong cards",
     "that leaves a place to lay off 9♣, and your way doesn't"),
    (position("9C 2D KD", down={1: BOOKS}), "discard 9C", "lay 9C m1, discard KD", "points",
     "missed a lay-off", "laying off 9♣ leaves you holding 2 points, not 12"),
    (position("4S 4H 4D 8S 8H 8D KC 2C"), "discard KC", "down 4S 4H 4D / 8S 8H 8D, discard KC",
     "points", "didn't go down", "going down now sheds 36 points that you could be caught with"),
]
# fmt: on


@pytest.mark.parametrize(("state", "moves", "aspect", "reason"), HINTS, ids=range(len(HINTS)))
def test_a_hint_tells_of_what_decided_it(monkeypatch, state, moves, aspect, reason):
    deciding(monkeypatch, aspect)
    given = bots.explain(look(state), plan_of(state, moves))
    assert given == reason
    assert not claims.faults(state, plan_of(state, moves), given)


@pytest.mark.parametrize("mark", MARKS, ids=range(len(MARKS)))
def test_a_mark_tells_of_what_decided_it_and_has_a_kind(monkeypatch, mark):
    state, *plans, aspect, kind, reason = mark
    deciding(monkeypatch, aspect)
    played, better = (plan_of(state, moves) for moves in plans)
    given = fault(look(state), played, better)
    assert (str(given), given.kind) == (reason, kind)
    assert not claims.faults(state, better, reason, played)


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_a_discard_is_spare_or_owns_up_to_the_setback(level):
    state = load(CASES / "breaks-a-run-unexplained.toml").hands[-1].state
    hinted = bots.plan(look(state), level, Thinking(0))
    assert not claims.faults(state, hinted, bots.explain(look(state), hinted))
    assert "cards short, not" in bots.explain(look(state), plan_of(state, "discard KC"))


def test_a_mark_says_why_one_of_two_useless_cards_is_the_better_discard():
    hand = load(CASES / "reason-true-of-both.toml").hands[0]
    at = [str(move) for move in hand.moves].index("p1 discard 6D") - 1
    state = hand.positions()[at]
    played = hand.moves[at : at + 2]
    mark = bots.judge(look(state), played, Thinking(0))
    assert (codes(mark.better[-1].cards), mark.kind) == ("4D", "fed a rival")
    assert mark.fault == (
        "having discarded 4♥, the next player is likelier to want 6♦ (47%) than 4♦ (2%)"
    )
    assert not claims.faults(state, mark.better, mark.fault, played)
    assert claims.faults(state, mark.better, "4♦ fits no meld", played) == [
        "as true of the other move"
    ]


@pytest.mark.slow
def test_every_reason_in_play_holds_for_its_move_and_not_for_the_other():
    given = list(islice(advice("suite", thinning=0.5), 40))
    compared = [each for each in given if each.compares]
    assert len(compared) > 30
    assert [str(each) for each in given if each.faults()] == []
    assert [str(each) for each in compared if each.passes_for_the_other_move()] == []
    assert all(each.kind for each in given if each.played)


def test_the_longest_reasons_fit_the_hint_pane_at_80_by_24():
    rows = 8  # With the piles still in sight.
    for *_, reason in HINTS + MARKS:
        assert len(reason) <= ranking.MAX_LENGTH
        assert len(wrap(reason + ".", HINT_COLUMNS)) < rows  # The move takes a row too.


@pytest.mark.parametrize(
    ("moves", "reason", "wrong"),
    [
        ("discard KC", "K♣ is spare; it sheds 10 points", "unreadable"),
        ("discard KC", "K♣ fits no meld", "as true of the other move"),
        ("discard KC", "K♣ sheds 10 points, and J♠ only 10", "as true of the other move"),
        ("discard KC", "K♣ sheds 9 points, and 2♣ only 2", "false"),
        ("discard 5C", "5♣ sheds 5 points, and 6♦ only 6", "in the other move's favour"),
        ("discard KC", "the next player could lay off 2♣, but not K♣", "false"),
        ("discard KC", "keep 2♣ and 17% of draws help you, against 16% with K♣", "false"),
        ("discard KC", "the next player is likelier to want 2♣ (90%) than K♣ (1%)", "false"),
        ("discard KC", "there is little to choose between K♣ and 2♣", "false"),
        ("discard 8S", "8♠ sheds 8 points, and 2♣ only 2", "doesn't weigh the setback"),
        ("discard 2C", "2♣ fits no meld", "doesn't weigh the points"),
        (
            "discard KC",
            "K♣ sheds 10 points, and 2♣ only 2; that outweighs losing a lay-off",
            "no such drawback",
        ),
    ],
)
def test_the_checker_says_what_is_wrong_with_a_reason(moves, reason, wrong):
    state = position(f"{PAIRS} KC")
    assert wrong in claims.faults(state, plan_of(state, moves), reason)


@pytest.mark.parametrize(
    ("state", "better", "other", "aspect"),
    [
        (position("4S 4H 4D 8S 8H 2C", stock="2D " * 60), "discard 2C", "discard 4S", "contract"),
        (
            position("QC JD 4S 7H 2C 3D", "5C", down={2: BOOKS}),
            "discard JD",
            "discard QC",
            "gift",
        ),
        (
            position("AD 2H 3H", "5C", down={1: BOOKS, 2: BOOKS}),
            "discard AD",
            "discard 2H",
            "points",
        ),
    ],
)
def test_a_difference_is_put_down_to_its_cause(state, better, other, aspect):
    view = look(state)
    (better,) = plan_of(state, better)
    (other,) = plan_of(state, other)
    weights = differences.weigh(view, better, other)
    assert max(weights, key=weights.get) == aspect and weights[aspect] > 0
    ranked = differences.discards_by_value(view)
    assert ranked.index(better.card) < ranked.index(other.card)
