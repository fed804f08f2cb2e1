"""What upgrades add to a hit of the player's: fire, frost, a burst, and lightning."""

from suave_env.games.oblivion.rules.damage import hurt_enemy
from suave_env.games.oblivion.settings import BURN, BURST, CHAIN, FROST, Params
from suave_env.games.oblivion.world import Enemy, Event, World
from suave_env.kit import SLACK, emit, length, rule

_SCORCH_EVERY_TICKS = 30


@rule
def follow_up_hits(world: World, params: Params) -> None:
    """Apply the on-hit upgrades. Their own damage is not a hit, so none sets off another."""
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        apply_burn(world, enemy)
        thaw(enemy)
        if enemy.hit_for > 0.0:
            ignite(world, enemy, params)
            chill(world, enemy, params)
            burst(world, enemy, params)
            chain(world, i, params)
            enemy.hit_for = 0.0


@rule
def ignite(world: World, enemy: Enemy, params: Params) -> None:
    """Add burn damage. The next scorch keeps its time, or quick hits would delay it for ever."""
    if world.player.gains[BURN] > 0.0:
        beats = max(1, params.upgrades.burn.duration // _SCORCH_EVERY_TICKS)
        to_next = (enemy.burn_ticks - 1) % _SCORCH_EVERY_TICKS + 1
        enemy.burn_ticks = (beats - 1) * _SCORCH_EVERY_TICKS + to_next
        enemy.burn_left += world.player.gains[BURN] * enemy.hit_for


@rule
def apply_burn(world: World, enemy: Enemy) -> None:
    if enemy.burn_ticks > 0 and enemy.hp > 0.0:
        enemy.burn_ticks -= 1
        if enemy.burn_ticks % _SCORCH_EVERY_TICKS == 0:
            damage = enemy.burn_left / (enemy.burn_ticks // _SCORCH_EVERY_TICKS + 1)
            enemy.burn_left -= damage
            hurt_enemy(world, enemy, damage, Event.SCORCH)


@rule
def chill(world: World, enemy: Enemy, params: Params) -> None:
    if world.player.gains[FROST] > 0.0:
        if enemy.chill_ticks == 0:
            emit(world, Event.FROST, enemy.x, enemy.y, world.player.gains[FROST])
        enemy.chill, enemy.chill_ticks = world.player.gains[FROST], params.upgrades.frost.duration


@rule
def thaw(enemy: Enemy) -> None:
    enemy.chill_ticks = max(0, enemy.chill_ticks - 1)
    if enemy.chill_ticks == 0:
        enemy.chill = 0.0


@rule
def burst(world: World, struck: Enemy, params: Params) -> None:
    damage, radius = world.player.gains[BURST] * struck.hit_for, params.upgrades.burst.radius
    if damage > 0.0:
        emit(world, Event.BURST, struck.x, struck.y, radius)
        for i in range(world.enemy_count):
            enemy = world.enemies[i]
            if enemy.hp > 0.0 and gap_between(struck, enemy) <= radius + SLACK:
                hurt_enemy(world, enemy, damage, Event.SCORCH)


@rule
def chain(world: World, first: int, params: Params) -> None:
    """Strike the hit enemy with lightning, which then jumps to the nearest one not yet struck."""
    damage, index = world.player.gains[CHAIN] * world.enemies[first].hit_for, first
    if damage == 0.0:
        return
    world.chains += 1
    for jump in range(params.upgrades.chain.jumps + 1):
        if index >= 0:
            enemy = world.enemies[index]
            enemy.last_chain = world.chains
            hurt_enemy(world, enemy, damage, Event.ARC if jump else Event.BOLT)
            index = next_in_chain(world, enemy, params.upgrades.chain.range)


@rule
def next_in_chain(world: World, last: Enemy, within: float) -> int:
    """The index of the enemy that lightning jumps to next, or -1."""
    nearest = -1
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        gap = gap_between(last, enemy)
        if enemy.hp > 0.0 and enemy.last_chain != world.chains and gap <= within:
            nearest, within = i, gap
    return nearest


@rule
def gap_between(centre: Enemy, enemy: Enemy) -> float:
    """The distance from the centre of `centre` to the edge of `enemy`."""
    return length(enemy.x - centre.x, enemy.y - centre.y) - enemy.radius
