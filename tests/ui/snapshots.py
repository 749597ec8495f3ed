"""Snapshots: a scene is reached on the false clock, and then drawn by the real Textual app."""

from kcorner.ui.app import KcornerApp
from kcorner.ui.draw.look import Abilities
from kcorner.ui.page import Page


class _Still(Page):
    def __init__(self, shell, frame):
        super().__init__(shell)
        self._frame = frame

    def paint(self, canvas):
        canvas.chars, canvas.inks = self._frame.chars, self._frame.inks

    def paint_footer(self, canvas):
        pass


def matches(snap_compare, player):
    """Use as `assert matches(snap_compare, player)`."""
    shell = player.shell
    abilities = Abilities(shell.look.depth, shell.look.ascii_only)
    app = KcornerApp(lambda real: real.start_over(_Still(real, shell.frame)), abilities)
    return snap_compare(app, terminal_size=shell.size)
