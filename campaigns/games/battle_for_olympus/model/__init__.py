"""The board, the figures, a position and the game so far."""
