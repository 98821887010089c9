"""Turning a loop that only keeps count, or sets a flag, into the tally that it amounts to."""
