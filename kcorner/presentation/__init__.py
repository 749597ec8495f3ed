"""What a table shows, as facts and sentences. The terminal and the page each draw them their way.

Nothing here knows a widget, a colour or a tag.
"""
