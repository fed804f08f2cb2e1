"""What the view of every game stands on: window, input, menus, sound, settings and saves."""
