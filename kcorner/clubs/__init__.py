"""Friends at one table: who they are, what they play next, and how they have done.

A `Club` is what lasts, in a file: members with their codes, options, and a list of games. A table
that nobody has named is a club too. A `Room` is a club while it is open. It goes from its `Lobby`
to a `HostedGame` and back, and a `RoomRunner` plays each game.

A screen gets a `Visit` to the room, and from that its seats. Screens watch for changes; nothing
here holds a screen or calls one.
"""
