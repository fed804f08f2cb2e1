"""What each action asks for."""

from suave_env.engine.commands import MOVES, Command, quantise
from suave_env.engine.game import Controls
from suave_env.engine.steering import AIMS
from suave_env.games.oblivion.world import SLOTS

ATTACK = 1
FIRST_ABILITY_BUTTON = 2  # and the bit above it

_ACTS = 1 + len(SLOTS) + len(AIMS)


def _multi_discrete(move: int, aim: int, attack: int, ability: int) -> Command:
    return quantise(*MOVES[move], *AIMS[aim], attack * ATTACK | ability * FIRST_ABILITY_BUTTON)


def _discrete(action: int) -> Command:
    move, act = divmod(action, _ACTS)
    if act <= len(SLOTS):
        return _multi_discrete(move, 0, 0, act)._replace(aim_x=0, aim_y=0)
    return _multi_discrete(move, act - len(SLOTS) - 1, 1, 0)


CONTROLS = Controls(
    buttons=("attack", *(f"ability_{slot}" for slot in SLOTS)),
    multi_discrete_sizes=(len(MOVES), len(AIMS), 2, 1 + len(SLOTS)),
    multi_discrete=_multi_discrete,
    discrete_size=len(MOVES) * _ACTS,
    discrete=_discrete,
)
