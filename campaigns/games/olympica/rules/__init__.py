"""The rules of play, each with the orders that it governs."""
