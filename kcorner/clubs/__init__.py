"""Friends at one table: their invitations, the lobby, who is present, and what they say.

A `Room` lasts from the lobby through each rematch, and has a `RoomRunner` for each game. A screen
gets a `Visit` to the room, and from that its seats. Screens watch for changes; nothing here holds
a screen or calls one.
"""
