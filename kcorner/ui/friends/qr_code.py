"""The page that shows a link as a QR code."""

from collections.abc import Iterable

from textual.widget import Widget

from kcorner.presentation.qr_code import USUAL_MARGIN, qr_code
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.rows import paint_message
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import Page
from kcorner.ui.widgets.pane import Pane

_BLACK_ON_WHITE = Ink("#000000", "#ffffff")
_REVERSED = Ink(reverse=True)  # With no colours, it is dark on light in a dark terminal.


class QrCodeScreen(Page[None]):
    """Somebody's link, for their phone's camera. `advice` says from where it won't work."""

    BINDINGS = bindings("lobby.qr_code", qr_code="back")

    def __init__(self, title: str, link: str, advice: str) -> None:
        super().__init__()
        self._title = title
        self._advice = advice
        # A thinner margin is still read, and lets a code fit a small window.
        self._codes = [qr_code(link, margin) for margin in range(USUAL_MARGIN, 0, -1)]

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint)

    def titles(self) -> tuple[str, ...]:
        return (self._title,)

    def status(self) -> str:
        return self._advice or "Point the phone's camera at this, and tap what comes up."

    def _paint(self, canvas: Canvas) -> None:
        look = self.look
        fitting = [code for code in self._codes if len(code) <= canvas.height]
        if look.ascii_only:
            paint_message(canvas, look, canvas.area, "A QR code needs Unicode symbols")
        elif not fitting or len(fitting[0][0]) > canvas.width:
            paint_message(canvas, look, canvas.area, "This QR code needs a larger window")
        else:
            code = fitting[0]
            area = canvas.area.centred(len(code[0]), len(code))
            for y, row in enumerate(code, area.y):
                canvas.text(area.x, y, row, _REVERSED if look.colourless else _BLACK_ON_WHITE)
