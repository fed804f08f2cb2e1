"""What each action asks for."""

from suave_env.kit import MOVES
from suave_env.parts.compass import shooters_controls

ATTACK = 1
DASH = 2

CONTROLS = shooters_controls(("attack", "dash"), choices=2, aims=MOVES[1:])
