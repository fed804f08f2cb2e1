"""The three bosses, and their omens: tiles that light up, and strike a moment later.

The Emissary never moves, and lights up the floor. The Archon is shielded until its bulbs are
broken. The Sovereign fights duels, and between them sends the player through four other rooms.
"""

from suave_env.games.tenebris.rules.damage import hurt_enemy, hurt_player
from suave_env.games.tenebris.rules.enemies import (
    add_enemy,
    add_monster,
    boss_scale,
    boss_settings,
    count_of,
    find_boss,
)
from suave_env.games.tenebris.rules.movement import cell_under
from suave_env.games.tenebris.rules.projectiles import fire_fan
from suave_env.games.tenebris.settings import Params, Strike
from suave_env.games.tenebris.terrain import FLOOR, LIT, STOPS_BODIES, Room
from suave_env.games.tenebris.world import (
    BY_ARCHON,
    BY_EMISSARY,
    BY_SOVEREIGN,
    Enemy,
    Event,
    Pattern,
    Role,
    World,
)
from suave_env.kit import TICKS_PER_SECOND, Rng, clamp, emit, length, polar, randint, rule, uniform
from suave_env.parts.compass import turned
from suave_env.parts.paths import UNREACHED
from suave_env.parts.tiles import cell_at, cell_count, cell_of, centre_of, has, tile_of

_TENTACLE_REACH = 6.0
_TENTACLE_SHARE = 0.4

_OPENING_TICKS = 90  # from entering a room to the boss's first move

_PATTERNS_OF_BEAMS = 4

_RANKS = 3  # rings of warriors around a bulb

# The Archon's attacks, which it cycles through: rings, aimed fans, a spiral, and beams.
_BEAMS = 3
_VOLLEYS = (2, 3, 16, 1)
_TICKS_BETWEEN = (50, 35, 10, 0)
_PROJECTILES = (14, 3, 3, 0)
_DEGREES_APART = (360.0 / 14, 22.0, 120.0, 0.0)
_TURN_PER_VOLLEY = (180.0 / 14, 0.0, 17.0, 0.0)

_MOVES_PER_ROUND = 4  # the Sovereign takes new places, fires two fans, and then a ring
_STORM_SWEEP = (-36.0, -12.0, 12.0, 36.0, 0.0, 24.0, -24.0)


@rule
def start_omen(world: World, pattern: int, strike: Strike, source: int) -> None:
    omen = world.omen
    omen.pattern, omen.source, omen.fresh = pattern, source, True
    omen.ticks = omen.warning_ticks = strike.warning
    omen.damage, omen.hold_ticks = strike.damage, strike.hold


@rule
def run_omen(world: World, params: Params) -> None:
    omen = world.omen
    if omen.fresh:
        light_tiles(world, params)
        omen.fresh = False
        emit(world, Event.OMEN, world.player.x, world.player.y, omen.damage)
    elif omen.ticks > 0:
        omen.ticks -= 1
        if omen.ticks == 0:
            smite(world, params)
            for cell in range(cell_count(world.grid)):
                world.grid.cells[cell] = tile_of(world.grid, cell) & ~LIT


@rule
def light_tiles(world: World, params: Params) -> None:
    grid, player, rng = world.grid, world.player, world.fight.rng
    shift = randint(rng, 0, 1)
    for row in range(grid.height):
        for column in range(grid.width):
            cell = cell_of(grid, column, row)
            if not has(grid, cell, STOPS_BODIES):
                dx, dy = column - int(player.x), row - int(player.y)
                is_lit = in_pattern(world.omen.pattern, dx, dy, shift, rng, params)
                grid.cells[cell] = LIT if is_lit else FLOOR


