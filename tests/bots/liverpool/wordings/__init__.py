"""Each thing that a Liverpool reason can say, and how `claims` measures it.

A measure takes the better `Choice`, the other one, and the wording's blanks but for CARD and KEPT.
It returns a figure for each choice, of which the higher is the better, or False if the words are
untrue. It asks only the rules and the finder, and the trained network for a guess about a rival.
"""

from tests.bots.liverpool.wordings import offers, tabling
from tests.bots.liverpool.wordings.caveats import JUDGEMENT
from tests.bots.liverpool.wordings.discards import LATER_FIT, WANTED
from tests.bots.liverpool.wordings.measures import DRAWBACKS, NO_DIFFERENCE, REASONS

# Importing each module puts its wordings in the tables.
__all__ = [
    "DRAWBACKS",
    "JUDGEMENT",
    "LATER_FIT",
    "NO_DIFFERENCE",
    "REASONS",
    "WANTED",
    "offers",
    "tabling",
]
