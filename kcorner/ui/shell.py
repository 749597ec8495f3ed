"""The stack of pages, and the one path by which input reaches them and frames leave."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from kcorner.settings import load_settings, save_settings
from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Abilities, Look
from kcorner.ui.draw.themes import DEFAULT_THEME, PLAIN_THEME, BadTheme, load_theme, shipped_theme
from kcorner.ui.keys import Keymap
from kcorner.ui.page import Page
from kcorner.ui.slips import SlipGuard

MIN_WIDTH, MIN_HEIGHT = 60, 20


class Host(Protocol):
    """What the shell needs of a terminal and an event loop. Tests have one with a false clock."""

    def show(self, frame: Canvas) -> None: ...
    def now(self) -> float: ...
    def later(self, delay: float, work: Callable[[], None]) -> None: ...
    def soon(self, work: Callable[[], None]) -> None:
        """Safe to call from any thread."""

    def in_background(self, work: Callable[[], None]) -> None: ...
    def give_way(self) -> None:
        """For background work to call often: it waits while a key is being answered."""

    def pause(self) -> None: ...
    def leave(self, status: int) -> None: ...


class Shell:
    def __init__(self, host: Host, abilities: Abilities, force_ascii: bool = False) -> None:
        self.host = host
        self.abilities = abilities
        self.pages: list[Page] = []
        self.guard = SlipGuard()
        self.frame = Canvas(0, 0, Ink())
        self.size = (0, 0)
        self.pressed = ""
        """The key being handled."""
        self.parting: list[str] = []
        """Lines to print once the terminal is restored."""
        self.exit_status = 0
        self._force_ascii = force_ascii
        self._pressed_at = 0.0
        self._repeating = False
        self.settings, self.problems = load_settings()
        self.keymap = Keymap(self.settings.keys)
        self.problems += self.keymap.problems
        self.look, theme_problem = self._make_look()
        self.problems += [theme_problem] if theme_problem else []

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self._restack([*self.pages, page])

    def back(self) -> None:
        if len(self.pages) > 1:
            self._restack(self.pages[:-1])
        else:
            self.go_home()

    def back_to(self, page: Page) -> None:
        self._restack(self.pages[: self.pages.index(page) + 1])

    def swap(self, page: Page) -> None:
        """Put a page in place of the top one."""
        self._restack([*self.pages[:-1], page])

    def start_over(self, page: Page) -> None:
        if self._may_close_all(lambda: self.start_over(page)):
            self._restack([page])

    def go_home(self) -> None:
        from kcorner.ui.pages.home import HomePage

        self.start_over(HomePage(self))

    def quit(self) -> None:
        if self._may_close_all(self.quit):
            self.host.leave(self.exit_status)

    def shut_down(self) -> list[str]:
        self._restack([])
        return self.parting

    def change_settings(self, **changes: Any) -> str:
        """Apply and keep them. Returns what went wrong, if anything did."""
        self.settings = replace(self.settings, **changes)
        self.look, problem = self._make_look()
        try:
            save_settings(**changes)
        except OSError as error:
            return f"The settings were not saved: {error.strerror or error}."
        return problem

    def key(self, key: str, time: float) -> None:
        if not self.pages:
            return
        action = self.keymap.action(self.page.CONTEXTS, key)
        if action == "any.suspend":
            self.host.pause()
        elif action == "any.quit":
            self.quit()
        elif self._admit(key, time) and not self.page.type_key(key) and action:
            self.act(action)
        self.repaint()

    def click(self, x: int, y: int, time: float) -> None:
        hit = next((work for rect, work in self.frame.buttons[::-1] if rect.holds(x, y)), None)
        if hit and self._admit(f"click {x} {y}", time):
            if not (self.page.guarded_actions() and self._is_stray(final=True)):
                hit()
            self.repaint()

    def paste(self, text: str) -> None:
        """Pasted text is only ever typed. It never presses a key."""
        if self.pages:
            for char in text[:1000]:
                self.page.type_key("space" if char == " " else char)
            self.repaint()

    def act(self, action: str) -> None:
        name, guarded = action.partition(".")[2], self.page.guarded_actions()
        if name == "quit":
            self.quit()
        elif not (guarded and name not in ("help", "back") and self._is_stray(name in guarded)):
            self.page.perform(name)

    def resize(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.repaint()

    def repaint(self) -> None:
        if not self.pages:
            return
        canvas = Canvas(*self.size, self.look.text, self.look.ascii_only)
        if self._too_small():
            self._paint_too_small(canvas)
        else:
            solid = max(at for at, page in enumerate(self.pages) if not (page.OVERLAY and at))
            for page in self.pages[solid:]:
                canvas.buttons.clear()
                page.paint(canvas)
            self.page.paint_footer(canvas)
        self.frame = canvas
        self.host.show(canvas)

    def _may_close_all(self, go_on: Callable[[], None]) -> bool:
        return all(page.may_close(go_on) for page in self.pages[::-1])

    def _admit(self, key: str, time: float) -> bool:
        self.pressed, self._pressed_at = key, time
        self._repeating = self.guard.note(key, time)
        if self._too_small() or self.guard.in_dropped_burst(time):
            return False
        self.page.notice, self.page.refused = "", False
        return True

    def _is_stray(self, final: bool) -> bool:
        return self.guard.too_early(self._pressed_at, final) or (final and self._repeating)

    def _restack(self, pages: list[Page]) -> None:
        before, self.pages = self.pages, pages
        if before:
            before[-1].hidden()
        for page in reversed(before):
            if page not in pages:
                page.closed()
        self.guard.spend()
        if pages:
            pages[-1].shown()

    def _make_look(self) -> tuple[Look, str]:
        settings, problem = self.settings, ""
        try:
            theme = load_theme(settings.theme)
        except BadTheme as error:
            theme, problem = shipped_theme(DEFAULT_THEME), str(error)
        if self.abilities.depth == "16" and any("#" in name for name in theme.colours.values()):
            theme = shipped_theme(PLAIN_THEME)  # Sixteen colours would turn its shades to mud.
        wanted = {"ascii": True, "unicode": False}.get(settings.symbols, self.abilities.ascii_only)
        abilities = self.abilities._replace(ascii_only=wanted or self._force_ascii)
        return Look(theme, abilities, settings.four_colour), problem

    def _too_small(self) -> bool:
        return self.size[0] < MIN_WIDTH or self.size[1] < MIN_HEIGHT

    def _paint_too_small(self, canvas: Canvas) -> None:
        width, height = self.size
        lines = (f"Needs {MIN_WIDTH}×{MIN_HEIGHT}", f"This is {width}×{height}", "Ctrl+Q quits")
        for y, line in enumerate(lines, max(0, height // 2 - 2)):
            canvas.centre(canvas.area, y, line, self.look.text)
