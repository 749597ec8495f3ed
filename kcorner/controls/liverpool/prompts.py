"""What the status line and the footer say in the viewer's turn at the Liverpool table."""

from kcorner.controls.liverpool.buying import plays_alone
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.wording import describe, meld_numbers
from kcorner.core.text import as_sentence
from kcorner.games.liverpool.legality import buys_left, may_lay_off, may_take

_ACROSS = "any.left any.right"


def prompt(controls: LiverpoolControls, width: int) -> str:
    enter = controls.key("any.confirm")
    space = controls.key("liverpool.draw")
    table = controls.view.table
    card = controls.view.discard
    helps = controls.holding.offer_does
    offer = f"{card}, which {helps}" if helps else str(card)
    if controls.told_to_decline:
        return f"{enter} leaves {card}, and {'draws' if controls.phase == 'draw' else 'passes'}."
    if controls.phase == "cut":
        return f"{enter} cuts here."
    if controls.phase == "buy":
        buys = f"{controls.key('liverpool.buy')} buys {offer}."
        passes = f"{space} passes."
        cost = "It comes with a stock card."
        if table.contract.whole:
            cost = "Your melds must hold 2 more cards."
        return f"{_fitted(width - len(passes) - 1, buys, cost)} {passes}"
    if controls.phase != "draw":
        return _tabling_prompt(controls, width)
    remakes = table.remade < table.rules.remakes and len(table.discards) > 1
    draws = f"{space} {'draws' if controls.view.stock_size or remakes else 'ends the deal'}."
    if may_take(table):
        return f"{enter} takes {offer}. {draws}"
    return f"After three laps of taking, you must draw. {draws}"


def _tabling_prompt(controls: LiverpoolControls, width: int) -> str:
    enter = controls.key("any.confirm")
    other = f"{controls.key('liverpool.draw')} passes."
    if controls.selected and controls.discarding:
        how = (
            " anyway"
            if controls.warned
            else ", and you are out"
            if len(controls.cards) == 1
            else ""
        )
        other = f"{controls.key('liverpool.discard')} discards {controls.selected.card}{how}."
    if move := controls.ways.move:
        doing = f"{enter} {describe(controls.view.table, move)}."
    elif not controls.ways.all:
        if controls.holding.picked:
            return _fitted(width, _picking_prompt(controls), other)
        return other if controls.assisted else _fitted(width, other, _try_prompt(controls))
    elif all(way.plays[0].swap for way in controls.ways.all):
        doing = f"{enter} asks where the freed joker goes."
    else:
        where = meld_numbers([way.plays[0] for way in controls.ways.all], "or")
        doing = f"{enter} asks where it goes: {where}."
    return _fitted(
        width, doing, f"{controls.key(_ACROSS)} other ways." if controls.asking else other
    )


def _try_prompt(controls: LiverpoolControls) -> str:
    """With no assists, it is the same whether or not the try would come off."""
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


def _picking_prompt(controls: LiverpoolControls) -> str:
    contract = controls.view.table.contract
    size = len(controls.cards) if contract.whole else contract.size
    if not controls.is_down and len(controls.holding.picked) < size:
        return f"{len(controls.holding.picked)} of {size} cards picked."
    return as_sentence(controls.ways.obstacle)


def _fitted(width: int, first: str, second: str) -> str:
    both = f"{first} {second}".strip()
    return both if len(both) <= width else first


def side_keys(controls: LiverpoolControls, in_the_open: bool) -> list[tuple[str, str]]:
    """For a person whose cards are face down, or whom the table is not stopping for."""
    buy = [] if controls.side_buyer is None else [("liverpool.buy", "buy")]
    if not in_the_open:
        return buy
    if not buy:
        return [("any.confirm", "show my cards")]
    return [
        *buy,
        ("liverpool.draw", "pass"),
        ("any.confirm", "look first"),
        ("liverpool.no_buys", "no more buys"),
    ]


def turn_keys(controls: LiverpoolControls) -> list[tuple[str, str]]:
    """They don't follow the cursor, which keeps a cursor move cheap."""
    table = controls.view.table
    reading = controls.holding.reading
    ways = controls.ways
    arrange = [(_ACROSS, "card"), ("liverpool.sort", "sort")]
    if controls.phase == "cut":
        return [(_ACROSS, "one card"), ("any.up any.down", "further"), ("any.confirm", "cut")]
    if controls.phase == "draw":
        take = "take" if may_take(table) and not controls.told_to_decline else ""
        return [("any.confirm", take), ("liverpool.draw", "draw"), *arrange]
    if controls.phase == "buy":
        left = buys_left(table, controls.view.seat or 0)
        keys = [
            ("liverpool.buy", f"buy ({left} left)" if left else "buy"),
            ("liverpool.draw", "pass"),
        ]
        choosy = "ask always" if controls.choosy else "ask if it helps"
        has_choice = controls.assisted and plays_alone(controls.update)
        fewer = [
            ("liverpool.no_buys", "no more buys"),
            ("liverpool.good_buys", choosy if has_choice else ""),
        ]
        return keys if controls.update.guidance else keys + fewer
    move = ways.move
    way = ""
    if move and move in ways.all and len(ways.all) > 1 and (ways.aim or move.melds):
        way = f"way {ways.all.index(move) + 1}/{len(ways.all)}"
    if controls.phase == "call":
        return [("any.confirm", "call"), ("liverpool.draw", "pass"), ("liverpool.other_way", way)]
    tables = not controls.is_down or may_lay_off(table, controls.view.seat)
    tries = not controls.assisted and controls.phase == "play" and tables
    if not (reading.downs or reading.lay_all or reading.extra or tries):
        return [("liverpool.discard", "discard"), *([] if table.just_down else arrange)]
    going = "go out" if table.contract.whole else "go down"
    once_down = "meld or lay off" if table.rules.extra_melds else "lay off"
    return [
        ("any.confirm", once_down if controls.is_down else going),
        ("liverpool.other_way", way),
        ("liverpool.discard", "discard"),
        ("liverpool.lay_all", "lay all" if len(reading.layable) > 1 else ""),
        ("liverpool.draw", "pick"),
    ]
