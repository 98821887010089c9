"""Playing a script once on cards whose faces are unknown, and counting the ways they could be."""
