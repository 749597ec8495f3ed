"""A page built round a form: Up and Down pick a field, and Left and Right change it."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import OptionList

from kcorner.controls.base import step_round
from kcorner.core.errors import GameError
from kcorner.core.text import as_sentence
from kcorner.presentation.fields import Command, Field
from kcorner.ui.draw.rows import Row, prose
from kcorner.ui.menus.field_rows import ChoiceRow, FieldRow, row_for
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.menu import STEP_KEYS
from kcorner.ui.widgets.page import FooterKey, ResultT
from kcorner.ui.widgets.panel import PANEL_CSS, Panel, PanelPage, Prose


class FieldList(Panel):
    """A row for each of `fields()`, with a cursor on one of them."""

    def __init__(self, title: str, fields: Callable[[], Sequence[Field]]) -> None:
        super().__init__(title, id="form", classes="active")
        self._fields = fields
        self.rows = [row_for(field) for field in fields()]
        self.current = self.rows[0]

    def compose(self) -> ComposeResult:
        yield from self.rows

    def on_mount(self) -> None:
        self.move_to(self.current)

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    @property
    def cursor_screen_offset(self) -> Offset:
        return self.current.content_region.offset

    @property
    def open_list(self) -> OptionList | None:
        """The current row's drop-down list, if it is open."""
        if isinstance(self.current, ChoiceRow) and self.current.select.expanded:
            return self.current.select.query_one(OptionList)
        return None

    def move_to(self, row: FieldRow[Any]) -> None:
        if row is not self.current:
            self.current.set_current(False)
        self.current = row
        row.set_current(True)
        self.restore_focus()
        self._scroll_to_cursor()

    def restore_focus(self) -> None:
        """Focus the current row's text field or nothing, unless its drop-down list is open."""
        if not self.open_list:
            self.screen.set_focus(self.current.input, scroll_visible=False)

    def _scroll_to_cursor(self) -> None:
        self.scroll_to_region(self.current.virtual_region, animate=False, immediate=True)

    def is_up_to_date(self) -> bool:
        """Return whether the rows look as they would after a `reload`."""
        return [row.field.looks for row in self.rows] == [field.looks for field in self._fields()]

    async def reload(self) -> None:
        """Show the fields as they are now, adding and removing rows as needed.

        The next key waits for an action that awaits this, and so finds the new rows in place.
        """
        async with self.batch():
            unused = {row.field.identity: row for row in self.rows}
            rows: list[FieldRow[Any]] = []
            mounts = []
            for field in self._fields():
                if row := unused.pop(field.identity, None):
                    row.show(field)
                else:
                    row = row_for(field)
                    mounts.append(
                        self.mount(row, after=rows[-1]) if rows else self.mount(row, before=0)
                    )
                rows.append(row)
            place = (
                min(self.rows.index(self.current), len(rows) - 1)
                if self.current in self.rows
                else 0
            )
            self.rows = rows
            for mounted in mounts:
                await mounted
            if self.current not in rows:
                self.move_to(rows[place])
            if unused:
                await self.remove_children(unused.values())


