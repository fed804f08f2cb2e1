"""Alchemist's menus, and the screens around a run."""
