"""Liverpool in words: the log, the score, and the rules in force."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from kcorner.core.cards import JOKER, labels
from kcorner.core.dealing import narrate_deal
from kcorner.core.game import Line
from kcorner.core.text import count, listing, says
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.melds import face_name
from kcorner.games.liverpool.model import Event, Meld, Move, Play
from kcorner.games.liverpool.presets import OPTIONS, Rules
from kcorner.games.liverpool.scoring import contracts_played, cut_bonus, hand_cost
from kcorner.games.liverpool.views import View


def meld_text(meld: Meld) -> str:
    """The cards, with what each joker in a run stands for: "9♣ Jk=10♣ J♣ Q♣"."""
    return " ".join(
        f"{card}={face}" if card == JOKER and meld.suit else str(card)
        for card, face in zip(meld.cards, meld.faces, strict=True)
    )


def _play_text(play: Play) -> str:
    return f"{play.card}={play.face}" if play.face.suit else str(play.card)


def _plays_phrase(plays: Sequence[Play]) -> str:
    return listing(
        f"swap {cards} for the joker in meld {meld + 1}"
        if swap
        else f"lay {cards} on meld {meld + 1}"
        for (meld, swap), group in groupby(plays, lambda play: (play.meld, play.swap))
        for cards in [" ".join(map(_play_text, group))]
    )


def phrase(move: Move) -> str:
    match move.kind:
        case "down":
            melds = (
                labels(meld.cards) if at in move.undecided else meld_text(meld)
                for at, meld in enumerate(move.melds)
            )
            return f"go down with {listing(melds)}"
        case "meld":
            return f"meld {meld_text(move.melds[0])}"
        case "lay":
            return _plays_phrase(move.plays)
        case "call":
            return f"call Liverpool and {_plays_phrase(move.plays)}"
        case "discard":
            return f"discard {move.card}"
    return {
        "cut": "cut the pack",
        "slip": "finish the cut",
        "take": "take the discard",
        "draw": "draw from the stock",
        "buy": "buy the discard",
        "pass": "pass",
        "stock": "remake the stock",
    }[move.kind]


def _lay_sentences(plays: Sequence[Play], name: str) -> list[str]:
    sentences = [f"{says(name, 'swap')} {play.card} for a joker." for play in plays if play.swap]
    for play in plays:
        if play.card == JOKER:
            what = "off a joker" if play.face == JOKER else f"Jk as {face_name(play.face)}"
            sentences.append(f"{says(name, 'lay')} {what}.")
    if naturals := [play.card for play in plays if not play.swap and play.card != JOKER]:
        sentences.append(f"{says(name, 'lay')} off {labels(naturals)}.")
    return sentences


def _sentences(event: Event, name: str, exact_cut: int, prize: int) -> list[str]:
    match event.kind:
        case "cut" if miss := event.number - exact_cut:
            return [f"{says(name, 'lift')} {abs(miss)} too {'many' if miss > 0 else 'few'}."]
        case "cut":
            return [f"{says(name, 'cut')} exactly: -{prize}!"]
        case "turn up":
            return [f"{event.card} is turned up."]
        case "take" | "discard":
            return [f"{says(name, event.kind)} {event.card}."]
        case "buy":
            extra = f", drawing {event.drawn}" if event.drawn else ""
            return [f"{says(name, 'buy')} {event.card}{extra}."]
        case "draw":
            return [f"{says(name, 'draw')} {event.drawn or 'a card'}."]
        case "remake":
            return [f"New stock of {count(event.number, 'card')}."]
        case "dry":
            return ["No stock left: the deal ends."]
        case "down":
            return [f"{says(name, 'go')} down:", *(f"  {meld_text(meld)}" for meld in event.melds)]
        case "meld":
            return [f"{says(name, 'meld')}:", f"  {meld_text(event.melds[0])}"]
        case "lay":
            return _lay_sentences(event.plays, name)
        case "call":
            return [f"{says(name, 'call')} Liverpool!", *_lay_sentences(event.plays, name)]
        case "out":
            return [f"{says(name, 'go')} out!"]
    return []


@lru_cache(maxsize=1024)
def _lines(event: Event, name: str, exact_cut: int, prize: int) -> tuple[Line, ...]:
    """They are remembered, since a table narrates its whole deal after every move."""
    texts = _sentences(event, name, exact_cut, prize)
    seat = event.seat
    if event.kind in ("cut", "turn up", "remake", "dry"):
        return tuple(Line(seat if event.kind == "cut" else None, text) for text in texts)
    if not event.melds:
        return tuple(Line.deed(seat, name, text) for text in texts)
    opening = Line.deed(seat, name, texts[0])
    melds = " / ".join(map(meld_text, event.melds))
    clause = f"{opening.clause}{' with' if event.kind == 'down' else ''} {melds}"
    return opening._replace(clause=clause), *(Line(seat, text, name) for text in texts[1:])


def narrate(view: View, names: Sequence[str]) -> list[Line]:
    table = view.table
    lines = narrate_deal(table.dealer, table.cuts, names)
    lines.append(Line(None, f"Contract: {table.contract}."))
    cut = table.exact_cut, table.rules.cut_bonus
    for event in view.events:
        if event.kind != "decline":
            lines += _lines(event, names[event.seat], *cut)
    return lines


def account(view: View, seat: int) -> str:
    hand = view.hands[seat] or ()
    bonus = cut_bonus(view.table, seat)
    cost = hand_cost(view.table.rules, hand)
    cards = f"scores {cost} for {count(len(hand), 'card')}" if hand else "scores nothing"
    return f"{cards}, less {bonus} for the exact cut" if bonus else cards


def score_noun(rules: Rules) -> str:
    return "point"


def bonus(view: View, seat: int) -> str:
    points = cut_bonus(view.table, seat)
    return f"{points} off for the exact cut" if points else ""


def programme(rules: Rules) -> list[tuple[str, str]]:
    return [(str(each), each.brief) for each in contracts_played(rules).values()]


def _about(rules: Rules, *keys: str) -> str:
    chosen = rules._asdict() | {"buys": "unlimited" if rules.buys is None else str(rules.buys)}
    return " ".join(OPTIONS[key].explain(chosen[key]) for key in keys)


def _explain_jokers(rules: Rules) -> str:
    if not rules.jokers:
        return "There are no jokers."
    return f"Jokers are wild, {rules.jokers} to a pack. {_about(rules, 'wild_limit')}"


def _explain_deal(number: int, contract: Contract) -> str:
    whole = ", from the whole hand with no discard" if contract.whole else ""
    return f"Deal {number}: {contract}{whole} ({contract.cards} cards each)"


def _explain_score(rules: Rules) -> str:
    lines = ["Cards left in hand are penalty points.", _about(rules, "card_values")]
    if rules.jokers:
        lines.append(f"A joker costs {rules.joker_cost}.")
    if rules.cut_bonus:
        lines.append(f"Cutting exactly the cards for the deal takes {rules.cut_bonus} off.")
    return " ".join(lines)


def explain_rules(rules: Rules) -> list[str]:
    contracts = contracts_played(rules)
    times = "once" if rules.remakes == 1 else f"{rules.remakes} times"
    remade = f"is remade from the discards {times}; then it "
    packs = f"There are {rules.packs} packs." if rules.packs else OPTIONS["packs"].auto
    swaps = f" {_about(rules, 'swaps')}" if rules.jokers else ""
    lines = [
        f"Be first to empty your hand. After {count(len(contracts), 'deal')}, lowest total wins.",
        "• A book is three or more of one rank. A run is four or more in sequence in one suit.",
        f"• An ace is high or low. {_explain_jokers(rules)}",
        "• On your turn, take the discard or draw. Then go down or lay off, and discard.",
        "• To go down, table the whole contract. Two runs of one suit need a gap or an overlap.",
        f"• Once down, lay off on anyone's melds.{swaps}",
    ]
    if rules.buys != 0:
        lines.append(
            "• Until you are down, you may buy a discard that the player in turn declines. "
            "It comes with a card from the stock."
        )
    return [
        *lines,
        *(_explain_deal(number, contract) for number, contract in contracts.items()),
        _about(rules, "long_melds", "lay_at_once", "extra_melds", "buys", "must_discard", "calls"),
        _explain_score(rules),
        f"{packs} An empty stock {remade if rules.remakes else ''}ends the deal.",
    ]
