"""Two methods of `LiverpoolControls`, as functions."""

from kcorner.controls.liverpool.controls import LiverpoolControls

toggle_buys = LiverpoolControls.toggle_buys
other_buy_offers = LiverpoolControls.other_buy_offers
