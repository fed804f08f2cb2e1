"""What each action asks for."""

from suave_env.games.alchemist.world import POWERS
from suave_env.kit import MOVES, Command, Controls, quantise

BUTTONS = ("jump", "jab", "roll", *POWERS)
JUMP_BUTTON, JAB_BUTTON, ROLL_BUTTON, SHOT_BUTTON, BLOCK_BUTTON, DASH_BUTTON = (1, 2, 4, 8, 16, 32)


def _multi_discrete(move: int, jump: int, act: int) -> Command:
    """The move is also the aim, as it is at a keyboard."""
    return quantise(*MOVES[move], *MOVES[move], jump * JUMP_BUTTON | (1 << act if act else 0))


def _discrete(action: int) -> Command:
    move, rest = divmod(action, 2 * len(BUTTONS))
    return _multi_discrete(move, *divmod(rest, len(BUTTONS)))


CONTROLS = Controls(
    buttons=BUTTONS,
    multi_discrete_sizes=(len(MOVES), 2, len(BUTTONS)),
    multi_discrete=_multi_discrete,
    discrete_size=len(MOVES) * 2 * len(BUTTONS),
    discrete=_discrete,
)
