"""Liverpool in words: moves, the log, the scores, and the rules in force."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import groupby

from kcorner.core.cards import JOKER, PACK, labels, name_cards, ranks_and_cards
from kcorner.core.costs import describe_costs
from kcorner.core.dealing import narrate_deal
from kcorner.core.game import Line
from kcorner.core.text import as_sentence, count, listing, with_verb
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.melds import face_name, wild_name
from kcorner.games.liverpool.model import (
    Event,
    Meld,
    Move,
    Play,
    Table,
    as_played,
    group_plays,
    naturals_in,
    wilds_in,
)
from kcorner.games.liverpool.presets import OPTIONS, Rules
from kcorner.games.liverpool.scoring import (
    card_cost,
    contracts_played,
    cut_bonus,
    hand_cost,
    out_bonus,
)
from kcorner.games.liverpool.views import View


def meld_text(meld: Meld) -> str:
    """Write a meld for people, with what each joker in a run stands for: "9♣ Jk=10♣ J♣ Q♣"."""
    return " ".join(
        f"{card}={face}" if card.wild and meld.is_run else str(card)
        for card, face in zip(meld.cards, meld.faces, strict=True)
    )


def _play_text(play: Play) -> str:
    """Write a play's card, with what it stands for if it is a joker on a run: "Jk=10♣"."""
    return f"{play.card}={play.face}" if play.face.suit else str(play.card)


def _plays_phrase(plays: Sequence[Play]) -> str:
    """Word plays as advice: "swap 10♣ for the joker in meld 2 and lay Jk=K♣ on meld 2"."""
    noun = "wild card" if any(play.card.printed_code for play in plays) else "joker"
    clauses = []
    for meld, swap, group in group_plays(plays):
        cards = " ".join(map(_play_text, group))
        if swap:
            clauses.append(f"swap {cards} for the {noun} in meld {meld + 1}")
        else:
            clauses.append(f"lay {cards} on meld {meld + 1}")
    return listing(clauses)


def describe_move(move: Move) -> str:
    """Word a move as advice, such as "discard Q♥"."""
    match move.kind:
        case "down":
            melds = [
                labels(meld.cards) if index in move.undecided else meld_text(meld)
                for index, meld in enumerate(move.melds)
            ]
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


# The log


def narrate(view: View, names: Sequence[str]) -> list[Line]:
    """Return the log of the deal so far. It doesn't mention declined discards."""
    table = view.table
    lines = narrate_deal(table.dealer, table.cuts, names)
    lines.append(Line(None, f"Contract: {table.contract}."))
    for event in view.events:
        if event.kind == "cut":
            lines.append(Line(event.seat, _cut_sentence(table, event.number, names[event.seat])))
        elif event.kind != "decline":
            lines += _lines(event, names[event.seat])
    return lines


def _cut_sentence(table: Table, depth: int, name: str) -> str:
    """Say how near a cut of that depth came to the exact one."""
    excess = depth - table.exact_cut
    if excess > 0:
        return f"{with_verb(name, 'lift')} {excess} too many."
    if excess < 0:
        return f"{with_verb(name, 'lift')} {-excess} too few."
    return f"{with_verb(name, 'cut')} exactly: -{table.rules.cut_bonus}!"


@lru_cache(maxsize=1024)  # A screen narrates the whole deal again after every move.
def _lines(event: Event, name: str) -> tuple[Line, ...]:
    """Return the log's lines for one event. `name` is that of the event's seat."""
    match event.kind:
        case "turn up":
            return (Line(None, f"{event.card} is turned up."),)
        case "remake":
            return (Line(None, f"New stock of {count(event.number, 'card')}."),)
        case "dry":
            return (Line(None, "No stock left: the deal ends."),)
        case "down" | "meld":
            return _meld_lines(event, name)
    return tuple(Line.action(event.seat, name, text) for text in _sentences(event, name))


