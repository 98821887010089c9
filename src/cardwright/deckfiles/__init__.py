"""Reading a deck however it was written, and writing it out. `loading` is the way in."""
