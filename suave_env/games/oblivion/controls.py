"""What each action asks for."""

from suave_env.games.oblivion.settings import SLOTS
from suave_env.parts.compass import shooters_controls

ATTACK = 1
FIRST_ABILITY_BUTTON = 2  # and the bit above it

_BUTTONS = ("attack", *(f"ability_{slot}" for slot in SLOTS))
CONTROLS = shooters_controls(_BUTTONS, choices=1 + len(SLOTS))
