"""Standing bodies on a scene's map, and taking foes off it."""

from suave_env.engine.scenes import on_map
from suave_env.games.tenebris.terrain import STOPS_BODIES
from suave_env.games.tenebris.world import Body, Role, World
from suave_env.kit import Key
from suave_env.parts.tiles import slide


def stand(world: World, body: Body, x: float | None, y: float | None, key: Key) -> None:
    """A body that overlaps a tile is moved just clear of it."""
    x, y = on_map(
        world.grid, body.x if x is None else x, body.y if y is None else y, key, STOPS_BODIES
    )
    body.x, body.y, _ = slide(world.grid, x, y, body.radius, STOPS_BODIES)


def remove_foes(world: World, role: Role) -> None:
    """The others keep their order, which is the one that `describe` lists them in."""
    kept = [i for i in range(world.foe_count) if world.foes[i].role != role]
    for place, i in enumerate(kept):
        world.foes[place] = world.foes[i]
    world.foe_count = len(kept)
