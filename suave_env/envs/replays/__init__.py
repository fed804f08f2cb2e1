"""Recording runs, storing them, and playing them again."""
