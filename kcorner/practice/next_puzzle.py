"""Choosing the puzzle that a request asks for."""

from kcorner.practice import progress
from kcorner.practice.bank import from_bank
from kcorner.practice.missed import KEY_PREFIX, due_miss
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.requests import PuzzleRequest
from kcorner.practice.schedule import level_of, pick_by_date, pick_by_seed


def choose(request: PuzzleRequest) -> Puzzle:
    """Return the puzzle for the request's date or seed, or else one that suits the player.

    Puzzles at the player's rating take turns with ways out that they missed in their own games.
    """
    game, level, seed, day = request
    if day:
        return from_bank(pick_by_date(game, day, level))
    if seed is not None:
        return from_bank(pick_by_seed(game, seed, level))
    so_far = progress.load()
    last_was_a_miss = bool(so_far.recent) and so_far.recent[-1].startswith(KEY_PREFIX)
    if not level and not last_was_a_miss and (missed := due_miss(game, so_far)):
        return missed
    level = level or level_of(so_far.form(game).rating)
    return from_bank(so_far.next_pick(game, level))
