"""Seats, orders, deadlines, drafts, approval, rollback and audit, for any game.

Each request is a function of a `Sitting` that returns a `Reply`. `Referee` runs it, either in the
match's one write transaction (`act`) or against a read-only view of the database (`ask`).
"""
