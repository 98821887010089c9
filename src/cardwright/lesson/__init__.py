"""An argument as a lesson, for someone who has a deck and has not seen the script."""
