"""Attacks, terrain conversion and missiles (10.0 to 12.0)."""
