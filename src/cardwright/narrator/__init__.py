"""A script in plain English: its values, its tests and its steps."""
