"""Return to Olympus: a campaign of colonies, shipyards and fleet battles."""
