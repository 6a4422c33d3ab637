"""Colonies, Skydocks, blueprints and shipyards, and paying for them (rules 1 to 3b)."""
