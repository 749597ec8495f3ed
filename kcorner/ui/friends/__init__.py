"""Playing with friends: the lobby, the standings, and following a club from game to game."""
