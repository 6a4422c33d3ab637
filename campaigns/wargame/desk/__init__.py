"""A wargame player's desk: the next unit to move, volleys, drafts and notes."""
