"""The rules of Tenebris. Start reading at `tick.py`."""
