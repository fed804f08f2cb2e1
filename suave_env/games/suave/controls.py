"""What each action asks for."""

from suave_env.kit import COMPASS, MOVES, Command, Controls, quantise

ATTACK = 1
DASH = 2

_STILL = (0, 0)


def _multi_discrete(move: int, aim: int, attack: int, dash: int) -> Command:
    return quantise(*MOVES[move], *COMPASS[aim], attack * ATTACK | dash * DASH)


def _discrete(action: int) -> Command:
    move, act = divmod(action, 10)
    if act < 2:
        return quantise(*MOVES[move], *_STILL, act * DASH)
    return quantise(*MOVES[move], *COMPASS[act - 2], ATTACK)


CONTROLS = Controls(
    buttons=("attack", "dash"),
    multi_discrete_sizes=(9, 8, 2, 2),
    multi_discrete=_multi_discrete,
    discrete_size=90,
    discrete=_discrete,
)
