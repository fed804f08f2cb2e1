"""Putting results into words, tables and plots."""