def _meld_lines(event: Event, name: str) -> tuple[Line, ...]:
    """Return a heading, and a line for each new meld. The heading's `clause` lists them all."""
    melds = [meld_text(meld) for meld in event.melds]
    if event.kind == "down":
        heading = Line.action(event.seat, name, f"{with_verb(name, 'go')} down:")
        clause = f"{heading.clause} with {' / '.join(melds)}"
    else:
        heading = Line.action(event.seat, name, f"{with_verb(name, 'meld')}:")
        clause = f"{heading.clause} {' / '.join(melds)}"
    indented = [Line(event.seat, f"  {meld}", subject=name) for meld in melds]
    return (heading._replace(clause=clause), *indented)


def _sentences(event: Event, name: str) -> list[str]:
    """Word something that a seat did, in sentences that each start with its name."""
    match event.kind:
        case "take" | "discard":
            return [f"{with_verb(name, event.kind)} {event.card}."]
        case "buy":
            drawing = f", drawing {labels(event.drawn)}" if event.drawn else ""
            return [f"{with_verb(name, 'buy')} {event.card}{drawing}."]
        case "draw":
            return [f"{with_verb(name, 'draw')} {labels(event.drawn) or 'a card'}."]
        case "lay":
            return _lay_sentences(event, name)
        case "call":
            return [f"{with_verb(name, 'call')} Liverpool!", *_lay_sentences(event, name)]
        case "out":
            return [f"{with_verb(name, 'go')} out!"]
    return []


def _lay_sentences(event: Event, name: str) -> list[str]:
    """Return a sentence for each swap, one for each wild card, and one for all the other cards."""
    swaps = [play.card for play in event.plays if play.swap]
    sentences = [
        f"{with_verb(name, 'swap')} {card} for {wild_name(freed)}."
        for card, freed in zip(swaps, event.freed, strict=True)
    ]
    for card, _, face, _ in event.plays:
        if card.wild and face == JOKER:
            sentences.append(f"{with_verb(name, 'lay')} off {wild_name(card)}.")
        elif card.wild:
            sentences.append(f"{with_verb(name, 'lay')} {card} as {face_name(face)}.")
    naturals = naturals_in(play.card for play in event.plays if not play.swap)
    if naturals:
        sentences.append(f"{with_verb(name, 'lay')} off {labels(naturals)}.")
    return sentences


# Scores


def explain_score(view: View, seat: int) -> str:
    """Explain a seat's score, such as "scores 25 for 3 cards", from the deal's last open view."""
    text = "scores nothing"
    if hand := view.hands[seat]:
        text = f"scores {hand_cost(view.table.rules, hand)} for {count(len(hand), 'card')}"
    bonuses = {
        "going out": out_bonus(view.table, seat),
        "the exact cut": cut_bonus(view.table, seat),
    }
    if earned := [f"{points} for {feat}" for feat, points in bonuses.items() if points]:
        text += f", less {listing(earned)}"
    return text


def score_noun(rules: Rules) -> str:
    """Return the unit of the totals, which is always "point"."""
    return "point"


def explain_bonus(view: View, seat: int) -> str:
    """Word a seat's bonus for an exact cut, or return an empty string if it has none.

    A bonus for going out needs no words, since a score sheet marks who went out.
    """
    points = cut_bonus(view.table, seat)
    return f"{points} off for the exact cut" if points else ""


# The rules in force


def hand_goals(rules: Rules) -> list[tuple[str, str]]:
    """Return each deal's contract as (in words, in brief), such as ("2 books", "2B")."""
    return [(str(contract), contract.brief) for contract in contracts_played(rules).values()]


