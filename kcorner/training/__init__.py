"""Learning the bots' weights. It needs numpy, from the `train` extra, and nothing imports it."""
