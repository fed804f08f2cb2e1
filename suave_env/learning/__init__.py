"""Loading, training and exporting agents."""
