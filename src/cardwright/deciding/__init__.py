"""The best play of someone who sees only part of what happens. See docs/deciding.md."""
