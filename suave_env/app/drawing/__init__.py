"""Drawing with light on a dark surface, sharp at any size."""
