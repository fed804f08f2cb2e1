"""What each action asks for."""

from suave_env.engine.commands import MOVES, Command, quantise
from suave_env.engine.game import Controls
from suave_env.engine.steering import AIMS

ATTACK = 1
FIRST_WEAPON_BUTTON = 2  # and the two bits above it
NEXT_WEAPON = 16
PREVIOUS_WEAPON = 32

_ACTS = 1 + 3 + len(AIMS)


def _multi_discrete(move: int, aim: int, attack: int, weapon: int) -> Command:
    choice = FIRST_WEAPON_BUTTON << (weapon - 1) if weapon else 0
    return quantise(*MOVES[move], *AIMS[aim], attack * ATTACK | choice)


def _discrete(action: int) -> Command:
    move, act = divmod(action, _ACTS)
    if act < 4:
        return _multi_discrete(move, 0, 0, act)._replace(aim_x=0, aim_y=0)
    return _multi_discrete(move, act - 4, 1, 0)


CONTROLS = Controls(
    buttons=("attack", "simple", "explosion", "ray", "next_weapon", "previous_weapon"),
    multi_discrete_sizes=(len(MOVES), len(AIMS), 2, 4),
    multi_discrete=_multi_discrete,
    discrete_size=len(MOVES) * _ACTS,
    discrete=_discrete,
)
