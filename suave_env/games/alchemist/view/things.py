"""Blocks, items, the deer, and everything that is shot or dropped."""

import math

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import around
from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.drawing.sprites import washed
from suave_env.app.renderer import snapshot_pool
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.figures import CRACKS, block, figure
from suave_env.games.alchemist.view.hud import draw_tube
from suave_env.games.alchemist.view.looks import AQUA, GOLD, GREEN, MAGENTA, NIGHT, RED, TEAL
from suave_env.games.alchemist.view.puppets import bit
from suave_env.games.alchemist.view.render_state import AlchemistRenderState
from suave_env.games.alchemist.view.scenery.regions import TILE
from suave_env.games.alchemist.world import Projectile

_HALOS = {Mark.POTION: RED, Mark.HEART: GOLD, Mark.BATTERY: GREEN}
_TREMBLE_TICKS = 45  # before a block wears out


def draw_blocks(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    world, params = state.world, state.params
    whole = params.block.life[world.player.upgrades.block]
    for each in snapshot_pool(world.blocks, world.block_count):
        (x, y), wear = state.middle_of(each.cell), max(0.0, 1 - each.life / whole)
        shift = int(now * 20) % 2 if each.life < _TREMBLE_TICKS * params.block.decay else 0
        raster.glow((x, y), TILE, dim(TEAL, 0.4))
        raster.stamp(block(min(CRACKS - 1, int(wear * CRACKS))), (x + shift, y))


def draw_items(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    for item in snapshot_pool(state.world.items, state.world.item_count):
        mark, at = Mark(item.mark), (item.x * TILE, item.y * TILE - 11 + 2 * math.sin(3 * now))
        raster.glow(at, 18, dim(_HALOS[mark], 0.4))
        raster.stamp(figure(mark.name.lower(), now), at)
        raster.fill(*around(at, 11, 2 * now + item.x), 1, 1, WHITE)


def draw_deer(raster: Raster, state: AlchemistRenderState, now: float, is_bitten: bool) -> None:
    if not state.layout.has_deer:
        return
    x, y = float(state.layout.deer.x * TILE), float(state.layout.deer.y * TILE)
    sprite, hp = figure("deer", now), int(state.world.deer_hp)
    raster.glow((x, y - 22), 40, dim(TEAL, 0.35))
    raster.stamp(washed(sprite, RED, 140) if is_bitten or not hp else sprite, (x, y), FEET)
    top = y - sprite.height - 7
    draw_tube(raster, (x - 18, top, 36, 4), hp / state.params.horde.deer_hp, GREEN)
    raster.text(str(hp), (x, top - 6), SMALL, GREEN, CENTRE)


def draw_projectiles(raster: Raster, state: AlchemistRenderState, now: float) -> None:
    world = state.world
    for shot in snapshot_pool(world.shots, world.shot_count):
        _draw_projectile(raster, state, shot, now, TEAL, GOLD if shot.turns_back else AQUA)
    for projectile in snapshot_pool(world.projectiles, world.projectile_count):
        if projectile.falls:
            raster.glow(state.place_of(projectile), 12, dim(MAGENTA, 0.6))
            raster.stamp(bit("bomb", int(now * 10) % 2), state.place_of(projectile))
        else:
            _draw_projectile(raster, state, projectile, now, MAGENTA, mix(MAGENTA, WHITE, 0.2))


def _draw_projectile(
    raster: Raster,
    state: AlchemistRenderState,
    projectile: Projectile,
    now: float,
    tail: Colour,
    head: Colour,
) -> None:
    """One that a block can turn back is larger, and has squares circling it."""
    at, back = state.place_of(projectile), math.atan2(-projectile.vy, -projectile.vx)
    radius = 7 if projectile.turns_back else 4
    length = min(26.0, radius + 3 * TILE * math.hypot(projectile.vx, projectile.vy))
    raster.glow(at, 4 * radius, dim(tail, 0.6))
    for share in (1, 0.75, 0.5, 0.25):
        raster.disc(around(at, length * share, back), radius * (1.05 - 0.75 * share), tail)
    for size, colour in ((radius + 1, mix(tail, NIGHT, 0.6)), (radius, head), (radius - 2, WHITE)):
        raster.disc(at, size, colour)
    for nth in range(3 if projectile.turns_back else 0):
        x, y = around(at, radius + 4, 7 * now + math.tau * nth / 3)
        raster.fill(x - 1, y - 1, 3, 3, AQUA)
