"""Each person's desk in a campaign: a player's, a GM's, and an onlooker's."""
