"""Fire, Close Assaults and their results (10.0 to 12.0)."""
