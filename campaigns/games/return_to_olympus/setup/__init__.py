"""Making a galaxy, and finding a place in it for each nation."""
