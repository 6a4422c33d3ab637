"""The position, its pieces and its charts."""