@rule
def in_pattern(pattern: int, dx: int, dy: int, shift: int, rng: Rng, params: Params) -> bool:
    """Whether the tile at (dx, dy) from the player lights up. The player's own always does."""
    if pattern == Pattern.COLUMNS:
        return (dx + shift) % 4 < 2
    if pattern == Pattern.ROWS:
        return (dy + shift) % 4 < 2
    if pattern == Pattern.DIAGONALS:
        return (dx + (dy if shift else -dy) + 1) % 6 < 3
    if pattern == Pattern.CROSS:
        return abs(dx) <= 1 or dy == 0
    distance = length(float(dx), float(dy))
    if pattern == Pattern.TENTACLES:
        is_near = distance <= _TENTACLE_REACH
        return distance == 0.0 or (is_near and uniform(rng, 0.0, 1.0) < _TENTACLE_SHARE)
    return distance <= params.archon.blast_radius


@rule
def smite(world: World, params: Params) -> None:
    omen, player = world.omen, world.player
    emit(world, Event.SMITE, player.x, player.y, omen.damage)
    if has(world.grid, cell_under(world, player), LIT):
        player.grace_ticks = 0  # or a small hit taken on purpose would protect him
        hurt_player(world, omen.damage, omen.source, params)
        if omen.hold_ticks > 0:
            player.held_ticks = omen.hold_ticks
            emit(world, Event.HELD, player.x, player.y, omen.hold_ticks / TICKS_PER_SECOND)
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        if enemy.role == Role.MONSTER and has(world.grid, cell_under(world, enemy), LIT):
            hurt_enemy(world, enemy, omen.damage, enemy.x, enemy.y)


@rule
def start_fight(world: World, params: Params) -> None:
    fight = world.fight
    fight.ticks, fight.move, fight.volley = _OPENING_TICKS, 0, 0
    fight.enraged = fight.beaten = False
    storm_ticks = _OPENING_TICKS + params.sovereign.storm_time
    fight.room_ticks = storm_ticks if world.room == Room.STORM else params.sovereign.duel_time
    if world.room == Room.EMISSARY or world.room == Room.ARCHON or world.room == Room.DUEL:
        settings, place = boss_settings(world, params), world.places[0]
        hp = settings.hp * boss_scale(world, params)
        boss = add_enemy(world, Role.BOSS, place.x, place.y, settings.radius, hp)
        boss.half_width = float(world.grid.width) if world.room == Room.EMISSARY else 0.0
        boss.shielded = world.room == Room.ARCHON
        if world.room == Room.DUEL:
            resume_duel(world, boss, params)


@rule
def run_boss(world: World, params: Params) -> None:
    if world.room == Room.ARENA:
        return
    fight, index = world.fight, find_boss(world)
    if index >= 0 and (world.enemies[index].frozen or world.enemies[index].hp == 0.0):
        return
    fight.ticks -= 1
    fight.room_ticks = max(0, fight.room_ticks - 1)
    if world.room == Room.ARCHON and index >= 0:
        raise_alarm(world)
        enrage_archon(world, world.enemies[index], params)
    if fight.ticks > 0:
        return
    if world.room == Room.STORM:
        storm_moves(world, params)
    elif index >= 0 and world.room == Room.EMISSARY:
        emissary_moves(world, world.enemies[index], params)
    elif index >= 0 and world.room == Room.ARCHON:
        archon_moves(world, world.enemies[index], params)
    elif index >= 0:
        sovereign_moves(world, world.enemies[index], params)


