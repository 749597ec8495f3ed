"""A hint in words, which tell no more than the player's assists allow."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from kcorner.controls.base import Controls
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread


class WordedHint(NamedTuple, Generic[MoveT]):
    """The move to make next, and what to say of it."""

    move: MoveT
    paragraphs: Sequence[str]
    winning_moves: Sequence[MoveT] = ()  # Those that go out, if they may all be made at once.


async def worded_hint(controls: Controls[ViewT, MoveT]) -> WordedHint[MoveT]:
    """Work out a hint for the viewer's turn, in the background."""
    from kcorner.coach import hint  # The bots cost start-up time.

    game = controls.update.record.game
    view = controls.view
    found = await in_thread(lambda cancelled: hint(game, view, cancelled=cancelled), "advice")
    first = found.moves[0]
    if not found.goes_out:
        advice = as_sentence(controls.describe_hint(first))
        return WordedHint(first, [advice, as_sentence(found.reason)])
    phrases = [as_sentence(game.describe_move(move)) for move in found.moves]
    if not controls.assisted:  # The reason would give away that the player can go out.
        return WordedHint(first, phrases[:1])
    steps = [f"{number}. {phrase.removesuffix('.')}" for number, phrase in enumerate(phrases, 1)]
    winning_moves = found.moves if controls.may_play_through(found.moves) else ()
    return WordedHint(first, ["You can go out!", *steps], winning_moves)
