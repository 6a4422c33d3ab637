"""Olympica: the U.N. raid on the Web Generator at Nix Olympica."""
