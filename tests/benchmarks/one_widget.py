"""The yardstick for the table: the least that a Textual app with a cursor can be."""

from textual.app import App
from textual.widgets import Static


class OneWidget(App):
    BINDINGS = (("right", "step"),)
    at = 0

    def compose(self):
        yield Static("cursor 0")

    def action_step(self):
        self.at += 1
        self.query_one(Static).update(f"cursor {self.at}")


if __name__ == "__main__":
    OneWidget().run()
