"""The table in one run: its cards, piles and values, and what a free choice can offer."""
