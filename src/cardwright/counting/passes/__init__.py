"""Rewriting a script so that it says just what it asks of the cards."""