def explain_rules(rules: Rules) -> list[str]:
    """Return the rules in force, as short paragraphs."""
    contracts = contracts_played(rules)
    swaps = f" {_explain_options(rules, 'swaps')}" if _has_wild_cards(rules) else ""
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
            f"It comes with {stock_cards(rules)}."
        )
    lines += [_explain_deal(number, contract) for number, contract in contracts.items()]
    house_rules = ("long_melds", "lay_at_once", "extra_melds", "buys", "must_discard", "calls")
    lines.append(_explain_options(rules, *house_rules))
    lines.append(_explain_scoring_rules(rules))
    lines.append(_explain_stock(rules))
    return lines


def _explain_options(rules: Rules, *keys: str) -> str:
    """Join the sentences in OPTIONS that explain the settings of those options."""
    values = rules._asdict()
    values["buys"] = "unlimited" if rules.buys is None else str(rules.buys)  # As OPTIONS has it.
    return " ".join(OPTIONS[key].explain(values[key]) for key in keys)


def stock_cards(rules: Rules) -> str:
    """Word what a buy comes with: "a stock card", or "2 stock cards"."""
    return "a stock card" if rules.buy_cards == 1 else f"{rules.buy_cards} stock cards"


def _has_jokers(rules: Rules) -> bool:
    return bool(rules.jokers if rules.jokers_total is None else rules.jokers_total)


def _has_wild_cards(rules: Rules) -> bool:
    return _has_jokers(rules) or bool(rules.wilds)


def _explain_jokers(rules: Rules) -> str:
    if not _has_jokers(rules):
        sentences = ["There are no jokers."]
    elif rules.jokers_total is None:
        sentences = [f"Jokers are wild, {rules.jokers} to a pack."]
    else:
        sentences = [f"Jokers are wild, {rules.jokers_total} in all."]
    if rules.wilds:
        verb = "is" if len(rules.wilds) == 1 else "are"
        sentences.append(as_sentence(f"{name_cards(rules.wilds)} {verb} always wild"))
    if _has_wild_cards(rules):
        sentences.append(_explain_options(rules, "wild_limit"))
    return " ".join(sentences)


def _explain_deal(number: int, contract: Contract) -> str:
    whole = ", from the whole hand with no discard" if contract.whole else ""
    return f"Deal {number}: {contract}{whole} ({contract.cards} cards each)"


def _explain_scoring_rules(rules: Rules) -> str:
    sentences = ["Cards left in hand are penalty points.", *_explain_costs(rules)]
    if rules.out_bonus:
        sentences.append(f"Going out takes {rules.out_bonus} off.")
    if rules.cut_bonus:
        sentences.append(f"Cutting exactly the cards for the deal takes {rules.cut_bonus} off.")
        sentences.append(_explain_options(rules, "cutter"))
    return " ".join(sentences)


def _explain_costs(rules: Rules) -> list[str]:
    """Return a sentence on what the natural cards cost, and one for each cost of a wild card."""
    cost_of = partial(card_cost, rules)
    pack = as_played(PACK, rules.wilds)
    if rules.costs or rules.wilds:
        sentences = [as_sentence(describe_costs(naturals_in(pack), cost_of))]
    else:
        sentences = [_explain_options(rules, "card_values")]
    if _has_jokers(rules):
        sentences.append(f"A joker costs {cost_of(JOKER)}.")
    for cost, wilds in groupby(sorted(wilds_in(pack), key=cost_of), cost_of):
        named = ranks_and_cards([card.printed for card in wilds])
        sentences.append(f"A wild {listing(named, 'or')} costs {cost}.")
    return sentences


def _explain_stock(rules: Rules) -> str:
    """Return the sentences on how many packs there are, and on what an empty stock does."""
    packs = OPTIONS["packs"].auto
    if rules.packs:
        packs = "There is one pack." if rules.packs == 1 else f"There are {rules.packs} packs."
    if not rules.remakes:
        return f"{packs} An empty stock ends the deal."
    times = "once" if rules.remakes == 1 else f"{rules.remakes} times"
    return f"{packs} An empty stock is remade from the discards {times}; then it ends the deal."
