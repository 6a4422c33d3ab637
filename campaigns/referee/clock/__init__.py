"""Schedules, deadlines, and doing what is due."""
