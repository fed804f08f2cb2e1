"""What a kind of enemy looks like. Its properties decide, so a designer's own kind has a look."""

from functools import lru_cache

from suave_env.app.drawing.colours import from_hue, hue_of
from suave_env.games.alchemist.settings import EnemyKind
from suave_env.games.alchemist.view.puppets import Puppet, size_of
from suave_env.games.alchemist.view.scenery import TILE
from suave_env.games.alchemist.world import KING_STATES

_BODY_BY_BEHAVIOUR = {"floats": "medusa_head", "hovers": "hoverer"}
_ARMED = ("shooter", "sniper", "hoverer")
_MACHINE_WIDTH = 1.2  # tiles, from which something that only stands is no plant


@lru_cache(maxsize=256)
def puppet_of(name: str, kind: EnemyKind, state: int = 0) -> Puppet:
    """`state` is the king's. A kind that borrows another's body gets a colour of its own."""
    is_king = kind.is_king
    body = KING_STATES[state] if is_king else _body_of(kind)
    gear = ["barrel"] if kind.fires != "nothing" and body not in _ARMED and not is_king else []
    gear += ["shield"] if kind.shield else []
    width, height = size_of(body)
    stretch = round(kind.width * TILE / width, 2), round(kind.height * TILE / height, 2)
    dye = None if is_king or name == body else from_hue(hue_of(name), 0.6, 0.8)
    return Puppet((body, *gear), stretch, dye)


def _body_of(kind: EnemyKind) -> str:
    if kind.moves in _BODY_BY_BEHAVIOUR:
        return _BODY_BY_BEHAVIOUR[kind.moves]
    if kind.shield:
        return "defender"
    if kind.moves != "stands":
        return "sniper" if kind.fires == "aimed" else "walker"
    if kind.fires != "nothing":
        return "shooter"
    return "machine" if kind.width >= _MACHINE_WIDTH else "tendril"
