"""Liverpool's reasons are true, are about the cards, and follow what decided the choice."""

from itertools import islice
from pathlib import Path

import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.bots.liverpool import differences
from kcorner.bots.liverpool.reasons import fault, ranking
from kcorner.core.events import EventLog
from kcorner.games import liverpool
from kcorner.games.liverpool.model import Event
from kcorner.storage.saves import load
from tests.benchmarks.liverpool_reasons import advice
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
     "8♦ goes with your 8♥ 8♠, and completes the contract"),
    (on_offer("4S 4H 8S 8H KC", "8D"), "take", "contract",
     "8♦ goes with your 8♥ 8♠, and leaves you 1 card short"),
    (on_offer("5S 6S 7S 8S 2D 2H QC 4C JC 7H", "AC", deal=2), "take", "contract",
     "A♣ goes with your J♣ Q♣"),
    (on_offer(PAIRS, "2D"), "take", "points",
     "2♦ costs only 2 to hold, and the average unseen card 8"),
    (on_offer(PAIRS, "KD"), "take", "gift", "12 of the 97 unseen cards cost more than K♦"),
    (on_offer(PAIRS, "KD"), "draw", "contract",
     "K♦ brings the contract no nearer; 16 of the 97 unseen cards would help"),
    (on_offer(PAIRS, "KD"), "draw", "points",
     "K♦ brings the contract no nearer; it costs 10, and the average unseen card 8"),
    (on_offer("4S 4H 4D 8S 8H 8D 2C", "KD"), "draw", "points",
     "you hold the contract already; K♦ costs 10, and the average unseen card 8"),
    (position("2C QD", down={1: RUN}), "discard 2C", "contract",
     "2♣ fits no meld; 8 of the 101 unseen cards would fit"),
    (on_offer("4S KC", "9C", down={1: BOOKS}), "take", "lay-offs", "9♣ can go on meld 1"),
    (on_offer("8C KD", "9C", down={1: RUN}), "take", "lay-offs",
     "9♣ can be tabled with cards that you hold"),
    (to_buy(PAIRS, "8D", down={3: BOOKS}), "pass", "points",
     "8♦ would help, but the next player is down, with 2 cards left"),
    (to_buy(PAIRS, "8D", buys=1), "pass", "lay-offs",
     "8♦ would help, but a buy is two more cards to get rid of, and is your last"),
    (position("4S 4H 8S 8H KC"), "discard KC", "points",
     "K♣ is the only card that can go without setting you back"),
    (position("QC 8D 4S 4H 2S 2H", "5C", down={2: BOOKS}), "discard 8D", "gift",
     "8♦ is spare; the next player could lay off Q♣, with 1 card left"),
    (position("AS AH 4S 4H 4D 2C", "5C", down={2: BOOKS}), "discard AS", "points",
     "A♠ gives up part of the contract to shed 15 points; a rival holds only 1"),
    (position("AS AH 4S 4H 4D 2C", remakes=0), "discard AS", "points",
     "A♠ gives up part of the contract to shed 15 points; the stock is down to 4"),
    (position("9C QC 4S 2S 3S", down={1: BOOKS}), "lay 9C m1 / QC m2, discard 4S", "points",
     "laying off 9♣ Q♣ sheds 19 points"),
    (position("9C 4S", down={1: BOOKS}), "lay 9C m1, discard 4S", "points",
     "that empties your hand"),
]
MARKS = [
    (position(f"{PAIRS} KC"), "discard 8H", "discard KC", "contract", "broke up a meld",
     "8♥ goes with your 8♠; without it you are 3 cards short, not 2"),
    (position("4S 4H 4D 8S 8H 7S 7H KC"), "discard 7S", "discard KC", "contract",
     "kept the weaker cards", "with 7♠ kept, 16 unseen cards would help, against 10"),
    (position(f"{PAIRS} KC"), "discard 2C", "discard KC", "points", "kept a costly card",
     "K♣ sheds 10 points, and 2♣ only 2"),
    (having_taken(position(f"{PAIRS} KC"), 2, "2D"), "discard 2C", "discard KC", "gift",
     "fed a rival", "the next player may want 2♣, having picked up 2♦"),
    (having_taken(position(f"{PAIRS} KC"), 4, "2D"), "discard 2C", "discard KC", "lay-offs",
     "threw away a lay-off", "the player before you may table a book for 2♣, having picked up 2♦"),
    (having_taken(position("2H KD", down={1: RUN}, deal=3), 4, "3H"), "discard 2H", "discard KD",
     "lay-offs", "threw away a lay-off",
     "the player before you may table a run for 2♥, having picked up 3♥"),
    (position(f"{PAIRS} KC", down={3: BOOKS}, calls=True), "discard 9H", "discard KC", "gift",
     "fed a rival", "the player after next could call 9♥, with 2 cards left"),
    (position(f"{PAIRS} KC", down={3: BOOKS}), "discard 9H", "discard KC", "lay-offs",
     "threw away a lay-off", "9♥ can go on meld 1 once you are down"),
    (position("9C KD", down={1: RUN}), "discard 9C", "discard KD", "lay-offs",
     "threw away a lay-off", "9♣ can go on meld 1 after 8♣"),
    (position("4S 4H 8S 8H Jk KC"), "discard Jk", "discard KC", "points", "wasted a joker",
     "a joker stands for any card"),
    (position("Jk 2D KD", down={1: RUN}), "lay Jk=8C m1, discard KD", "discard KD", "points",
     "wasted a joker", "that keeps a joker, which stands for any card"),
    (position("Jk 9C 2D KD", down={1: RUN}), "lay Jk=3C m1, discard KD", "lay Jk=8C m1, discard KD",
     "lay-offs", "tabled the wrong cards", "that leaves 1 card without a meld to go on, against 2"),
    (position("4S 4H 4D 8S 8H 8D KC 2C"), "discard KC", "down 4S 4H 4D / 8S 8H 8D, discard KC",
     "points", "didn't go down", "you hold the contract, and going down sheds 36 points"),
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
def test_a_discard_is_spare_or_says_that_it_gives_up_the_contract(level):
    state = load(CASES / "breaks-a-run-unexplained.toml").hands[-1].state
    hinted = bots.plan(look(state), level, Thinking(0))
    assert not claims.faults(state, hinted, bots.explain(look(state), hinted))
    assert "K♣ gives up" in bots.explain(look(state), plan_of(state, "discard KC"))


def test_every_claim_is_true_in_play():
    given = list(islice(advice("suite", thinning=0.5), 16))
    assert [str(each) for each in given if each.faults() or len(each.reason) > 80] == []
    assert all(each.kind for each in given if each.played)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("discard KC", "K♣ is lovely"),
        ("discard KC", "K♣ is spare; it sheds 9 points"),
        ("discard 2C", "2♣ is spare; it sheds 2 points, and K♣ only 10"),
        ("discard KC", "K♣ is spare; the next player may want 2♣"),
        ("discard KC", "K♣ is spare; with 2♣ kept, 17 unseen cards would help, against 16"),
        ("discard KC", "K♣ gives up part of the contract to shed 10 points"),
        ("discard 8S", "8♠ is spare"),
        ("discard 8S", "8♠ sheds 8 points"),  # True, but silent about the contract.
    ],
)
def test_the_checker_catches_a_false_reason(moves, reason):
    state = position(f"{PAIRS} KC")
    assert claims.faults(state, plan_of(state, moves), reason)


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
    assert differences.runner_up(view, better) in set(view.legal_moves()) - {better}
