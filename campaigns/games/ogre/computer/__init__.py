"""The computer player, which needs only a view."""
