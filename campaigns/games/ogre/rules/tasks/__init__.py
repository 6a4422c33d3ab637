"""What units do in the fire phase in place of an attack (rules 3.02.2, 14.01 and 15)."""
