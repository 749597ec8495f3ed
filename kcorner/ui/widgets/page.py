"""What every screen has: a title bar, a status line, a footer, and a notice until the next key."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.ui.draw.canvas import Button, Canvas, Rect, width_of
from kcorner.ui.draw.chrome import paint_title_bar
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row, sentence
from kcorner.ui.terminal.internals import now, release_closed_widgets
from kcorner.ui.widgets.base_app import MIN_HEIGHT, MIN_WIDTH, BaseApp, is_too_small
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import GoBack, ShowHelp
from kcorner.ui.widgets.mouse import Drag
from kcorner.ui.widgets.pane import Group, Pane

ResultT = TypeVar("ResultT")
FooterKey = tuple[str, str]
"""Space-separated action ids, and words for what they do here. With no words, it is left out."""


class _TooSmall(Pane):
    """The request for a larger window, which covers a page that doesn't fit."""

    @property
    def is_covered(self) -> bool:
        return False

    def paint(self, canvas: Canvas) -> None:
        width, height = canvas.size
        lines = (f"Needs {MIN_WIDTH}×{MIN_HEIGHT}", f"This is {width}×{height}", "Ctrl+Q quits")
        top = max(0, height // 2 - 2)
        for y, line in enumerate(lines, top):
            canvas.centre(canvas.area, y, line, self.look.text)


class _FooterItem(NamedTuple):
    """One entry of the footer, such as "Esc back". A click on it runs `action_id`."""

    action_id: str
    key: str
    words: str


def _footer_width(items: list[_FooterItem], gap: int) -> int:
    text = sum(width_of(item.key) + 1 + width_of(item.words) for item in items)
    return text + gap * (len(items) - 1)


class Page(Screen[ResultT], inherit_bindings=False):
    """The base of every screen. A subclass gives `compose_body`, `titles`, `status` and `footer`.

    A page is repainted after every key and click, so an action need only change state. After any
    other change, call `redraw`.
    """

    app = getters.app(BaseApp)
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    BINDINGS = bindings("any.help any.back")
    KEY_CONTEXTS: ClassVar[tuple[str, ...]] = ()
    """The contexts of `keys.ACTIONS` whose keys the help lists."""
    QUESTION: ClassVar[bool] = False
    """Whether it can come up unasked, so that a key meant for the last screen must not answer."""

    BLANK = True  # Its panes cover it.

    notice = ""
    """A message that replaces the status line until the next key."""
    refused = False
    """Whether the notice says why something was not done."""
    stale = True
    """Whether it needs painting again."""
    too_small = False
    """Whether a request for a larger window covers it."""
    _fitted_to: Size | None = None  # The window that `fit_window` was last given.

    @property
    def look(self) -> Look:
        return self.app.look

    def label(self, actions: str) -> str:
        """Return the player's keys for space-separated action ids, as the screens show them."""
        return self.app.preferences.keymap.label(actions)

    def compose(self) -> ComposeResult:
        yield from self.compose_top()
        yield Pane(self.paint_status, id="status")
        yield Pane(self._paint_footer, id="footer")
        yield _TooSmall(id="too-small")

    def compose_top(self) -> Iterable[Widget]:
        """Yield all that lies above the status line."""
        yield Pane(self.paint_title, id="title")
        yield Group(*self.compose_body(), id="body")

    def compose_body(self) -> Iterable[Widget]:
        """Yield the widgets between the title bar and the status line."""
        return ()

    def titles(self) -> tuple[str, ...]:
        """Return the title, and perhaps a detail to follow it and a note for the right."""
        return ("",)

    def status(self) -> str:
        """Return the status line, which shows while there is no notice."""
        return ""

    def footer(self) -> list[FooterKey]:
        """Return the keys that work now. Those just before the last are dropped if need be."""
        return [("any.back", "back")]

    def key_help(self) -> list[tuple[str, str]]:
        """Return (keys, what they do) for the help, beyond those of `KEY_CONTEXTS`."""
        return []

    def legend(self) -> list[str]:
        """Return what the marks on this page mean, for the help."""
        return []

    def subject(self) -> Record | None:
        """Return the game that this page is about, whose rules the help shows."""
        return None

    def final_actions(self) -> tuple[str, ...]:
        """Return the actions that can't be taken back, which a stray key must not trigger."""
        return ("confirm",) if self.QUESTION else ()

    def skips(self, action: str) -> bool:
        """End any animation, as every key does. Return whether that is all that this key does."""
        return False

    def before(self, action: str) -> None:
        """Get ready for a key or a click that is about to be acted on."""
        self.notice = ""
        self.refused = False

    def take_hold(self, button: Button, pointer: Offset) -> Drag | None:
        """Return a drag that begins with a press on that button, or None to click it at once."""
        return None

    def refuse(self, reason: str) -> None:
        """Say why not, and drop the keys that were sent on the strength of this one."""
        self.notice = as_sentence(reason)
        self.refused = True
        self.app.guard.drop_burst(now())

    def redraw(self) -> None:
        """Repaint soon, after a change that no key made. Many calls cost one painting."""
        self.stale = True
        self.app.work_waiting.set()

    async def watch_from_behind(self) -> None:
        """Keep this page up to date while a box lies over it, if others can change it."""

    def fit_window(self, window: Size) -> None:
        """Choose the styles for a window of this size, in which the page is about to be laid out.

        Painters never ask for the window's size, which changes before their canvases do.
        """
        self.too_small = is_too_small(window)
        self.query_one("#too-small").display = self.too_small
        for widget in self.walk_children(Widget):
            if fit_window := getattr(widget, "fit_window", None):
                fit_window(window)

    def repaint_widgets(self) -> None:
        """Bring every widget that has a `repaint` method up to date. The app calls this."""
        window = self.app.size
        if window != self._fitted_to:
            # Textual sends this event 1/120 s late, and not at all to a page that was covered.
            self.post_message(events.Resize(window, window))
            return
        self.stale = False
        # Panes come last, since they show how far the other widgets have scrolled.
        widgets = sorted(self.walk_children(Widget), key=lambda widget: isinstance(widget, Pane))
        for widget in widgets:
            if repaint := getattr(widget, "repaint", None):
                repaint()

    @on(events.Mount)
    def _subscribe_to_layouts(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._note_layout, immediate=True)

    def _note_layout(self, _screen: object) -> None:
        """Repaint after any layout, on which a pane's picture or its height may depend."""
        self.stale = True
        self.app.work_waiting.set()

    def on_resize(self, event: events.Resize) -> None:
        """Fit the page to the window, just before Textual's own handler lays it out."""
        event.size = self.app.size  # The window may have changed again since the event was sent.
        self._follow_window()

    def _follow_window(self) -> None:
        window = self.app.size
        # A page that opens as the app exits gets no widgets, and so has nothing to fit.
        if window != self._fitted_to and not self.app.leaving:
            self._fitted_to = window
            self.fit_window(window)
            self.redraw()

    @on(events.ScreenResume)
    def _come_to_top(self, event: events.ScreenResume) -> None:
        """Keep a key that was held on the last page from acting on this one, and redraw."""
        event.refresh_styles = False  # No style depends on whether a page is on top.
        self.app.guard.spend()
        if self.QUESTION:
            self.app.guard.note_question(now())
        self._follow_window()
        self.redraw()

    @on(events.ScreenSuspend)
    def _stop_work(self) -> None:
        """Cancel the page's workers whenever another page covers or replaces it."""
        self.workers.cancel_node(self)

    @on(events.Unmount)
    def _release_memory(self) -> None:
        release_closed_widgets()

    def action_back(self) -> None:
        self.post_message(GoBack())

    def action_help(self) -> None:
        self.post_message(ShowHelp())

    def paint_title(self, canvas: Canvas) -> None:
        paint_title_bar(canvas, self.look, *self.titles())

    def paint_status(self, canvas: Canvas) -> None:
        look = self.look
        if self.notice:
            row = sentence(look, self.notice, look.bad if self.refused else look.accent)
        else:
            row = sentence(look, self.status(), look.text)
        paint_row(canvas, 1, 0, row, canvas.width - 2)

    def _paint_footer(self, canvas: Canvas) -> None:
        """Paint the keys that work now. Textual's `Footer` takes 40 to 70 ms to change."""
        items = [
            _FooterItem(actions.split()[-1], self.label(actions), words)
            for actions, words in self.footer()
            if words and self.app.offers(actions)
        ]
        room = canvas.width - 2
        while len(items) > 1 and _footer_width(items, gap=2) > room:
            del items[-2]
        gap = 3 if _footer_width(items, gap=3) <= room else 2
        x = 1
        for item in items:
            after_key = canvas.text(x, 0, item.key, self.look.accent)
            end = canvas.text(after_key + 1, 0, item.words, self.look.muted)
            press = partial(self.app.call_later, self.app.perform, item.action_id)
            canvas.button(Rect(x, 0, end - x, 1), press)
            x = end + gap
