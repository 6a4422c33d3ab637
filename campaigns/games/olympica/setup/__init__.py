"""Scenarios, forces and the set-up (4.0, 5.0)."""
