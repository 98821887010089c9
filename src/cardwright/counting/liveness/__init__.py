"""Finding what can still be read, and forgetting the rest."""
