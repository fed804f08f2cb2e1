"""What an agent sees. `entries.py` names it all, and `observe.py` fills it in."""
