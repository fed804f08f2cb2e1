"""The rules of Oblivion. Start reading at `tick.py`."""
