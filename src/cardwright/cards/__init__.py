"""Card faces, their names and pictures, and the named deck orders."""
