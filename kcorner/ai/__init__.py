"""Bots. Each gets a seat's view and nothing else, and is imported on first use."""

from kcorner.ai.brain import Brain, Cancelled, Judgement, Thinking

__all__ = ["Brain", "Cancelled", "Judgement", "Thinking", "brain_for"]


def brain_for(game: str) -> Brain:
    if game == "kings":
        from kcorner.ai import kings

        return kings
    from kcorner.ai import liverpool

    return liverpool
