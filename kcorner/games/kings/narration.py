"""Kings in words: moves, the log, the scores, and the rules in force."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from kcorner.core.cards import KING, PACK, Card
from kcorner.core.costs import describe_costs
from kcorner.core.dealing import narrate_deal
from kcorner.core.game import Line
from kcorner.core.text import count, listing, with_verb
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Event, Move
from kcorner.games.kings.presets import OPTIONS, Rules
from kcorner.games.kings.scoring import card_cost, hand_cost, has_pool, paid, pool
from kcorner.games.kings.views import View

_SIDE_NAMES = ("north", "east", "south", "west")
_MOST_DRAWS_NAMED = 3


def place_name(place: int) -> str:
    """Name a place in a sentence: "north" for a side, and "NW" for a corner."""
    return _SIDE_NAMES[place] if place in SIDES else PLACES[place]


def describe_move(move: Move) -> str:
    """Word a move as advice, such as "play Q♥ to NW"."""
    if move.card:
        return f"play {move.card} to {PLACES[move.target]}"
    if move.kind == "move":
        return f"move {PLACES[move.source]} to {PLACES[move.target]}"
    return "end the turn" if move.kind == "end" else "draw until a card fits"


# The log


def narrate(view: View, names: Sequence[str]) -> list[Line]:
    """Return the log of the hand so far. A pass and the draws next to it share one line."""
    lines = narrate_deal(view.table.dealer, view.table.cuts, names)
    after_the_deal = view.events[len(SIDES) :]
    for is_pass_or_draw, group in groupby(after_the_deal, _is_pass_or_draw):
        events = list(group)
        if is_pass_or_draw:
            lines.append(_pass_and_draw_line(events, names[events[0].seat]))
        else:
            lines += [_line(event, names[event.seat]) for event in events if event.kind != "end"]
    return lines


def _is_pass_or_draw(event: Event) -> bool:
    return event.kind in ("pass", "draw")


def _line(event: Event, name: str) -> Line:
    """Return the log's line for an event other than a pass, a draw or the end of a turn."""
    text = _sentence(event, name)
    if event.kind == "play" and event.forced:
        # The king left this seat's hand, so a summary of the turn says "corners K♠".
        line = Line.action(event.seat, name, f"{with_verb(name, 'corner')} {event.card}")
        return line._replace(text=text)
    if event.forced or event.kind == "turn up":
        return Line(event.seat, text)
    return Line.action(event.seat, name, text)


def _sentence(event: Event, name: str) -> str:
    """Word one event, such as "Ann plays 7♣ on 8♥." `name` is that of the event's seat."""
    match event.kind:
        case "play" | "move" if event.forced:
            return f"{event.card} goes to its corner."
        case "play" if event.onto:
            return f"{with_verb(name, 'play')} {event.card} on {event.onto}."
        case "play" if event.target in CORNERS:
            return f"{with_verb(name, 'corner')} {event.card}."
        case "play":
            return f"{with_verb(name, 'open')} {place_name(event.target)} with {event.card}."
        case "move" if event.onto:
            return f"{with_verb(name, 'move')} {event.card} onto {event.onto}."
        case "move":
            return f"{with_verb(name, 'move')} {event.card} to {PLACES[event.target]}."
        case "turn up":
            return f"{event.card} takes its place."
        case "collect":
            return f"{with_verb(name, 'collect')} {PLACES[event.target]}!"
    return f"{with_verb(name, 'go')} out!"


def _pass_and_draw_line(events: list[Event], name: str) -> Line:
    """Return one line for a seat's draws and pass that came in a row.

    A pass with at most one hidden draw gets a `plural_clause`, so that a log can join several.
    """
    passed = any(event.kind == "pass" for event in events)
    shows_a_card = any(event.card for event in events)
    plural_clause = ""
    if passed and len(events) <= 2 and not shows_a_card:
        plural_clause = "pass" if events[0].kind == "pass" else "draw and pass"
    return Line.action(events[0].seat, name, _pass_and_draw_sentence(events, name), plural_clause)


