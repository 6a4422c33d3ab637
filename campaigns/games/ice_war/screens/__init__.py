"""A view in words, and play by tapping."""
