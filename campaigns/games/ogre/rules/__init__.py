"""The rules, each with the orders that it governs."""
