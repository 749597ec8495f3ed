"""`Wanted`, which is defined in `hand_analysis`."""

from kcorner.controls.liverpool.hand_analysis import Wanted as Wanted
