"""Path-finding: `routes.py` finds the way to each goal of a map, and `pilot.py` follows it."""