class FormPage(PanelPage[ResultT]):
    """A form, with lines below it that explain the current field.

    A subclass lists its `fields`, lays `self.form` out in `compose_panels`, and says what Enter
    does in `submit`. A field's callback only changes state: the form is reloaded afterwards.
    """

    # The paths are absolute, since Textual would look for a relative one beside a subclass.
    CSS_PATH = [PANEL_CSS, Path(__file__).with_name("forms.tcss")]
    BINDINGS = bindings(
        f"{STEP_KEYS} any.left any.right any.confirm form",
        up="move(-1)",
        down="move(1)",
        left="change(-1)",
        right="change(1)",
    )
    KEY_CONTEXTS = ("form",)
    FORM_TITLE = ""

    def fields(self) -> Sequence[Field]:
        """Return the fields as they are now. Those that stay must keep their order."""
        raise NotImplementedError

    def compose_panels(self) -> Iterable[Widget]:
        yield self.form

    def fault(self) -> str:
        """Return why the values can't be used together, or "" if they can."""
        return ""

    def tip(self) -> str:
        """Return advice on the values as they stand. It shows where a fault would."""
        return ""

    def submit(self) -> None:
        """Do what Enter does on any row but a button's."""
        raise NotImplementedError

    def cancel(self) -> None:
        """Do what Esc does."""
        super().action_back()

    def form_keys(self) -> list[FooterKey]:
        """Return the footer's keys while no drop-down list is open."""
        raise NotImplementedError

    def compose_body(self) -> Iterable[Widget]:
        self.form = FieldList(self.FORM_TITLE, self.fields)
        yield from self.compose_panels()
        yield Prose(self._fault_rows, id="fault")
        yield Prose(self.about_rows, id="explanation")

    def footer(self) -> list[FooterKey]:
        if self.form.open_list:
            return [("any.confirm", "pick"), ("any.up any.down", "choose"), ("any.back", "close")]
        *keys, back = self.form_keys()
        has_list = isinstance(self.form.current, ChoiceRow)
        return [*keys, ("form.list", "list" if has_list else ""), back]

    def _fault_rows(self, width: int) -> list[Row]:
        if fault := self.fault():
            return prose(self.look, [as_sentence(fault)], width, self.look.bad)
        tip = self.tip()
        return prose(self.look, [tip], width, self.look.accent) if tip else []

    def about_rows(self, width: int) -> list[Row]:
        """Return the lines under the form: a notice, or else what the current row is for."""
        if self.notice:
            return prose(self.look, [self.notice], width, self.look.bad)
        if problem := self.form.current.problem:
            return prose(self.look, [as_sentence(problem)], width, self.look.bad)
        return prose(self.look, [self.form.current.field.about], width, self.look.text)

    async def reload(self) -> None:
        """Bring the form up to date with `fields`."""
        await self.form.reload()

    async def apply(self, change: Callable[[], object]) -> None:
        """Make a change and show its effect on the fields, before any further key is taken."""

        async def change_and_reload() -> None:
            try:
                change()
            except GameError as error:
                self.refuse(str(error))  # The reload then puts the row's control back.
            await self.reload()

        await self.app.attempt(change_and_reload)
        self.redraw()

    async def on_field_row_edited(self, event: FieldRow.Edited) -> None:
        await self.apply(event.apply)

    def on_field_row_picked(self, event: FieldRow.Picked) -> None:
        if event.row is not self.form.current:
            self.form.move_to(event.row)

    def on_drop_down_closed(self) -> None:
        self.form.restore_focus()

    def action_list(self) -> None:
        """Open or close the current row's drop-down list."""
        if isinstance(self.form.current, ChoiceRow):
            select = self.form.current.select
            select.expanded = not select.expanded

    def action_move(self, step: int) -> None:
        """Move the cursor of the open list, or else of the form, going round at the ends."""
        if open_list := self.form.open_list:
            open_list.highlighted = ((open_list.highlighted or 0) + step) % open_list.option_count
            return
        self.form.move_to(step_round(self.form.rows, self.form.current, step))

    def action_first(self) -> None:
        self.form.move_to(self.form.rows[0])

    def action_last(self) -> None:
        self.form.move_to(self.form.rows[-1])

    async def action_change(self, step: int) -> None:
        row = self.form.current
        await self.apply(lambda: row.field.step(step))
        row.set_current(True)  # Any half-typed text gives way to the new value.

    async def action_confirm(self) -> None:
        field = self.form.current.field
        if open_list := self.form.open_list:
            open_list.action_select()
        elif isinstance(field, Command):
            await self.apply(field.run)
        elif problem := self.form.current.problem:
            self.refuse(problem)
        else:
            self.submit()

    async def action_back(self) -> None:  # type: ignore[override]
        if open_list := self.form.open_list:
            await open_list.run_action("dismiss")
        else:
            self.cancel()
