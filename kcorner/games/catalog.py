"""The games on offer. Each is imported on first use, to keep start-up short."""

from kcorner.game import Game
from kcorner.game.reading import read_word

GAMES = ("kings", "liverpool")


def find_game(name: object) -> Game:
    """Raises Unreadable for a name that isn't one of GAMES."""
    if read_word(name, "game", GAMES) == "kings":
        from kcorner.games import kings

        return kings
    from kcorner.games import liverpool

    return liverpool
