"""Oblivion: hold out against ten waves, and the boss at their end."""
