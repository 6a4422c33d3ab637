"""The rules, each with the order that invokes it."""
