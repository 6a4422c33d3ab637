"""Players that need only a view: one that tries to win, and one that plays at random."""
