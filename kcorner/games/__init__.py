"""The rules of each game. `catalog` lists them."""
