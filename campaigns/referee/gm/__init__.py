"""What only a GM may do."""
