"""Who plays: the lobby, and changes of seat in a game under way."""
