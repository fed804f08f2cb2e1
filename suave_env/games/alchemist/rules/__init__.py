"""The rules of Alchemist. Start reading at `tick.py`."""
