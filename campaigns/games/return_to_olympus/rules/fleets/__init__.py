"""Grouping ships, and moving them (rule 3)."""
