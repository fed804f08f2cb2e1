"""How a level starts."""

import numpy as np

from suave_env.engine.compiling import rule
from suave_env.engine.pools import wipe
from suave_env.games.alchemist.params import Params
from suave_env.games.alchemist.rules.progress import enter_segment
from suave_env.games.alchemist.world import DASH, POWERS, World


@rule
def reset(world: World, config: Params, seed: np.uint64) -> None:
    hero = world.hero
    world.ticks_left, world.seed, world.earns = config.time_limit_ticks, seed, config.earns
    wipe(world.ledger)
    wipe(hero)
    hero.hp, hero.max_hp = config.typical_hp, config.typical_max_hp
    hero.mana = config.mana
    for power in range(len(POWERS)):
        hero.upgrades[power] = config.typical_upgrades[power]
    hero.dash_cooldown_ticks = config.powers[hero.upgrades[DASH]].dash_cooldown_ticks
    enter_segment(world, config.first_segment, config)
