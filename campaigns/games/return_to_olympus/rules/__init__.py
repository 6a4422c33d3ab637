"""The rules: orders are drawn into each nation's plan, and the turn resolves all plans."""
