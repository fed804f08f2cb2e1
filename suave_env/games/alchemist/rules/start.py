"""How a level starts."""

import numpy as np

from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.rules.progress import enter_segment
from suave_env.games.alchemist.world import DASH, POWERS, World
from suave_env.kit import rule, wipe


@rule
def reset(world: World, params: Params, seed: np.uint64) -> None:
    hero = world.hero
    world.ticks_left, world.seed, world.earns = params.time_limit_ticks, seed, params.earns
    wipe(world.ledger)
    wipe(hero)
    hero.hp, hero.max_hp = params.typical_hp, params.typical_max_hp
    hero.mana = params.mana
    for power in range(len(POWERS)):
        hero.upgrades[power] = params.typical_upgrades[power]
    hero.dash_cooldown_ticks = params.powers[hero.upgrades[DASH]].dash_cooldown_ticks
    enter_segment(world, params.first_segment, params)
