"""The games. Each is a folder that fills in an `engine.game.Game`, and imports no other."""
