"""Answering a command, a click or a keystroke."""
