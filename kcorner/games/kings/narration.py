"""Kings in words: the log, the score, and the rules in force."""

from collections.abc import Sequence

from kcorner.core.cards import KING, Card
from kcorner.core.dealing import narrate_deal
from kcorner.core.game import Line
from kcorner.core.text import count, listing, says
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Event, Move
from kcorner.games.kings.presets import OPTIONS, Rules
from kcorner.games.kings.scoring import card_cost, hand_cost, has_pool, paid, pool
from kcorner.games.kings.views import View

SIDE_WORDS = ("north", "east", "south", "west")


def place_name(place: int) -> str:
    return SIDE_WORDS[place] if place in SIDES else PLACES[place]


def phrase(move: Move) -> str:
    if move.card:
        return f"play {move.card} to {PLACES[move.target]}"
    if move.kind == "move":
        return f"move {PLACES[move.source]} to {PLACES[move.target]}"
    return "end the turn" if move.kind == "end" else "draw until a card fits"


def _sentence(event: Event, name: str) -> str:
    match event.kind:
        case "play" | "move" if event.forced:
            return f"{event.card} goes to its corner."
        case "play" if event.onto:
            return f"{says(name, 'play')} {event.card} on {event.onto}."
        case "play" if event.target in CORNERS:
            return f"{says(name, 'corner')} {event.card}."
        case "play":
            return f"{says(name, 'open')} {place_name(event.target)} with {event.card}."
        case "move" if event.onto:
            return f"{says(name, 'move')} {event.card} onto {event.onto}."
        case "move":
            return f"{says(name, 'move')} {event.card} to {PLACES[event.target]}."
        case "turn up":
            return f"{event.card} takes its place."
        case "collect":
            return f"{says(name, 'collect')} {PLACES[event.target]}!"
    return f"{says(name, 'go')} out!"


def _quiet_sentence(run: list[Event], name: str) -> str:
    """A pass and the draws beside it make one line."""
    drawn = [event.card for event in run if event.kind == "draw"]
    what = listing(drawn) if all(drawn) and len(drawn) <= 3 else count(len(drawn), "card")
    if len(drawn) == len(run):
        return f"{says(name, 'draw')} {'a card' if what == '1 card' else what}."
    if run[0].kind == "draw":
        passes = says(name, "pass").removeprefix(name)
        return f"{says(name, 'draw')}{'' if what == '1 card' else ' ' + what} and{passes}."
    return f"{says(name, 'pass')}{'' if what in ('', '1 card') else ', drawing ' + what}."


def _quiet_line(run: list[Event], name: str) -> Line:
    """Passes fold together, unless one names what it drew."""
    kinds = [event.kind for event in run]
    seat = run[0].seat
    plain = "pass" in kinds and len(run) <= 2 and not any(event.card for event in run)
    chorus = "pass" if kinds[0] == "pass" else "draw and pass"
    return Line.deed(seat, name, _quiet_sentence(run, name), chorus if plain else "")


def _line(event: Event, name: str) -> Line:
    text = _sentence(event, name)
    if event.kind == "play" and event.forced:
        return Line.deed(event.seat, name, f"{says(name, 'corner')} {event.card}")._replace(
            text=text
        )
    if event.forced or event.kind == "turn up":
        return Line(event.seat, text)
    return Line.deed(event.seat, name, text)


def narrate(view: View, names: Sequence[str]) -> list[Line]:
    lines = narrate_deal(view.table.dealer, view.table.cuts, names)
    run: list[Event] = []
    for event in view.events[len(SIDES) :]:
        if event.kind in ("pass", "draw"):
            if run:
                lines.pop()
            run.append(event)
            lines.append(_quiet_line(run, names[event.seat]))
            continue
        run = []
        if event.kind != "end":
            lines.append(_line(event, names[event.seat]))
    return lines


def _leftovers(rules: Rules, hand: Sequence[Card]) -> list[str]:
    groups: dict[str, list[Card]] = {"king": [], "face card": [], "card": []}
    for card in hand:
        special = "king" if card.rank == KING else "face card"
        groups["card" if card_cost(rules, card) == rules.card_cost else special].append(card)
    return [
        f"{hand_cost(rules, cards)} for {count(len(cards), noun)}"
        for noun, cards in groups.items()
        if cards
    ]


