"""The small language that every script is lowered to, as a tree and as a list of instructions."""
