"""What each action asks for."""

from suave_env.kit import MOVES, Command, quantise
from suave_env.parts.compass import AIMS, shooters_controls

ATTACK = 1
FIRST_WEAPON_BUTTON = 2  # and the two bits above it
NEXT_WEAPON = 16
PREVIOUS_WEAPON = 32


def _command(move: int, aim: int, attack: int, weapon: int) -> Command:
    choice = FIRST_WEAPON_BUTTON << (weapon - 1) if weapon else 0
    return quantise(*MOVES[move], *AIMS[aim], attack * ATTACK | choice)


_BUTTONS = ("attack", "simple", "explosion", "ray", "next_weapon", "previous_weapon")
CONTROLS = shooters_controls(_BUTTONS, 4, _command)
