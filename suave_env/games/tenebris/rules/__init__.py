"""The rule book. Start at `tick.py`."""
