"""Ways to turn one order of a deck into another."""
