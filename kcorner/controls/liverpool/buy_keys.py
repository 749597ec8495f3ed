"""The two keys that change which buys a person is asked about."""

from kcorner.controls.liverpool.buying import plays_alone
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.core.errors import Illegal


def toggle_buys(controls: LiverpoolControls, seat: int) -> str:
    """Decline every buy in this deal, or stop doing so. Returns a notice."""
    deal = controls.update.number
    declining = not controls.buying.declines(seat, deal)
    controls.buying.set_declining(seat, deal, declining)
    controls.remember(seat)
    whom = "" if controls.view.seat == seat else f" for {controls.names[seat]}"
    if declining:
        return f"No more buys{whom} in this deal. {controls.key('liverpool.no_buys')} undoes that."
    return "Buys are offered again."


def other_buy_offers(controls: LiverpoolControls) -> tuple[str, str]:
    """The setting's other value, and a notice of it. Raises Illegal where it has no say."""
    if controls.update.guidance:
        raise Illegal("the guide offers every buy")
    if not plays_alone(controls.update):
        raise Illegal("a quick pass would tell friends about your hand")
    if not controls.assisted:
        raise Illegal("with assists off, every buy is offered")
    undo = f"{controls.key('liverpool.good_buys')} undoes that."
    if controls.choosy:
        return "all", f"You will be offered every buy. {undo}"
    return "helpful", f"Only buys that help. {undo}"