@rule
def emissary_moves(world: World, emissary: Enemy, params: Params) -> None:
    """Beams twice, and then tentacles."""
    fight = world.fight
    if fight.move % 3 == 2:
        start_omen(world, Pattern.TENTACLES, params.emissary.tentacles, BY_EMISSARY)
    else:
        beams = randint(fight.rng, 0, _PATTERNS_OF_BEAMS - 1)
        start_omen(world, beams, params.emissary.beams, BY_EMISSARY)
    pause = params.emissary.pause
    fight.enraged = 2.0 * emissary.hp < emissary.max_hp
    fight.ticks = world.omen.ticks + (pause - pause // 3 if fight.enraged else pause)
    fight.move += 1


@rule
def raise_alarm(world: World) -> None:
    """Once a bulb has been hurt, the warriors hunt the player wherever he stands."""
    is_alarmed = False
    for i in range(world.enemy_count):
        enemy = world.enemies[i]
        is_alarmed |= enemy.role == Role.BULB and enemy.hp < enemy.max_hp
    for i in range(world.enemy_count if is_alarmed else 0):
        if world.enemies[i].summoned:
            world.enemies[i].sight = UNREACHED


@rule
def enrage_archon(world: World, archon: Enemy, params: Params) -> None:
    if archon.shielded and count_of(world, Role.BULB) == 0:
        archon.shielded, world.fight.enraged = False, True
        start_omen(world, Pattern.BLAST, params.archon.blast, BY_ARCHON)
        world.fight.ticks = world.omen.ticks + params.archon.pause
        emit(world, Event.RAGE, archon.x, archon.y, 0.0)


@rule
def archon_moves(world: World, archon: Enemy, params: Params) -> None:
    if archon.shielded:
        send_warriors(world, params)
        world.fight.ticks = params.archon.summon_every
    else:
        archon_attacks(world, archon, params)


@rule
def send_warriors(world: World, params: Params) -> None:
    """Summon a warrior and his escort at each bulb. The bulbs take turns, to share the limit."""
    archon = params.archon
    for nth in range(1 + archon.escort.length):
        kind = archon.escort.ids[nth - 1] if nth else archon.warrior.id
        for i in range(world.enemy_count):
            bulb = world.enemies[i]
            if bulb.role == Role.BULB and count_of(world, Role.MONSTER) < archon.most_warriors:
                x, y = spawn_point_near(world, bulb, archon.escort.length > 0)
                warrior = add_monster(world, kind, x, y, params)
                warrior.summoned, warrior.sight = True, archon.warrior_sight
                emit(world, Event.SUMMON, x, y, 0.0)


@rule
def spawn_point_near(world: World, bulb: Enemy, in_ranks: bool) -> tuple[float, float]:
    """A floor tile by the bulb, toward the player if possible. `in_ranks` avoids taken tiles."""
    _, to_x, to_y = polar(world.player.x - bulb.x, world.player.y - bulb.y)
    angle = uniform(world.fight.rng, -70.0, 70.0)
    for rank in range(_RANKS if in_ranks else 1):
        for nth in range(8):
            x, y = turned(to_x, to_y, angle + 40.0 * nth)
            cell = cell_at(world.grid, bulb.x + (1.8 + rank) * x, bulb.y + (1.8 + rank) * y)
            if not (has(world.grid, cell, STOPS_BODIES) or (in_ranks and is_taken(world, cell))):
                return centre_of(world.grid, cell)
    return bulb.x, bulb.y


@rule
def is_taken(world: World, cell: int) -> bool:
    taken = cell == cell_under(world, world.player)
    for i in range(world.enemy_count):
        taken |= cell == cell_under(world, world.enemies[i])
    return taken


@rule
def archon_attacks(world: World, archon: Enemy, params: Params) -> None:
    fight, settings = world.fight, params.archon
    move = fight.move % len(_VOLLEYS)
    if move == _BEAMS:
        start_omen(world, Pattern.CROSS, params.archon.beams, BY_ARCHON)
    else:
        angle = _TURN_PER_VOLLEY[move] * fight.volley
        count, apart = _PROJECTILES[move], _DEGREES_APART[move]
        fire_fan(world, archon, count, apart, angle, settings, BY_ARCHON)
    fight.volley += 1
    fight.ticks = _TICKS_BETWEEN[move]
    if fight.volley >= _VOLLEYS[move]:
        fight.move, fight.volley = fight.move + 1, 0
        fight.ticks = world.omen.ticks + settings.pause


@rule
def choose_rooms(rng: Rng) -> int:
    """A bit mask of the rooms that the Sovereign will use. One is another boss's lair."""
    lair = randint(rng, Room.EMISSARY.value, Room.ARCHON.value)
    return 1 << lair | 1 << Room.LABYRINTH.value | 1 << Room.STORM.value | 1 << Room.GAUNTLET.value


@rule
def next_room(world: World) -> int:
    """Draw one of the Sovereign's remaining rooms, and cross it off. There must be one."""
    room = randint(world.fight.rng, 0, Room.GAUNTLET.value)
    while not world.rooms_left & (1 << room):
        room = randint(world.fight.rng, 0, Room.GAUNTLET.value)
    world.rooms_left &= ~(1 << room)
    return room


@rule
def resume_duel(world: World, sovereign: Enemy, params: Params) -> None:
    """Restore the Sovereign's HP. While it has rooms left, one duel takes only a share of it."""
    sovereign.hp = world.sovereign_hp
    share = params.sovereign.duel_share * sovereign.max_hp
    least = max(min(1.0, sovereign.hp), sovereign.hp - share)
    sovereign.least_hp = least if world.rooms_left else 0.0


@rule
def flees(world: World, sovereign: Enemy) -> bool:
    """Whether the Sovereign leaves the duel now. It fires both fans first, however hurt it is."""
    is_done = sovereign.shielded and world.fight.move >= _MOVES_PER_ROUND - 1
    return (is_done or world.fight.room_ticks == 0) and world.rooms_left != 0


@rule
def wound_sovereign(world: World, params: Params) -> None:
    """Damage the Sovereign for a beaten room. It keeps 1 HP, so only an attack can kill it."""
    wound = params.sovereign.room_share * params.sovereign.hp
    wound = clamp(world.sovereign_hp - 1.0, 0.0, wound)
    world.sovereign_hp -= wound
    emit(world, Event.WOUND, world.player.x, world.player.y, wound)


@rule
def sovereign_moves(world: World, sovereign: Enemy, params: Params) -> None:
    fight, settings = world.fight, params.sovereign
    move = fight.move % _MOVES_PER_ROUND
    if move == 0:
        take_places(world, sovereign, params)
    for i in range(world.enemy_count if move else 0):
        figure = world.enemies[i]
        if figure.role == Role.BOSS or figure.role == Role.CLONE:
            count, apart = (9, 40.0) if move == _MOVES_PER_ROUND - 1 else (move, 30.0)
            fire_fan(world, figure, count, apart, 0.0, settings, BY_SOVEREIGN)
    fight.move, fight.ticks = fight.move + 1, settings.pause


@rule
def take_places(world: World, sovereign: Enemy, params: Params) -> None:
    """Teleport the Sovereign to one of the hall's places, and put clones in some of the others."""
    free = (1 << world.place_count) - 1
    clones = min(params.sovereign.clones, world.place_count - 1)
    for _ in range(clones - count_of(world, Role.CLONE)):
        add_enemy(world, Role.CLONE, 0.0, 0.0, sovereign.radius, sovereign.max_hp)
    for i in range(world.enemy_count):
        figure = world.enemies[i]
        if free and (figure.role == Role.BOSS or figure.role == Role.CLONE):
            place = randint(world.fight.rng, 0, world.place_count - 1)
            while not free & (1 << place):
                place = randint(world.fight.rng, 0, world.place_count - 1)
            free &= ~(1 << place)
            figure.x, figure.y = world.places[place].x, world.places[place].y
            emit(world, Event.SUMMON, figure.x, figure.y, 0.0)


@rule
def storm_moves(world: World, params: Params) -> None:
    """Each place in turn fires three projectiles, which sweep across the player."""
    fight, settings = world.fight, params.sovereign
    angle = _STORM_SWEEP[fight.move % len(_STORM_SWEEP)]
    place = world.places[fight.move % world.place_count]
    fire_fan(world, place, 3, 32.0, angle, settings, BY_SOVEREIGN)
    fight.move, fight.ticks = fight.move + 1, params.sovereign.storm_every
