"""Games without Discord or a database: for trying rules, for tests and for simulation."""