def _pass_and_draw_sentence(events: list[Event], name: str) -> str:
    """Word a seat's draws and pass, such as "Ann draws a card" or "You pass, drawing 4♠"."""
    drawn = [event.card for event in events if event.kind == "draw"]
    cards = _describe_drawn(drawn)
    only_drew = len(drawn) == len(events)
    if only_drew:
        return f"{with_verb(name, 'draw')} {cards or 'a card'}."
    if events[0].kind == "draw":
        draws = f"{with_verb(name, 'draw')} {cards}" if cards else with_verb(name, "draw")
        passes = with_verb(name, "pass").removeprefix(f"{name} ")
        return f"{draws} and {passes}."
    if cards:
        return f"{with_verb(name, 'pass')}, drawing {cards}."
    return f"{with_verb(name, 'pass')}."


def _describe_drawn(drawn: list[Card | None]) -> str:
    """Name a few known cards, or else count them. Return "" for none, or for one hidden card."""
    if None not in drawn and len(drawn) <= _MOST_DRAWS_NAMED:
        return listing(drawn)
    return count(len(drawn), "card") if len(drawn) > 1 else ""


# Scores


def explain_score(view: View, seat: int) -> str:
    """Explain a seat's score, such as "pays 10 for 1 king", from the hand's last open view."""
    table = view.table
    rules = table.rules
    if seat not in table.seats:
        return "knocked out"
    if rules.scoring == "corners":
        return f"collects {count(table.corners[seat], 'corner')}"
    if rules.scoring == "wins":
        if seat == table.winner:
            return "wins the hand"
        return f"is left with {count(view.counts[seat], 'card')}"
    costs = _itemise_cards(rules, view.hands[seat] or ())
    if not has_pool(rules):
        return f"scores {listing(costs)}" if costs else "scores nothing"
    if seat == table.winner:
        return _winnings(view, seat)
    passes = table.passes[seat]
    if passes and rules.pass_cost:
        costs.append(f"{passes * rules.pass_cost} for {count(passes, 'pass', 'passes')}")
    if rules.ante:
        costs.append(f"{rules.ante} as ante")
    return f"pays {listing(costs)}"


def _itemise_cards(rules: Rules, hand: Sequence[Card]) -> list[str]:
    """Return what leftover cards cost, kind by kind: ["10 for 1 king", "3 for 3 cards"]."""
    if rules.costs and hand:
        return [_add_up_cards(rules, hand)]
    by_noun: dict[str, list[Card]] = {"king": [], "face card": [], "card": []}
    for card in hand:
        if card_cost(rules, card) == rules.card_cost:
            by_noun["card"].append(card)
        elif card.rank == KING:
            by_noun["king"].append(card)
        else:
            by_noun["face card"].append(card)
    return [
        f"{hand_cost(rules, cards)} for {count(len(cards), noun)}"
        for noun, cards in by_noun.items()
        if cards
    ]


def _add_up_cards(rules: Rules, hand: Sequence[Card]) -> str:
    """Return what some cards cost as one short sum, dearest first: "39 for 4 cards (15+2×10+4)"."""
    text = f"{hand_cost(rules, hand)} for {count(len(hand), 'card')}"
    copies = Counter(card_cost(rules, card) for card in hand)
    if len(copies) == 1:
        return text
    terms = [
        f"{times}×{cost}" if times > 1 else str(cost)
        for cost, times in sorted(copies.items(), reverse=True)
    ]
    return f"{text} ({'+'.join(terms)})"


def _winnings(view: View, winner: int) -> str:
    """Explain the chips that the winner takes: "takes 12 for cards and the pool of 3"."""
    table = view.table
    for_cards = sum(hand_cost(table.rules, hand or ()) for hand in view.hands)
    text = f"takes {for_cards} for cards"
    if pool(table):
        text += f" and the pool of {pool(table)}"
    if table.rules.scoring == "net" and paid(table, winner):
        text += f", having paid {paid(table, winner)}"
    return text


