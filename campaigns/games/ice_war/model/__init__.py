"""What a position is made of: the charts, the terms and the state."""
