"""The two ways in which a match runs: taking turns, and secret orders."""
