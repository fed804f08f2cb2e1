"""What throws light on the ground."""

import math
from collections.abc import Iterator

from suave_env.app.drawing.colours import dim
from suave_env.app.drawing.geometry import around
from suave_env.games.tenebris.view.looks import ENERGY, GILT, TILE, WEAPON_COLOURS, pixels_at
from suave_env.games.tenebris.view.reactions import Effects
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.view.room import Light
from suave_env.games.tenebris.world import NO_WEAPON, RAY, Role


def lights_in(state: TenebrisRenderState, effects: Effects, flashes: bool) -> Iterator[Light]:
    yield Light(state.player_at, 124 + 2 * round(math.sin(effects.now * 9)), (195, 138, 80))
    yield from effects.lights() if flashes else ()
    if state.world.exit_open:
        yield Light(pixels_at(state.world.exit), 80, GILT)
    for pickup in state.pickups:
        colour = ENERGY if pickup.weapon == NO_WEAPON else WEAPON_COLOURS[pickup.weapon]
        yield Light(pixels_at(pickup), 32, dim(colour, 0.6))
    for shot in state.shots:
        yield Light(pixels_at(shot), 42, dim(WEAPON_COLOURS[shot.source], 0.7))
    for out in range(0, round(state.player.beam * TILE), 36):
        yield Light(around(state.player_at, out, state.aim), 46, dim(WEAPON_COLOURS[RAY], 0.5))
    for foe in state.foes:
        if foe.role == Role.MONSTER:
            yield Light(pixels_at(foe), 30, (56, 46, 44))
        else:  # bright enough for the Sovereign's shadow to show
            yield Light((foe.x * TILE, foe.y * TILE + 16), 76, (190, 150, 190))
