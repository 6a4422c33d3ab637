"""Everything that can be asked without changing a match."""
