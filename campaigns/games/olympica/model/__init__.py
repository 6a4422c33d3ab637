"""What a game is made of: its state, pieces, terms and phases."""
