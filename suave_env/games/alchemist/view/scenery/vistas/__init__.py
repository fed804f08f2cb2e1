"""The backdrops: a sky, and layers that slide by more slowly the farther off they are."""
