"""From a scenario file to the first position."""
