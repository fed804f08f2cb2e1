"""The four regions: their backdrops, tiles, fixtures and weather."""
