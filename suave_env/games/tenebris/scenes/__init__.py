"""Exact situations as plain data: the keys of a scene, and setting one up."""
