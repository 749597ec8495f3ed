"""Liverpool's `expert`: it infers the other hands, looks over every plan, and values each choice.

Training compiles `faces`, `position`, `plans`, `clues`, `inference`, `prospects` and `inputs` with
Numba, so they keep to what it compiles: numbers, tuples and lists, no `:=`, and no other modules
but for `add_up`, `exp` and `log` from `kcorner.bots.arithmetic`.
"""
