"""Drawing on a grid of cells. Nothing here knows a game or Textual."""
