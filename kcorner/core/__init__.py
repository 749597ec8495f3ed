"""What both games are built on: cards, the `Game` protocol, the record of a session, and text."""
