"""The players without a person."""
