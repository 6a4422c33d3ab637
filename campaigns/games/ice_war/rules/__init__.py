"""The rulebook. Each order is declared beside the rule that checks it and carries it out."""
