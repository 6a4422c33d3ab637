"""A board game: the seats take turns, and each order takes effect at once."""
