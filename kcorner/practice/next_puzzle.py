"""Which puzzle comes next."""

from kcorner.practice import progress
from kcorner.practice.bank import from_bank
from kcorner.practice.missed import KEY_PREFIX, due_miss
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.requests import PuzzleRequest
from kcorner.practice.schedule import level_of, pick_by_date, pick_by_seed


def choose(request: PuzzleRequest) -> Puzzle:
    """Left to choose, it suits the player's rating, and takes turns with their own misses."""
    game, level, seed, day = request
    if day:
        return from_bank(pick_by_date(game, day, level))
    if seed is not None:
        return from_bank(pick_by_seed(game, seed, level))
    so_far = progress.load()
    had_own = any(key.startswith(KEY_PREFIX) for key in so_far.recent[-1:])
    if not (level or had_own) and (own := due_miss(game, so_far)):
        return own
    return from_bank(so_far.next_pick(game, level or level_of(so_far.form(game).rating)))
