"""The guided deal of Liverpool: taking, buying, going down, laying off and a joker swap."""

from itertools import chain

from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import liverpool
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Deal, pack_for
from kcorner.live import Lesson, Step

_HANDS = (
    "7S 7H 4C 5C 6C KH QS 9H JD 2D",
    "3C 5S 8H 10S JH AH 2H 4D 6D KC",
    "9S 9S 9H 10D Jk QD KD 2S 4H 8S",
)
_UPCARD_AND_DRAWS = "7D 3H 9C 6H 2C 5D QH 7S"

# Each step has a pattern for the move that it allows, and the words to show until it is made.
_STEPS = (
    Step(
        "p1 take",
        "You need a book (3 of a rank) and a run (4 in a row in a suit).\n"
        "7♦ makes a book: press {any.confirm} to take it.",
    ),
    Step(
        "p1 discard KH",
        "A turn ends with a discard.\nPress k to select K♥, then {liverpool.discard}.",
    ),
    Step("p2 draw", "The bots take their turns."),
    Step("p3 pass"),
    Step("p2 discard 3C"),
    Step("p3 draw"),
    Step(
        "p1 buy",
        "Finch left 3♣, so you may buy it. It comes with a stock card.\n"
        "It makes your run: press {liverpool.buy}.",
    ),
    Step("p3 down .*", "Finch goes down. The star is a joker, standing for J♦."),
    Step("p3 discard 2S"),
    Step("p1 draw", "2♠ is no use to you.\nPress {liverpool.draw} to draw from the stock."),
    Step("p2 pass"),
    Step(
        "p1 down .*",
        "You hold the contract. {liverpool.other_way} shows other ways to lay it.\n"
        "Press {any.confirm} to go down.",
    ),
    Step("p1 discard QS", "Laying off starts next turn.\nPress q, then {liverpool.discard}."),
    Step("p2 draw", "Cards left in a hand will cost points, so get rid of yours."),
    Step("p2 discard KC"),
    Step("p3 draw"),
    Step("p3 discard 4H"),
    Step("p1 draw", "Press {liverpool.draw} to draw."),
    Step("p2 pass"),
    Step(
        "p1 lay 9. m1",
        "Now lay off on anyone's melds. →1 on a card means that it fits meld 1.\n"
        "Press 9, then {any.confirm}.",
    ),
    Step(
        r"p1 swap JD m\d / lay Jk\S* m\d",
        "J♦ frees the joker, which must go straight back down.\n"
        "Press j, {any.confirm}, and {any.confirm} again.",
    ),
    Step(
        "p1 (?=.* 9[CH])(?=.* 7[SHD])(?=.* [26]C).*",
        "Press {liverpool.lay_all} to lay off all that fits at once.",
    ),
    Step("p1 discard 2D", "Press {liverpool.discard} to discard 2♦ and go out."),
)
_ENDING = (
    "You score 0, and lowest wins. Each deal has a new contract.\n"
    "{table.hint} gives a hint and {any.help} the rules."
)


def guided_hand() -> Lesson[liverpool.State, liverpool.View, liverpool.Move]:
    """Return the lesson, with the fixed deal that its steps follow, already cut."""
    hands = tuple(read_cards(cards, "the guide") for cards in _HANDS)
    upcard, *draws = read_cards(_UPCARD_AND_DRAWS, "the guide")
    record = Record.new(liverpool, {"first_deal": 2, "deals": 1}, default_players(len(hands)))
    pack = pack_for(liverpool.make_rules(record.chosen), len(hands))
    rest = without(pack, [*chain(*hands), upcard, *draws])
    dealer = 2
    record = record.deal(Deal(dealer, hands, upcard, (*draws, *rest)))
    for move in ("p2 cut 33", "chance slip 0"):
        record = record.play(record.read_move(move))
    return Lesson(record, _STEPS, _ENDING)