def account(view: View, seat: int) -> str:
    table = view.table
    rules = view.table.rules
    if seat not in table.seats:
        return "knocked out"
    if rules.scoring == "corners":
        return f"collects {count(table.corners[seat], 'corner')}"
    if rules.scoring == "wins":
        held = count(view.counts[seat], "card")
        return "wins the hand" if seat == table.winner else f"is left with {held}"
    parts = _leftovers(rules, view.hands[seat] or ())
    if not has_pool(rules):
        return f"scores {listing(parts)}" if parts else "scores nothing"
    if seat == table.winner:
        cards = sum(hand_cost(rules, hand or ()) for hand in view.hands)
        own = paid(table, seat) if rules.scoring == "net" else 0
        pooled = f" and the pool of {pool(table)}" if pool(table) else ""
        return f"takes {cards} for cards{pooled}" + (f", having paid {own}" if own else "")
    if passes := table.passes[seat] * rules.pass_cost:
        parts.append(f"{passes} for {count(table.passes[seat], 'pass', 'passes')}")
    if rules.ante:
        parts.append(f"{rules.ante} as ante")
    return f"pays {listing(parts)}"


def score_noun(rules: Rules) -> str:
    if has_pool(rules):
        return "chip"
    return {"corners": "corner", "wins": "win"}.get(rules.scoring, "point")


def bonus(view: View, seat: int) -> str:
    return ""


def programme(rules: Rules) -> list[tuple[str, str]]:
    return []


def _explain_score(rules: Rules) -> str:
    if rules.scoring == "corners":
        return "Whoever brings a corner down to its ace collects it, which leaves it empty."
    if rules.scoring == "wins":
        return "Cards left in hand cost nothing."
    costs = [
        f"{cost} {noun}"
        for cost, noun in ((rules.king_cost, "a king"), (rules.face_cost, "a queen or jack"))
        if cost != rules.card_cost
    ]
    price = listing([*costs, f"{rules.card_cost} {'for any other' if costs else 'a'} card"])
    if not has_pool(rules):
        return f"Cards left in hand are penalty points: {price}. Passing is free."
    ante = f"Everyone antes {count(rules.ante, 'chip')}. " if rules.ante else ""
    passing = "Passing is free."
    if rules.pass_cost:
        passing = f"A turn with no move is a pass, and costs {count(rules.pass_cost, 'chip')}."
    return f"{ante}{passing} Losers pay {price}. The winner takes it all."


def _explain_ending(rules: Rules) -> str:
    after = f"After {count(rules.hands or 0, 'hand')}"
    return {
        "net": f"{after}, most chips wins.",
        "corners": f"{after}, most corners wins, and then most hands gone out.",
        "knockout": f"At {rules.target} points a player is out. The last one in wins.",
        "penalty": f"When someone reaches {rules.target}, the lowest total wins.",
        "pools": f"Totals are the pools won. The first to {rules.target} wins.",
        "wins": f"The first to win {count(rules.target or 0, 'hand')} wins.",
    }[rules.scoring]


def explain_rules(rules: Rules) -> list[str]:
    keys = ["draw", "dealt_kings", "forced_kings", "undo"]
    duty = "No move is compulsory, until everybody has passed on an empty stock."
    if rules.must_play:
        duty = f"{OPTIONS['must_play'].explain(True)} Moving a pile is up to you."
        if not rules.forced_kings:
            keys.remove("forced_kings")  # Its line says that a king may be held back.
    house = [OPTIONS[key].explain(getattr(rules, key)) for key in keys]
    return [
        "Be first to play your last card. On your turn, make any number of these moves:",
        "• Build down in alternate colours: 7♣ goes on 8♥ or 8♦. Ace is lowest.",
        "• Put a king in an empty corner.",
        "• Move a whole side pile to where its base card fits.",
        "• Fill an empty side with any card.",
        duty,
        " ".join([f"Each player is dealt {rules.hand_size} cards.", *house]),
        f"{_explain_score(rules)} {_explain_ending(rules)}",
    ]
