"""The screens of Kings. This package meets the `GameScreens` Protocol."""

from kcorner.ui.kings.guide import guided_hand
from kcorner.ui.kings.page import KingsTable
from kcorner.ui.kings.panes import holdings, paint_position, remark

table = KingsTable

__all__ = ["guided_hand", "holdings", "paint_position", "remark", "table"]
