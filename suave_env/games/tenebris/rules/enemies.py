"""Enemies appear and die. Ordinary ones find their way to the player, wind up, and strike."""

from suave_env.games.tenebris.rules.damage import hurt_enemy, hurt_player
from suave_env.games.tenebris.rules.movement import around_enemies, cell_under, mark_stale, walk
from suave_env.games.tenebris.rules.pickups import drop_energy
from suave_env.games.tenebris.rules.projectiles import fire_projectile, impact_point
from suave_env.games.tenebris.settings import ALL_DROP, MAX_EXPERIENCE, Boss, EnemyKind, Params
from suave_env.games.tenebris.terrain import STOPS_BODIES, STOPS_SHOTS, Room
from suave_env.games.tenebris.world import TO_MONSTER, TO_PLAYER, Enemy, Event, Role, World
from suave_env.kit import SLACK, emit, polar, rule, take_out, wipe
from suave_env.parts.bodies import around
from suave_env.parts.paths import UNREACHED, downhill, steps_from
from suave_env.parts.tiles import NO_CELL, centre_of, trace

_SMALLEST_SHEDDING = 10.0
_BULB_RADIUS = 0.7

_STRAIGHT_WITHIN = 2  # steps, from where an enemy makes straight for the player
_GIVE = 0.3  # of its overlap with another enemy that an enemy backs out of in a tick


@rule
def add_enemy(world: World, role: int, x: float, y: float, radius: float, hp: float) -> Enemy:
    """There is always room: maps, scenes and summons are all held to `MAX_MONSTERS`."""
    enemy = world.enemies[world.enemy_count]
    wipe(enemy)
    enemy.role, enemy.x, enemy.y, enemy.radius = role, x, y, radius
    enemy.hp = enemy.max_hp = hp
    world.enemy_count += 1
    mark_stale(world, TO_MONSTER)
    return enemy


@rule
def add_monster(world: World, kind: int, x: float, y: float, params: Params) -> Enemy:
    settings = params.monsters[kind]
    enemy = add_enemy(world, Role.MONSTER, x, y, settings.radius, float(settings.hp))
    enemy.kind, enemy.sight = kind, settings.sight
    return enemy


@rule
def add_bulb(world: World, x: float, y: float, params: Params) -> Enemy:
    hp = params.archon.bulb_hp * boss_scale(world, params)
    return add_enemy(world, Role.BULB, x, y, _BULB_RADIUS, hp)


@rule
def boss_settings(world: World, params: Params) -> Boss:
    """The settings of this room's boss. The room must have one."""
    return params.bosses[world.room - Room.EMISSARY.value]


@rule
def boss_scale(world: World, params: Params) -> float:
    """The share of its usual HP that a boss has. One that the Sovereign borrows has less."""
    is_echo = params.level.boss.id == Room.DUEL and world.room != Room.DUEL
    return params.sovereign.echo_share if is_echo else 1.0


@rule
def count_of(world: World, role: int) -> int:
    count = 0
    for i in range(world.enemy_count):
        count += int(world.enemies[i].role == role)
    return count


@rule
def find_boss(world: World) -> int:
    """The boss's index among the enemies, or -1."""
    for i in range(world.enemy_count):
        if world.enemies[i].role == Role.BOSS:
            return i
    return -1


@rule
def boss_hp(world: World, params: Params) -> tuple[float, float]:
    """The HP and full HP of the boss in this room, or of the Sovereign in its other rooms."""
    index = find_boss(world)
    if index >= 0:
        return world.enemies[index].hp, world.enemies[index].max_hp
    if world.room >= Room.LABYRINTH:
        return world.sovereign_hp, float(params.sovereign.hp)
    return 0.0, 0.0


@rule
def drop_and_remove_dead(world: World, params: Params) -> None:
    """Bosses and bulbs drop energy for their wounds, and the dead are taken away."""
    for i in range(world.enemy_count - 1, -1, -1):
        enemy = world.enemies[i]
        if enemy.role != Role.MONSTER:
            shed_energy(world, enemy, params)
        if enemy.hp == 0.0:
            reward_kill(world, enemy, params)
            world.enemy_count = take_out(world.enemies, world.enemy_count, i)


@rule
def shed_energy(world: World, enemy: Enemy, params: Params) -> None:
    """Drop energy for the HP that a boss or bulb has lost, since its room has no other source."""
    energy = enemy.unshed * boss_settings(world, params).sheds
    if energy >= _SMALLEST_SHEDDING or enemy.hp == 0.0:
        x, y = impact_point(enemy, world.player)
        drop_energy(world, x, y, energy, True)
        enemy.unshed = 0.0


@rule
def reward_kill(world: World, enemy: Enemy, params: Params) -> None:
    mark_stale(world, TO_MONSTER)
    if enemy.role == Role.CLONE:
        emit(world, Event.DISPEL, enemy.x, enemy.y, 0.0)
        return
    experience = 0
    if enemy.role == Role.MONSTER:
        kind = params.monsters[enemy.kind]
        experience = kind.experience
        if kind.big or params.chosen_difficulty.drops.id == ALL_DROP:
            energy = kind.energy * params.chosen_difficulty.drop_scale
            drop_energy(world, enemy.x, enemy.y, energy, False)
    elif enemy.role == Role.BOSS:
        experience = int(boss_settings(world, params).experience * boss_scale(world, params))
        world.fight.beaten = True
    world.player.experience = min(world.player.experience + experience, MAX_EXPERIENCE)
    world.stats.experience_gained += experience
    world.stats.kills += int(enemy.role != Role.BULB)
    emit(world, Event.KILL, enemy.x, enemy.y, enemy.max_hp)


