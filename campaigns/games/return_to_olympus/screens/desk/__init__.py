"""The pages of a nation's desk. `pages` says which path leads to which."""
