"""A mouse that sends a terminal's own codes, and finds the spots of a table."""

from kcorner.core.values import read_cards
from kcorner.ui.terminal.internals import parse
from kcorner.ui.terminal.sequences import Splitter
from kcorner.ui.widgets.pane import Pane
from tests.terminal.window import drag_codes, move_code, press_code, release_code
from tests.ui.harness import UNHURRIED


def events_of(codes):
    return [event for piece in Splitter().feed(codes.encode()) for event in parse(piece)]


def spots_on(page):
    """The cell in the middle of each spot that is in sight."""
    cells = {}
    for pane in page.query(Pane):
        for rect, _, spot in pane.canvas.buttons if pane.region.area else ():
            if spot is not None and rect.w:
                left, top = pane.region.offset
                cells[spot] = (left + rect.x + rect.w // 2, top + rect.y + rect.h // 2)
    return cells


class Mouse:
    """A place is a cell, a spot, or a card in the hand such as "9D"."""

    def __init__(self, player):
        self.player = player

    def cell(self, place):
        if type(place) is tuple:
            return place
        cells = spots_on(self.player.page)
        if place in cells:
            return cells[place]
        (card,) = read_cards(place, "test")
        return next(cell for spot, cell in cells.items() if getattr(spot, "card", spot) == card)

    def send(self, codes):
        self.player.send(*events_of(codes))
        return self

    def press(self, place, gap=UNHURRIED):
        self.player.wait(gap)
        return self.send(press_code(*self.cell(place)))

    def move(self, place):
        return self.send(move_code(*self.cell(place)))

    def release(self, place):
        self.send(release_code(*self.cell(place)))
        return self.player

    def drag(self, source, target, gap=UNHURRIED):
        """All in one burst, as over a slow link."""
        self.player.wait(gap)
        self.send(drag_codes(self.cell(source), self.cell(target)))
        return self.player
