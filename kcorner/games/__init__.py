"""The rules of each game: `kings` and `liverpool`. `catalog` finds one by its name.

Each game is a package that implements the protocol `core.game.Game`, and neither imports the
other. Both are laid out alike, and a house rule goes in the same four places in either:

1. Declare it in `presets`: a field of `Rules`, an entry in `OPTIONS`, a default in `PRESETS`, and a
   line in `make_rules`. The default must be the way that the game already plays, because files
   saved without the rule get that default. If that depends on another rule, make it AUTO, as
   Liverpool's `joker_cost` is. `--rule`, the set-up screen, rule sets and game files then all take
   it. List it in `saves_schema/` and in the game's page of `docs/reference/` too.
2. Enforce it in `legality` if it changes which moves are allowed, or in `play` if it changes what
   a move does. Both read it from `table.rules`.
3. Score it in `scoring`, if it changes what cards cost or who wins.
4. Word it in `narration.explain_rules`, which writes the rules in force. If it changes a score,
   see to `narration.explain_score` too.

`tests/test_random_play.py` plays every option at random without being told of it. The stronger
bots search compact positions of their own, so a rule that changes play must be taught to them too.
"""
