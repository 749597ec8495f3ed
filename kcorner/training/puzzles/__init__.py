"""Making the bank of puzzles, from games between bots."""
