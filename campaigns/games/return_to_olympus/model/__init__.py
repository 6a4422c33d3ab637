"""The state, and the pieces and tables that it is made of."""
