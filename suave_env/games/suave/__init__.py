"""Suave: a dodge-and-strike arena game."""
