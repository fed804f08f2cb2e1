"""The games. Each is a folder that fills in a `kit.Game`, and imports no other."""
