"""The rules of each game: `kings` and `liverpool`. `catalog` finds one by its name.

Each game is a package that implements the protocol `core.game.Game`, and neither imports the
other. Both are laid out alike, and a house rule goes in the same four places in either:

1. Declare it in `presets`: a field of `Rules`, an entry in `OPTIONS`, a default for each preset
   that offers it, and a line in `make_rules`. `--rule`, the set-up screen, rule sets and game files
   then all take it. The default must be the way that the game already plays, because files saved
   without the rule get that default. If that depends on another rule, make it AUTO, as `joker_cost`
   is.
2. Enforce it in `legality` if it changes which moves are allowed, or in `play` if it changes what
   a move does. Both read it from `table.rules`.
3. Score it in `scoring`, if it changes what cards cost or who wins.
4. Word it in `narration`: in `explain_rules`, which writes the rules in force, and for a change of
   score in `explain_score` or `explain_bonus`.

Every saved file spells out all its rules, and an older kcorner refuses one that it doesn't know.
So a release that adds a rule or a preset raises `storage.saves.formats.FORMAT`, and keeps fixtures
of the new format. List it in `saves_schema/` and in the game's page of `docs/reference/` too.

`tests/test_random_play.py` plays every option at random without being told of it. The stronger
bots search compact positions of their own, so they must be taught any rule that changes play or
what cards cost. They play legally without knowing of a mere bonus, but don't aim for it.
"""
