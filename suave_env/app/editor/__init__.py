"""The level editor. Start at `screen.py`."""
