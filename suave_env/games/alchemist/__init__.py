"""Alchemist: a platformer with three powers, four levels and a demon king."""
