"""The way to each goal of a map: `charting.py` finds it, and `piloting.py` follows it."""
