"""Exact situations. `keys.py` says what a scene may hold, and `setting.py` sets it."""
