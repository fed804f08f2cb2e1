"""The world in the form that drawing reads, with the look that each kind's properties give it."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from suave_env.app.drawing.colours import from_hue, hue_of
from suave_env.app.drawing.geometry import Point
from suave_env.app.renderer import RenderState, pool
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.goals import is_besieged
from suave_env.games.alchemist.settings import Config, EnemyKind
from suave_env.games.alchemist.view.figures import Rig, native, size_of
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of
from suave_env.games.alchemist.world import HEIGHT, KING_STATES, Enemy, Player, Projectile, World
from suave_env.parts.tiles import centre_of

Since = Callable[[str], float]
"""Seconds since the last event of a kind."""

_BODY_BY_BEHAVIOUR = {"floats": "medusa_head", "hovers": "hoverer"}
_ARMED = ("shooter", "sniper", "hoverer")
_MACHINE_WIDTH = 1.2  # tiles, from which something that only stands is no plant
_RUNT_HEIGHT = 0.7  # tiles


@lru_cache(maxsize=256)
def rig_of(name: str, kind: EnemyKind, level: int, state: int = 0) -> Rig:
    """`state` is the king's. A kind that borrows another's body gets a colour of its own."""
    is_king = kind.is_king
    body = KING_STATES[state] if is_king else _body_of(kind)
    gear = ["barrel"] if kind.fires != "nothing" and body not in _ARMED and not is_king else []
    gear += ["shield"] if kind.shield else []
    width, height = size_of(body)
    stretch = round(kind.width * TILE / width, 2), round(kind.height * TILE / height, 2)
    dye = None if is_king or name == body else from_hue(hue_of(name), 0.6, 0.8)
    return Rig(native((body, *gear), region_of(level).key), stretch, dye)


def _body_of(kind: EnemyKind) -> str:
    if kind.moves in _BODY_BY_BEHAVIOUR:
        return _BODY_BY_BEHAVIOUR[kind.moves]
    if kind.shield:
        return "defender"
    if kind.moves != "stands":
        unarmed = "runt" if kind.height < _RUNT_HEIGHT else "walker"
        return "sniper" if kind.fires == "aimed" else unarmed
    if kind.fires != "nothing":
        return "shooter"
    return "machine" if kind.width >= _MACHINE_WIDTH else "tendril"


class AlchemistRenderState(RenderState):
    unit = TILE
    world: World
    params: Params
    config: Config
    player: Player
    enemies: list[Enemy] = pool("enemies", "enemy_count")

    def __init__(self, world_view: WorldView, lag: float = 0.0) -> None:
        super().__init__(world_view, lag)
        self.segment = int(self.world.segment)
        self.layout = self.params.layouts[self.segment]
        self.player_middle = self.player_at[0], self.player_at[1] - HEIGHT * TILE / 2

    @cached_property
    def kinds(self) -> list[EnemyKind]:
        return [self.params.enemies[index] for index in range(len(self.config.enemies))]

    @cached_property
    def king(self) -> Enemy | None:
        return next((enemy for enemy in self.enemies if self.kinds[enemy.kind].is_king), None)

    @cached_property
    def is_besieged(self) -> bool:
        return bool(is_besieged(self.world, self.params))

    def name_of(self, kind: int) -> str:
        return list(self.config.enemies)[kind]

    def rig_of(self, kind: int) -> Rig:
        name = self.name_of(kind)
        return rig_of(name, self.config.enemies[name], self.level, int(self.world.king.state))

    def place_of(self, body: Player | Enemy | Projectile) -> Point:
        return self._lagging(body, body.vx, body.vy)

    def middle_of(self, cell: int) -> Point:
        x, y = centre_of(self.world.grid, int(cell))
        return float(x * TILE), float(y * TILE)
