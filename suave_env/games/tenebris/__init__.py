"""Tenebris: a top-down shooter on tile arenas."""
