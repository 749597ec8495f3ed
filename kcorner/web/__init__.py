"""The guests' page, for phones. It is drawn here as HTML, from a `Visit` and the table's controls.

A `Page` has a stack of `Screen`s, each with a template. Drawing one also lists its `Actions`, and
the browser can ask for nothing else. The scripts in `static/` know no rule: they show each new
frame, send the taps, and keep the link alive.
"""
