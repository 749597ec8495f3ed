"""The screens of Liverpool rummy. This package meets the `GameScreens` Protocol."""

from kcorner.ui.liverpool.guide import guided_hand
from kcorner.ui.liverpool.page import LiverpoolTable
from kcorner.ui.liverpool.panes import holdings, paint_position, remark

table = LiverpoolTable

__all__ = ["guided_hand", "holdings", "paint_position", "remark", "table"]
