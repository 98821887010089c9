"""Reasoning about a script in formulas, for sizes that need not be known. See docs/every-size.md.

Importing anything here imports Z3, so it is done only when needed.
"""
