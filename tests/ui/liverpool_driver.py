"""Liverpool positions for tests, and the keys with which a person would make a given move."""

from collections import Counter
from unittest.mock import patch

from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.core.game import CHANCE
from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import liverpool
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Deal, pack_for
from kcorner.live.session import Session
from kcorner.ui.liverpool.screen import LiverpoolTable
from tests.ui.harness import Player

MINE = "7S 7H 7D 4C 5C 6C JD 9H 2D KH"
DOWNER = "9S 9S 9C 10D Jk QD KD 2S 3H 4S"
IDLER = "AS 3S 5S 8H 10H QH 2H 4D 6D KS"
STOCK = "8C 7C 9C 5H QC JC 6H 7S 2H 3D"
TO_THE_BUY = (
    "p1 draw, p2 pass, p3 pass, p1 discard KH, p2 draw, p3 pass,"
    "p2 down 9S 9S 9C / 10D Jk=JD QD KD, p2 discard 7C, p3 draw"
)
TO_THE_DRAW = f"{TO_THE_BUY}, p1 buy, p3 discard KS"
TO_GOING_DOWN = f"{TO_THE_DRAW}, p1 draw"
TO_LAYING_OFF = (
    f"{TO_GOING_DOWN}, p1 down 7S 7H 7D / 4C 5C 6C 7C, p1 discard QC,"
    "p2 draw, p3 pass, p2 discard JC, p3 draw, p3 discard QH, p1 draw"
)

RANK_KEYS = "wa23456789tjqk"
_DRAWS = ("KD", "6D", "6D", "8D", "JD", "QD", "5D", "9D", "6S")


def position(hands, upcard, stock="", moves="", players=None, **rules):
    """A record in which seat 1 leads. Short hands are filled from the end of the pack."""
    players = players or default_players(3, "greedy")
    record = Record.new(liverpool, rules, players)
    given = [read_cards(cards, "test") for cards in (*hands, *[""] * (len(players) - len(hands)))]
    top = read_cards(f"{upcard} {stock}", "test")
    rest = list(without(pack_for(record.rules, len(players)), sum(given, top)))
    rest.sort(key=lambda card: not card.suit, reverse=True)
    size = record.rules.contracts[record.rules.first_deal - 1].cards
    dealt = tuple((*hand, *(rest.pop() for _ in range(size - len(hand)))) for hand in given)
    record = record.deal(Deal(len(players) - 1, dealt, top[0], (*top[1:], *rest[::-1])))
    cut = (f"p{len(players) - 1} cut 9", "chance slip 0") if record.rules.cut_bonus else ()
    for move in (*cut, *filter(None, moves.split(","))):
        record = record.play(record.read_move(move))
    return record


def staged(moves="", **more):
    """A deal of a book and a run, in which seat 1 can buy, go down, swap a joker and go out."""
    return position([MINE, DOWNER, IDLER], "QS", STOCK, moves, first_deal=2, **more)


def twos_wild():
    """Seat 1 is down and holds a wild 2♦ and J♦, for which a wild 2♠ stands in seat 2's run."""
    hands = ["7S 7H 2C 4C 5C 6C 7C JD 2D KH", "9S 9H 9C 10D 2S QD KD 3H 4S 5S", IDLER]
    moves = (
        "p1 draw, p2 pass, p3 pass, p1 down 7S 7H 2C / 4C 5C 6C 7C, p1 discard KH, p2 draw,"
        "p3 pass, p2 down 9S 9H 9C / 10D 2S QD KD, p2 discard 5H, p3 draw, p3 discard 2H, p1 draw"
    )
    return position(hands, "QS", "QC 5H 6H Jk", moves, first_deal=2, wilds="2")


def ten_card_run():
    """Shanghai's eighth deal, in which seat 1 is offered the buy that it needs."""
    moves = "p1 draw, p2 pass, p3 pass, p1 discard 2C, p2 draw, p3 pass, p2 discard 5C, p3 draw"
    hands = ["KS KH KD 3H 4H 5H 6H Jk 8H 9H 10H", "2S 4S 6S 8S 10S QS 2D 4D 6D 8D 5C"]
    hands.append("3S 5S 7S 9S JS AS 3D 5D 7D 9D 7C")
    stock = "2C 9C JH 4C QH"
    return position(hands, "AC", stock, moves, preset="shanghai", first_deal=8)


def to_call():
    """Seat 1 is down, and is asked whether to call a discard that fits its book."""
    hands = [MINE.replace("JD", "7C"), IDLER, DOWNER]
    moves = "p1 draw, p2 pass, p3 pass, p1 down 7S 7H 7D / 4C 5C 6C 7C, p1 discard KH, p2 draw"
    moves += ", p3 pass, p2 discard 7H"
    return position(hands, "QS", "JS 7H", moves, first_deal=2, calls=True)


