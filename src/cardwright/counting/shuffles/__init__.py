"""Leaving a shuffle open until something looks at one of its cards."""
