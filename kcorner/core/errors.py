"""The two ways that a game refuses something. Each message is fit to show a player."""


class GameError(Exception):
    pass


class Unreadable(GameError):
    """The text doesn't name a card, a move or a rule."""


class Illegal(GameError):
    """It was understood, but the rules forbid it."""
