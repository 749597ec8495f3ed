"""The home screen, and the pages for setting up a game, the settings and the help."""
