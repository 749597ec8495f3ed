"""The guided hand of Kings: all four moves, and a turn where keeping a card saves a chip."""

from kcorner.core.cards import PACK
from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import Deal
from kcorner.live import Lesson, Step

_YOURS = "9D KS 5H 4C QH 10D 9C"
_THEIRS = "6H QD 7D 4S 4D 3C 2C"
_CROSS = "8H 7C 10S AS"
_DRAWS = "8D 7H JC"

# Each step has a pattern for the move that it allows, and the words to show until it is made.
_STEPS = (
    Step(
        "p1 play 9D S",
        "Be first to play all your cards.\nPiles build down, red on black and black on red. "
        "Press 9 to pick 9♦, then {any.confirm} to play it on 10♠.",
    ),
    Step("p1 play KS ..", "Only a king may open a corner.\nPress k, then {any.confirm}."),
    Step(
        "p1 move E N",
        "A side pile moves whole if its base card fits, and 7♣ fits on 8♥.\n"
        "Press {kings.pile}, then {any.confirm}.",
    ),
    Step(
        "p1 play 5H E",
        "That emptied a side, and any card may fill it.\nPress 5, then {any.confirm}.",
    ),
    Step("p1 play 4C E", "Make as many moves as you like.\nPlay 4♣ on your 5♥."),
    Step(
        "p1 end",
        "Q♥ fits too, but keep it! A turn with no move costs a chip, and you may need a move "
        "next turn.\nPress {kings.end_turn} to draw and end your turn.",
    ),
    Step("p2 play 6H N", "The bot's turn. Whatever it changes stays marked."),
    Step("p2 end"),
    Step(
        "p1 play QH ..",
        "The bot played 6♥ and drew.\n"
        "Nothing else of yours fits, so the queen you kept saves you a chip.\nPlay Q♥.",
    ),
    Step("p1 end", "Press {kings.end_turn} to draw."),
    Step("p2 end", "The bot has no move, so it pays a chip into the pool."),
    Step(
        "p1 play JC ..",
        "The bot's pass put a chip in the pool.\n"
        "You drew J♣, and the rest follow it.\nPlay J♣, 10♦, 9♣ and 8♦.",
    ),
    Step("p1 play 10D .."),
    Step("p1 play 9C .."),
    Step("p1 play 8D .."),
)
_ENDING = (
    "You win 9 chips: the pool, and 1 for each card that the bot holds. "
    "A king would cost it 10.\n"
    "In a real game, {table.hint} gives a hint and {any.help} the rules."
)


def guided_hand() -> Lesson[kings.State, kings.View, kings.Move]:
    """Return the lesson, with the fixed deal that its steps follow."""
    yours = read_cards(_YOURS, "the guide")
    theirs = read_cards(_THEIRS, "the guide")
    cross = read_cards(_CROSS, "the guide")
    draws = read_cards(_DRAWS, "the guide")
    rest = tuple(card for card in PACK if card not in yours + theirs + cross + draws)
    record = Record.new(kings, {"hands": 1}, default_players(2))
    dealer = 1
    deal = Deal(dealer, (yours, theirs), cross, draws + rest)
    return Lesson(record.deal(deal), _STEPS, _ENDING)
