"""Blocks, items, the deer, and everything that is shot or dropped."""

import math

from suave_env.app.drawing.canvas import CENTRE
from suave_env.app.drawing.colours import WHITE, Colour, dim, mix
from suave_env.app.drawing.plane import around
from suave_env.app.drawing.raster import FEET, SMALL, Raster
from suave_env.app.drawing.sprites import washed
from suave_env.app.drawing.thawing import thawed_pool
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.view.figures import CRACKS, block, figure
from suave_env.games.alchemist.view.fittings import draw_tube
from suave_env.games.alchemist.view.looks import AQUA, GOLD, GREEN, MAGENTA, NIGHT, RED, TEAL
from suave_env.games.alchemist.view.puppets import bit
from suave_env.games.alchemist.view.scenery import TILE
from suave_env.games.alchemist.view.sight import Sight
from suave_env.games.alchemist.world import BLOCK_POWER, Missile

_HALOS = {Mark.POTION: RED, Mark.HEART: GOLD, Mark.BATTERY: GREEN}
_TREMBLE_TICKS = 45  # before a block wears out


def draw_blocks(raster: Raster, sight: Sight, now: float) -> None:
    world, params = sight.world, sight.params
    whole = params.powers[world.hero.upgrades[BLOCK_POWER]].block_life
    for each in thawed_pool(world.blocks, world.block_count):
        (x, y), wear = sight.middle_of(each.cell), max(0.0, 1 - each.life / whole)
        shift = int(now * 20) % 2 if each.life < _TREMBLE_TICKS * params.block_decay else 0
        raster.glow((x, y), TILE, dim(TEAL, 0.4))
        raster.stamp(block(min(CRACKS - 1, int(wear * CRACKS))), (x + shift, y))


def draw_items(raster: Raster, sight: Sight, now: float) -> None:
    for item in thawed_pool(sight.world.items, sight.world.item_count):
        mark, at = Mark(item.mark), (item.x * TILE, item.y * TILE - 11 + 2 * math.sin(3 * now))
        raster.glow(at, 18, dim(_HALOS[mark], 0.4))
        raster.stamp(figure(mark.name.lower(), now), at)
        raster.fill(*around(at, 11, 2 * now + item.x), 1, 1, WHITE)


def draw_deer(raster: Raster, sight: Sight, now: float, is_bitten: bool) -> None:
    if not sight.layout.has_deer:
        return
    x, y = float(sight.layout.deer.x * TILE), float(sight.layout.deer.y * TILE)
    sprite, hp = figure("deer", now), int(sight.world.deer_hp)
    raster.glow((x, y - 22), 40, dim(TEAL, 0.35))
    raster.stamp(washed(sprite, RED, 140) if is_bitten or not hp else sprite, (x, y), FEET)
    top = y - sprite.height - 7
    draw_tube(raster, (x - 18, top, 36, 4), hp / sight.params.deer_hp, GREEN)
    raster.text(str(hp), (x, top - 6), SMALL, GREEN, CENTRE)


def draw_missiles(raster: Raster, sight: Sight, now: float) -> None:
    world = sight.world
    for shot in thawed_pool(world.shots, world.shot_count):
        _draw_bolt(raster, sight, shot, now, TEAL, GOLD if shot.turns_back else AQUA)
    for missile in thawed_pool(world.missiles, world.missile_count):
        if missile.falls:
            raster.glow(sight.place_of(missile), 12, dim(MAGENTA, 0.6))
            raster.stamp(bit("bomb", int(now * 10) % 2), sight.place_of(missile))
        else:
            _draw_bolt(raster, sight, missile, now, MAGENTA, mix(MAGENTA, WHITE, 0.2))


def _draw_bolt(
    raster: Raster, sight: Sight, bolt: Missile, now: float, tail: Colour, head: Colour
) -> None:
    """An orb that a block can turn back is larger, and has squares circling it."""
    at, back = sight.place_of(bolt), math.atan2(-bolt.vy, -bolt.vx)
    radius = 7 if bolt.turns_back else 4
    length = min(26.0, radius + 3 * TILE * math.hypot(bolt.vx, bolt.vy))
    raster.glow(at, 4 * radius, dim(tail, 0.6))
    for share in (1, 0.75, 0.5, 0.25):
        raster.disc(around(at, length * share, back), radius * (1.05 - 0.75 * share), tail)
    for size, colour in ((radius + 1, mix(tail, NIGHT, 0.6)), (radius, head), (radius - 2, WHITE)):
        raster.disc(at, size, colour)
    for nth in range(3 if bolt.turns_back else 0):
        x, y = around(at, radius + 4, 7 * now + math.tau * nth / 3)
        raster.fill(x - 1, y - 1, 3, 3, AQUA)
