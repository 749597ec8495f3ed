"""What both games are built on. Start with `game`, and then read `record`.

game      The `Game` protocol: everything that shared code may ask of a game's rules.
record    `Record`: a whole session as its deals and moves, from which all else is derived.
options   House rules and presets: how a game declares them, and how a choice is checked.
costs     The house rule `costs`, which both games have: a family's own values for cards.
cards     `Card`, the pack, and how cards are written.
dealing   The parts of dealing that the games share: the cut for deal, and checking a deal.
events    `EventLog`: what has happened in a hand, shared between the hand's states.
errors    `Unreadable` and `Illegal`, the two ways that a game refuses something.
values    Parsing the numbers, words and cards that people type.
spelling  Finding what a misspelt key or name was meant to be.
text      Plurals, lists and other helpers for the sentences that people read.
"""
