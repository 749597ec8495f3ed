"""The ladder: for each game, ten *rungs* to climb in order, each an exercise and then a match."""
