"""The computer player. It sees only its seat's view, and remembers nothing between orders."""
