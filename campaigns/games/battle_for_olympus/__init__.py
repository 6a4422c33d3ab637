"""Battle for Olympus: heroes and creatures race to lay their tokens on a square board."""
