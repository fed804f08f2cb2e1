"""How a level starts."""

import numpy as np

from suave_env.games.tenebris.params import Params
from suave_env.games.tenebris.rules.arsenal import arm
from suave_env.games.tenebris.rules.bosses.sovereign import choose_trials
from suave_env.games.tenebris.rules.hero import raise_hero
from suave_env.games.tenebris.rules.progress import leave_for
from suave_env.games.tenebris.rules.rooms import travel
from suave_env.games.tenebris.rules.ways import chart_ways, track_hero
from suave_env.games.tenebris.world import WEAPONS, Room, World
from suave_env.kit import rule, seed_rng, wipe

_BOSS_STREAM = 0


@rule
def reset(world: World, params: Params, seed: np.uint64) -> None:
    world.ticks_left, world.seed = params.time_limit_ticks, seed
    wipe(world.ledger)
    wipe(world.hero)
    world.hero.radius, world.hero.aim_x = params.hero_radius, 1.0
    for weapon in range(len(WEAPONS)):
        arm(world.hero, weapon, params.weapons[weapon].typical_level, params)
    raise_hero(world.hero, params.typical_experience, params)
    seed_rng(world.fight.stream, seed, _BOSS_STREAM)
    world.sovereign_hp = params.bosses[Room.DUEL.value].hp
    world.trials_left = choose_trials(world.fight.stream)
    leave_for(world, 0, params)
    travel(world, params)
    world.event_count = 0
    track_hero(world)
    chart_ways(world)
