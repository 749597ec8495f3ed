"""How Liverpool's `expert` values a choice: it reads the other hands and looks ahead in its own.

Two networks do the judging. The *reader* turns `clues` about a rival into guesses about its hand.
The *valuer* turns the `inputs` that describe a choice into points. `appraisal` is the way in.

Training compiles `faces`, `position`, `plans`, `clues`, `inference`, `prospects`, `context` and
`choices` with Numba. So their functions keep to numbers, tuples and lists, use no generators, `*`
unpacking or `:=`, and call nothing else but `add_up`, `exp` and `log` from `bots.arithmetic`.
A call with over 15 keywords can have no `if`, `and` or `or` among its arguments.
"""

import os

# The networks don't use OpenBLAS, but importing NumPy would start a spinning thread for each core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
