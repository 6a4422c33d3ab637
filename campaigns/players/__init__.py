"""Random play and look-ahead, which need no knowledge of a game."""
