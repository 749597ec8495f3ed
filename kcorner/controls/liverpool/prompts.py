"""What the status line and the footer say in the viewer's turn at the Liverpool table."""

from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.wording import MUST_DRAW, describe, meld_numbers
from kcorner.core.text import as_sentence
from kcorner.games.liverpool.legality import buy_size, buys_left, may_lay_off, may_take
from kcorner.games.liverpool.narration import stock_cards

_ACROSS = "any.left any.right"
_ARRANGING_KEYS = [(_ACROSS, "card"), ("liverpool.sort", "sort")]

_FooterKeys = list[tuple[str, str]]
"""Action ids, each with what it does now. The footer leaves out one whose words are empty."""


# The status line


def prompt(controls: LiverpoolControls, width: int) -> str:
    """Return the status line: what the main keys will do, cut short to suit that width."""
    enter = controls.key("any.confirm")
    if controls.told_to_decline:
        instead = "draws" if controls.phase == "draw" else "passes"
        return f"{enter} leaves {controls.view.discard}, and {instead}."
    if controls.phase == "cut":
        return f"{enter} cuts here."
    if controls.phase == "buy":
        return _buy_prompt(controls, width)
    if controls.phase == "draw":
        return _draw_prompt(controls)
    return _tabling_prompt(controls, width)


def _use_of_offer(controls: LiverpoolControls) -> str:
    """Return what the discard would do for the hand. Nothing is claimed until any advice is in."""
    return "" if controls.advice.is_awaited(controls.update) else controls.holding.analysis.helps


def urges_offer(controls: LiverpoolControls) -> bool:
    """Return whether the discard on offer is lit. Plain facts are never enough to urge a buy."""
    if opinion := controls.holding.analysis.opinion:
        return opinion.picks_up
    return controls.phase == "draw" and bool(_use_of_offer(controls))


def offered_card(controls: LiverpoolControls) -> str:
    """Return the discard with any use that it has, such as "7♣, which helps"."""
    card = controls.view.discard
    helps = _use_of_offer(controls)
    return f"{card}, which {helps}" if helps else str(card)


def price_of_buy(controls: LiverpoolControls) -> str:
    table = controls.view.table
    if table.contract.whole:
        return f"Your melds must hold {buy_size(table.rules)} more cards."
    return f"It comes with {stock_cards(table.rules)}."


def can_draw(controls: LiverpoolControls) -> bool:
    """Return whether there is a card to draw. If not, declining the discard ends the deal."""
    table = controls.view.table
    can_remake_stock = table.remade < table.rules.remakes and len(table.discards) > 1
    return controls.view.stock_size > 0 or can_remake_stock


def _buy_prompt(controls: LiverpoolControls, width: int) -> str:
    buys = f"{controls.key('liverpool.buy')} buys {offered_card(controls)}."
    passes = f"{controls.key('liverpool.draw')} passes."
    room = width - len(passes) - 1
    return f"{_both_if_room(room, buys, price_of_buy(controls))} {passes}"


def _draw_prompt(controls: LiverpoolControls) -> str:
    table = controls.view.table
    does = "draws" if can_draw(controls) else "ends the deal"
    draws = f"{controls.key('liverpool.draw')} {does}."
    if may_take(table):
        return f"{controls.key('any.confirm')} takes {offered_card(controls)}. {draws}"
    return f"{MUST_DRAW} {draws}"


def _tabling_prompt(controls: LiverpoolControls, width: int) -> str:
    """Return the status line while the viewer may table cards, call or discard."""
    otherwise = _discard_or_pass(controls)
    if controls.ways.move or controls.ways.all:
        if controls.asking:
            otherwise = f"{controls.key(_ACROSS)} other ways."
        return _both_if_room(width, _what_enter_tables(controls), otherwise)
    if controls.holding.picked:
        return _both_if_room(width, picking_prompt(controls), otherwise)
    if controls.assisted:
        return otherwise
    return _both_if_room(width, otherwise, _unassisted_prompt(controls))


def _discard_or_pass(controls: LiverpoolControls) -> str:
    if not (controls.selected and controls.discarding):
        return f"{controls.key('liverpool.draw')} passes."
    discards = f"{controls.key('liverpool.discard')} discards {controls.selected.card}"
    if controls.warned:
        return f"{discards} anyway."
    if len(controls.cards) == 1:
        return f"{discards}, and you are out."
    return f"{discards}."


def _what_enter_tables(controls: LiverpoolControls) -> str:
    enter = controls.key("any.confirm")
    if move := controls.ways.move:
        return f"{enter} {describe(controls.view.table, move)}."
    first_plays = [way.plays[0] for way in controls.ways.all]
    if all(play.swap for play in first_plays):
        return f"{enter} asks where the freed {controls.view.table.contract.wild_noun} goes."
    return f"{enter} asks where it goes: {meld_numbers(first_plays, 'or')}."


