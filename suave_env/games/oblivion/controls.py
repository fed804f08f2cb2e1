"""What each action asks for."""

from suave_env.games.oblivion.settings import SLOTS
from suave_env.kit import MOVES, Command, quantise
from suave_env.parts.compass import AIMS, shooters_controls

ATTACK = 1
FIRST_ABILITY_BUTTON = 2  # and the bit above it


def _command(move: int, aim: int, attack: int, ability: int) -> Command:
    return quantise(*MOVES[move], *AIMS[aim], attack * ATTACK | ability * FIRST_ABILITY_BUTTON)


_BUTTONS = ("attack", *(f"ability_{slot}" for slot in SLOTS))
CONTROLS = shooters_controls(_BUTTONS, 1 + len(SLOTS), _command)
