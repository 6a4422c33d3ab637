"""Fire, rams and overruns (rules 6 to 8, 13.01 and 13.02)."""
