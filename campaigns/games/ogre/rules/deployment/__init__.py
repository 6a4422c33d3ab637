"""Buying a force and setting it up (rules 1 and 3)."""
