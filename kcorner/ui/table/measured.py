"""The base of the panes that keep state which depends on their size."""

from textual.geometry import Size

from kcorner.ui.widgets.base_app import page_of
from kcorner.ui.widgets.pane import Pane


class MeasuredPane(Pane, can_focus=True):
    """A focusable pane that updates its state in `measure`, so that its painter only reads it."""

    def measure(self, size: Size) -> None:
        """Bring the pane's state up to date with the game and with its size.

        This runs before every repaint of a visible pane, and so also after every layout.
        """
        raise NotImplementedError

    def repaint(self) -> None:
        if self.display and self.outer_size.area and not page_of(self).too_small:
            self.measure(self.outer_size)
        super().repaint()
