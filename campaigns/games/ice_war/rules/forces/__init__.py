"""Choosing the forces and setting them up (4.0)."""
