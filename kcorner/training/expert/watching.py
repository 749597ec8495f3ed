"""Learning the weights of the clues, by guessing about a seat and then seeing its cards."""

from typing import NamedTuple

from kcorner.ai.liverpool.expert.faces import FACES, total
from kcorner.ai.liverpool.expert.inference import GUESSES, clues, first_weight, guess
from kcorner.training.expert.pupil import Mind
from kcorner.training.expert.rivals import fits_of, wants
from kcorner.training.expert.table import Table, position_of


class Lesson(NamedTuple):
    """The guesses about a seat as its turn starts: how far out two were, and the third."""

    first: int
    clues: list[tuple[int, float]]
    holds_errors: list[float]
    wants_errors: list[float]
    sheds: list[float]


def watch(table: Table, seat: int, mind: Mind) -> Lesson:
    player, hand, fits = table.players[seat], table.hands[seat], fits_of(table)
    position, wanted = position_of(table, (seat + 1) % len(table.hands), seat), wants(table, seat)
    guessed = guess(position, player, fits, mind.clues)
    return Lesson(
        first_weight(table.terms, player),
        clues(player, table.costs, fits),
        [hand[face] - (player.known >> face & 1) - guessed.holds[face] for face in range(FACES)],
        [(wanted >> face & 1) - guessed.wants[face] for face in range(FACES)],
        guessed.sheds,
    )


def learn(lesson: Lesson, discarded: int, mind: Mind) -> None:
    """One step of gradient descent on each guess's log loss."""
    for index, (mask, strength) in enumerate(lesson.clues):
        at, step = lesson.first + index * GUESSES, mind.rate * strength
        mind.clues[at] += step * total(mask, lesson.holds_errors) / 2
        if lesson.sheds[discarded]:  # Or it was a card that everybody knew of.
            mind.clues[at + 1] += step * 2 * ((mask >> discarded & 1) - total(mask, lesson.sheds))
        mind.clues[at + 2] += step * total(mask, lesson.wants_errors) / 2
