"""Battles in orbit and sieges (rules 4 and 4b)."""
