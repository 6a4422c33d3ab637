"""Sending what the referee posts, and watching the threads that it goes to."""
