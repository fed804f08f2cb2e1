"""What the rules of every game stand on. Nothing here knows any one game."""
