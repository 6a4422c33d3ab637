"""Doing heavy and slow work where it holds up no other game."""
