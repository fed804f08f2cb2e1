"""Reading, merging and checking configs."""
