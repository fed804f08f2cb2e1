"""Drawing on a dark surface, in light or in pixel art, sharp at any size."""
