"""What a player reads and taps."""
