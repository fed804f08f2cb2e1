"""What each action asks for."""

from suave_env.parts.compass import shooters_controls

ATTACK = 1
FIRST_WEAPON_BUTTON = 2  # and the two bits above it
NEXT_WEAPON = 16
PREVIOUS_WEAPON = 32

_BUTTONS = ("attack", "simple", "explosion", "ray", "next_weapon", "previous_weapon")
CONTROLS = shooters_controls(_BUTTONS, choices=4)