def _unassisted_prompt(controls: LiverpoolControls) -> str:
    """Return how to try tabling cards, in words that don't tell whether the try would come off."""
    table = controls.view.table
    enter = controls.key("any.confirm")
    if controls.phase != "play":
        return ""
    if controls.is_down:
        may = may_lay_off(table, controls.view.seat)
        return f"{enter} lays it off, if it fits." if may else ""
    if table.contract.whole:
        return f"{enter} goes out, if you can."
    return f"{controls.key('liverpool.draw')} picks cards to go down."


def picking_prompt(controls: LiverpoolControls) -> str:
    """Return how many cards are picked so far, or why the picked cards can't be tabled."""
    contract = controls.view.table.contract
    needed = len(controls.cards) if contract.whole else contract.size
    picked = len(controls.holding.picked)
    if not controls.is_down and picked < needed:
        return f"{picked} of {needed} cards picked."
    return as_sentence(controls.ways.obstacle)


def _both_if_room(width: int, first: str, second: str) -> str:
    both = f"{first} {second}".strip()
    return both if len(both) <= width else first


# The footer


def side_keys(controls: LiverpoolControls, in_the_open: bool) -> _FooterKeys:
    """Return the keys of a person who is asked in the open, or who may buy out of turn."""
    may_buy = controls.side_buyer is not None
    if may_buy and controls.update.friends:
        return [("liverpool.buy", "buy"), ("liverpool.draw", "pass")]
    if not in_the_open:
        return [("liverpool.buy", "buy")] if may_buy else []
    if not may_buy:
        return [("any.confirm", "show my cards")]
    return [
        ("liverpool.buy", "buy"),
        ("liverpool.draw", "pass"),
        ("any.confirm", "look first"),
        ("liverpool.no_buys", "no more buys"),
    ]


def turn_keys(controls: LiverpoolControls) -> _FooterKeys:
    """Return the keys of the viewer's turn. They ignore the cursor, so that moving it is cheap."""
    if controls.phase == "cut":
        return [(_ACROSS, "one card"), ("any.up any.down", "further"), ("any.confirm", "cut")]
    if controls.phase == "draw":
        take = "take" if may_take(controls.view.table) and not controls.told_to_decline else ""
        return [("any.confirm", take), ("liverpool.draw", "draw"), *_ARRANGING_KEYS]
    if controls.phase == "buy":
        return _buy_keys(controls)
    if controls.phase == "call":
        other_way = ("liverpool.other_way", way_number(controls))
        return [("any.confirm", "call"), ("liverpool.draw", "pass"), other_way]
    return _tabling_keys(controls)


def _buy_keys(controls: LiverpoolControls) -> _FooterKeys:
    left = buys_left(controls.view.table, controls.seat)
    keys = [("liverpool.buy", f"buy ({left} left)" if left else "buy"), ("liverpool.draw", "pass")]
    if controls.update.guidance or controls.is_challenge():
        return keys
    keys.append(("liverpool.no_buys", "no more buys"))
    if controls.assisted and controls.update.plays_alone:
        other_setting = "ask always" if controls.helpful_buys_only else "ask if it helps"
        keys.append(("liverpool.good_buys", other_setting))
    return keys


def _tabling_keys(controls: LiverpoolControls) -> _FooterKeys:
    table = controls.view.table
    discard = ("liverpool.discard", "discard")
    if not may_table(controls):
        return [discard] if table.just_down else [discard, *_ARRANGING_KEYS]
    if controls.is_down:
        enter_does = "meld or lay off" if table.rules.extra_melds else "lay off"
    else:
        enter_does = "go out" if table.contract.whole else "go down"
    return [
        ("any.confirm", enter_does),
        ("liverpool.other_way", way_number(controls)),
        discard,
        (
            "liverpool.lay_all",
            "lay all" if len(controls.holding.analysis.layable(controls.view)) > 1 else "",
        ),
        ("liverpool.draw", "pick"),
    ]


def may_table(controls: LiverpoolControls) -> bool:
    """Return whether the hand has anything to table or, with no assists, whether it may try."""
    if controls.assisted:
        analysis = controls.holding.analysis
        return bool(analysis.downs or analysis.lay_all or analysis.extra)
    if controls.phase != "play":
        return False
    return not controls.is_down or may_lay_off(controls.view.table, controls.view.seat)


def way_number(controls: LiverpoolControls) -> str:
    """Return which of several ways the table is showing, such as "way 1/3", or else ""."""
    ways = controls.ways
    shown = ways.preview
    if shown not in ways.all or len(ways.all) < 2:
        return ""
    return f"way {ways.all.index(shown) + 1}/{len(ways.all)}"
