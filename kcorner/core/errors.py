"""The two ways that a game refuses something."""


class GameError(Exception):
    """A refusal whose message is fit to show a player."""


class Unreadable(GameError):
    """The text doesn't name a card, a move or a rule."""


class Illegal(GameError):
    """The move, deal or choice of rules was understood, but is not allowed."""
