"""Plumbing that knows nothing of cards: errors, limits, files and worker processes."""
