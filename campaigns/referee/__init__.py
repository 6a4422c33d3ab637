"""Seats, orders, deadlines, drafts, approval, rollback and audit, for any game.

Each request is a function of a `Sitting` that returns a `Reply`. `Referee` runs it, and either
commits what it changed in one transaction (`act`) or commits nothing (`ask`).
"""