def score_noun(rules: Rules) -> str:
    """Return the unit of the totals: "chip", "corner", "win" or "point"."""
    if has_pool(rules):
        return "chip"
    return {"corners": "corner", "wins": "win"}.get(rules.scoring, "point")


def explain_bonus(view: View, seat: int) -> str:
    """Return an empty string, because Kings has no bonuses."""
    return ""


# The rules in force


def hand_goals(rules: Rules) -> list[tuple[str, str]]:
    """Return an empty list, because every hand of Kings is alike."""
    return []


def explain_rules(rules: Rules) -> list[str]:
    """Return the rules in force, as short paragraphs."""
    return [
        "Be first to play your last card. On your turn, make any number of these moves:",
        "• Build down in alternate colours: 7♣ goes on 8♥ or 8♦. Ace is lowest.",
        "• Put a king in an empty corner.",
        "• Move a whole side pile to where its base card fits.",
        "• Fill an empty side with any card.",
        _explain_compulsory_moves(rules),
        _explain_house_rules(rules),
        f"{_explain_scoring_rules(rules)} {_explain_ending(rules)}",
    ]


def _explain_compulsory_moves(rules: Rules) -> str:
    if rules.must_play:
        return f"{OPTIONS['must_play'].explain(True)} Moving a pile is up to you."
    return "No move is compulsory, until everybody has passed on an empty stock."


def _explain_house_rules(rules: Rules) -> str:
    """Return a paragraph on the house rules, using the sentences in OPTIONS."""
    keys = ["draw", "dealt_kings", "forced_kings", "undo"]
    if rules.must_play and not rules.forced_kings:
        keys.remove("forced_kings")  # Its sentence would say that a king may be held back.
    sentences = [OPTIONS[key].explain(getattr(rules, key)) for key in keys]
    return " ".join([f"Each player is dealt {rules.hand_size} cards.", *sentences])


def _explain_scoring_rules(rules: Rules) -> str:
    """Return the sentences on how one hand is scored."""
    if rules.scoring == "corners":
        return "Whoever brings a corner down to its ace collects it, which leaves it empty."
    if rules.scoring == "wins":
        return "Cards left in hand cost nothing."
    costs = _explain_card_costs(rules)
    if not has_pool(rules):
        return f"Cards left in hand are penalty points: {costs}. Passing is free."
    ante = f"Everyone antes {count(rules.ante, 'chip')}. " if rules.ante else ""
    passing = "Passing is free."
    if rules.pass_cost:
        passing = f"A turn with no move is a pass, and costs {count(rules.pass_cost, 'chip')}."
    if rules.costs:
        costs = f"for their cards: {costs}"
    return f"{ante}{passing} Losers pay {costs}. The winner takes it all."


def _explain_card_costs(rules: Rules) -> str:
    """Return what cards cost, such as "10 a king and 1 for any other card"."""
    if rules.costs:
        return describe_costs(PACK, lambda card: card_cost(rules, card))
    special = []
    if rules.king_cost != rules.card_cost:
        special.append(f"{rules.king_cost} a king")
    if rules.face_cost != rules.card_cost:
        special.append(f"{rules.face_cost} a queen or jack")
    if not special:
        return f"{rules.card_cost} a card"
    return listing([*special, f"{rules.card_cost} for any other card"])


def _explain_ending(rules: Rules) -> str:
    """Return the sentences on when the session ends, and who wins it."""
    after_hands = f"After {count(rules.hands or 0, 'hand')}"
    return {
        "net": f"{after_hands}, most chips wins.",
        "corners": f"{after_hands}, most corners wins, and then most hands gone out.",
        "knockout": f"At {rules.target} points a player is out. The last one in wins.",
        "penalty": f"When someone reaches {rules.target}, the lowest total wins.",
        "pools": f"Totals are the pools won. The first to {rules.target} wins.",
        "wins": f"The first to win {count(rules.target or 0, 'hand')} wins.",
    }[rules.scoring]
