"""The rules of Suave. Start reading at `tick.py`."""
