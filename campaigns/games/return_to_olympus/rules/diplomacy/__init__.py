"""What passes between nations. The rulebook has none of it, so all is our ruling."""
