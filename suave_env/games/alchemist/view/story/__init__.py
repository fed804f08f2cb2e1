"""The story scenes: their words, and how they are staged."""
