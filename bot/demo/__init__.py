"""The real bot on simcord, an in-memory Discord: for the demo and for the tests."""