@rule
def run_enemies(world: World, params: Params) -> None:
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.role == Role.MONSTER and enemy.hp > 0.0 and not enemy.frozen:
            run_enemy(world, enemy, params)


@rule
def run_enemy(world: World, enemy: Enemy, params: Params) -> None:
    kind, cell = params.monsters[enemy.kind], cell_under(world, enemy)
    steps = steps_from(world.paths, TO_PLAYER, cell)
    update_hunting(world, enemy, steps)
    in_range = is_player_in_range(world, enemy, kind)
    run_attack(world, enemy, in_range, params)
    stands = kind.projectile_speed > 0.0 and (in_range or enemy.windup_ticks > 0)
    x = y = 0.0
    if enemy.hunting and not stands and enemy.rest_ticks == 0:
        x, y = way_to_player(world, enemy, cell, steps)
    if enemy.hunting:
        move_enemy(world, enemy, x * kind.speed, y * kind.speed, params)


@rule
def update_hunting(world: World, enemy: Enemy, steps: int) -> None:
    """An enemy hunts once the player is near or has hurt it, as long as a path leads to him."""
    roused = enemy.hunting or steps <= enemy.sight or enemy.hp < enemy.max_hp
    if enemy.hunting != (roused and steps != UNREACHED):
        enemy.hunting = not enemy.hunting
        enemy.moved_x = enemy.moved_y = 0.0
        mark_stale(world, TO_MONSTER)


@rule
def is_player_in_range(world: World, enemy: Enemy, kind: EnemyKind) -> bool:
    dx, dy, reach = world.player.x - enemy.x, world.player.y - enemy.y, kind.range + SLACK
    if dx * dx + dy * dy > reach * reach:
        return False
    return trace(world.grid, enemy.x, enemy.y, dx, dy, STOPS_SHOTS)[1] == NO_CELL


@rule
def run_attack(world: World, enemy: Enemy, in_range: bool, params: Params) -> None:
    kind = params.monsters[enemy.kind]
    enemy.rest_ticks = max(0, enemy.rest_ticks - 1)
    if enemy.windup_ticks > 0:
        enemy.windup_ticks -= 1
        if enemy.windup_ticks == 0:
            strike(world, enemy, in_range, params)
            enemy.rest_ticks = kind.rest
    elif in_range and enemy.rest_ticks == 0:
        enemy.windup_ticks = kind.windup
        emit(world, Event.WINDUP, enemy.x, enemy.y, kind.damage)


@rule
def strike(world: World, enemy: Enemy, in_range: bool, params: Params) -> None:
    """A blow misses a player who has stepped out of range. A projectile flies at where he is."""
    kind, speed = params.monsters[enemy.kind], params.monsters[enemy.kind].projectile_speed
    if speed > 0.0:
        _, x, y = polar(world.player.x - enemy.x, world.player.y - enemy.y)
        fire_projectile(world, enemy, x * speed, y * speed, kind.damage, enemy.kind)
        emit(world, Event.BOLT, enemy.x, enemy.y, kind.damage)
    else:
        emit(world, Event.SWIPE, enemy.x, enemy.y, kind.damage)
        if in_range:
            hurt_player(world, kind.damage, enemy.kind, params)


@rule
def way_to_player(world: World, enemy: Enemy, cell: int, steps: int) -> tuple[float, float]:
    x, y = world.player.x, world.player.y
    if steps > _STRAIGHT_WITHIN:
        x, y = centre_of(
            world.grid, downhill(world.paths, TO_PLAYER, world.grid, cell, STOPS_BODIES)
        )
    _, x, y = polar(x - enemy.x, y - enemy.y)
    return (x, y) if world.room == Room.ARENA else steer_around(world, enemy, x, y)


@rule
def steer_around(world: World, enemy: Enemy, x: float, y: float) -> tuple[float, float]:
    """Follow the rim of a bulb or a boss that is in the way, since paths only avoid tiles."""
    for i in range(world.enemy_count):
        other = world.enemies[i]
        if other.role != Role.MONSTER:
            distance, to_x, to_y = polar(other.x - enemy.x, other.y - enemy.y)
            if distance < other.radius + enemy.radius and x * to_x + y * to_y > 0.0:
                across = to_x * (world.player.y - other.y) - to_y * (world.player.x - other.x)
                return (-to_y, to_x) if across >= 0.0 else (to_y, -to_x)
    return x, y


@rule
def move_enemy(world: World, enemy: Enemy, dx: float, dy: float, params: Params) -> None:
    dx, dy = around_enemies(world, enemy, dx, dy, _GIVE)
    dx, dy = around(enemy, world.player, dx, dy, 1.0)
    if walk(world.grid, enemy, dx, dy, params) and params.tiles.spike_damage > 0:
        hurt_enemy(world, enemy, params.tiles.spike_damage, enemy.x, enemy.y)
