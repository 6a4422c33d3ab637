"""Moving, stacking and riding (rule 5)."""
