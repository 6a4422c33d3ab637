"""A match as a file. Every step streams, so memory does not grow with the length of a game."""
