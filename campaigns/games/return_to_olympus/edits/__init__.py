"""The GM's edits."""