def cut_exactly(**more):
    """Seat 1, which also leads, has just made an exact cut against one bot."""
    before = played_until(lambda view: view.table.phase == "cut", seats=2)
    player = seated(before, **more)
    player.controls.aim_cut(before.view(0).table.exact_cut)
    with patch.object(liverpool, "chance", lambda *_: liverpool.read_move("chance slip 0")):
        return player.press("enter")


def seated(record, **more):
    player = Player(Session(record, seed=1), **more)
    player.table = player.app.pages[0]
    return player


def played_until(ready, seats=4, seed=1, **rules):
    """A record of greedy play, stopped at seat 1's first move whose view is `ready`."""
    for attempt in range(seed, seed + 50):
        record = Record.new(liverpool, rules, default_players(seats, "greedy"))
        session = Session(record, seed=attempt)
        session.advance()
        while (seat := session.record.to_act) is not None:
            if seat == 0 and ready(session.look(0)):
                return session.record
            session.submit(seat, session.planner(seat, "greedy")(None)[0])
    raise AssertionError("no such position came up")


def full_table():
    """Eight players who have all gone down with a book and two runs. Seat 1 has drawn."""
    runs = ["2# 3# 4# 5#", "9# 10# J# Q#", "A# 2# 3# 4#", "7# 8# Jk 10#"]
    melds = [
        [
            " ".join(f"{rank}{suit}" for suit in "SHC"),
            *(run.replace("#", "SHCD"[seat % 4]) for run in runs[seat // 4 * 2 :][:2]),
        ]
        for seat, rank in enumerate("K678JQ59")
    ]
    moves = []
    for seat, own in enumerate(melds):
        asked = range(seat + 1, 8)
        moves += [f"p{seat + 1} draw", *(f"p{other + 1} pass" for other in asked)]
        moves += [f"p{seat + 1} down {' / '.join(own)}", f"p{seat + 1} discard {_DRAWS[seat]}"]
    hands = [" ".join(own) for own in melds]
    hands[0] += " 9S"
    return position(
        hands,
        "AH",
        " ".join(_DRAWS),
        ",".join([*moves, "p1 draw"]),
        default_players(8, "greedy"),
        first_deal=6,
    )


def big_hand(cards, **rules):
    """Seat 1 has bought and drawn its way to at least that many cards, and is to discard."""
    record = position([], "2S", players=default_players(5, "greedy"), **rules)
    while True:
        view = record.view(record.to_act)
        if view.seat == 0 and view.table.phase == "play" and len(view.hand) >= cards:
            return record
        moves = {move.kind: move for move in view.legal_moves()}
        buys = view.seat == 0 and len(view.hand) < cards - 1
        wanted = ("buy" if buys else "pass", "draw", "discard")
        record = record.play(next(moves[kind] for kind in wanted if kind in moves))
        if record.to_act == CHANCE:
            record = record.play(liverpool.legal_moves(record.hands[-1].state)[0])


def _select(controls, card):
    for _ in range(len(controls.cards) + 1):
        if (
            controls.selected
            and controls.selected.card == card
            and controls.selected not in controls.holding.picked
        ):
            return
        yield RANK_KEYS[card.printed.rank]
    raise AssertionError(f"{card} can't be selected")


def _table(controls, move):
    """Ways that leave the same table are offered once, so a twin of the move may stand in."""
    cards = tabled_by(controls.view, move)
    if move == controls.holding.analysis.lay_all and len(cards) > 1:
        yield "l"
        return
    if len(cards) == 1:
        yield from _select(controls, cards[0])
    elif cards and move not in controls.ways.all:
        for card in cards:
            yield from _select(controls, card)
            yield "space"
    wanted = move if move in controls.ways.all else controls.ways.all[0]
    while controls.ways.move != wanted:
        yield "m"
    yield "enter"


def keys_for(controls, move):
    """Each key must be pressed before the next is asked for."""
    if move.kind == "discard":
        yield from _select(controls, move.card)
        view = controls.view
        yield "d"
        if controls.view is view:
            yield "d"
    elif move.melds or move.plays:
        yield from _table(controls, move)
    else:
        yield {"cut": "enter", "take": "enter", "buy": "b"}.get(move.kind, "space")


def play_by_keys(player, session, level):
    """Make a bot's moves for every person until the game ends. Counts keys and moves, by kind."""
    keys, moves = Counter(), Counter()
    while not session.record.finished:
        page = player.page
        if not isinstance(page, LiverpoolTable) or page.hotseat.awaited_in_the_open is not None:
            player.press("enter")
        elif not page.my_turn:
            player.wait(0.3)
        else:
            move = session.planner(page.hotseat.viewer, level)(None)[0]
            view = page.controls.view
            at = len(session.record.hands[-1].moves)
            kind = "swap" if any(play.swap for play in move.plays) else move.kind
            for key in keys_for(page.controls, move):
                player.press(key)
                keys[kind] += 1
            made = session.record.hands[-1].moves[at]
            assert (made.kind, made.cards) == (move.kind, move.cards), player.screen
            assert sorted(tabled_by(view, made)) == sorted(tabled_by(view, move)), player.screen
            moves[kind] += 1
    return keys, moves
