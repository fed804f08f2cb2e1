"""What is drawn over a run, in brass and glass: the HUD, banners, and the prompts that teach."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.geometry import Point, around
from suave_env.app.drawing.particles import Decoration, ease_out
from suave_env.app.drawing.raster import CORNER, LARGE, SCREEN, SMALL, Raster, pixel_text
from suave_env.app.drawing.sprites import Sprite, clear, pointing, washed
from suave_env.app.formatting import countdown, spoken
from suave_env.app.renderer import Prompts, snapshot_pool
from suave_env.engine.clock import to_seconds
from suave_env.engine.geometry import SLACK
from suave_env.games.alchemist.layouts import Placement, Step
from suave_env.games.alchemist.navigation.pilot import BLOCK_LEAP, DASH_LEAP, DROP, JUMP, NO_LEAP
from suave_env.games.alchemist.rules.blocks import has_block_left
from suave_env.games.alchemist.rules.goals import (
    NO_ENEMY,
    count_marching,
    is_unmet,
    step_from,
    worst_threat,
)
from suave_env.games.alchemist.terrain import PLANK, Mark
from suave_env.games.alchemist.view import looks
from suave_env.games.alchemist.view.figures import bit
from suave_env.games.alchemist.view.looks import AQUA, BRASS, BRONZE, GOLD, NIGHT, PAPER, RED, TEAL
from suave_env.games.alchemist.view.render_state import AlchemistRenderState, Since
from suave_env.games.alchemist.view.scenery.brushes import trim_to
from suave_env.games.alchemist.view.scenery.landscape import batteries_fitted
from suave_env.games.alchemist.view.scenery.regions import TILE, region_of
from suave_env.games.alchemist.world import ALOFT, CHARGING, POWERS, WEAKNESS
from suave_env.parts.tiles import has

Box = tuple[float, float, int, int]

_MARGIN, _HEIGHT = 4, 32
HUD_DEPTH = _MARGIN + _HEIGHT
"""The camera keeps the map's top below this."""
_TUBES = 112  # the width of the health, and of the mana
_BOSS_BAR = 240
_DENIAL = 0.3  # seconds
_HURRY = 60  # seconds left
_POINTER_TRACK = pygame.Rect(14, 50, SCREEN[0] - 28, SCREEN[1] - 64)

_WIPE_TIME, _BANNER_TIME, _SLIDE_TIME = 0.4, 2.2, 0.3
_DIAMOND = 40
_BANNER_TOP, _BANNER_HEIGHT = 42, 38

_GOAL_WORDS = {
    Mark.SWITCH: "Shoot the switch",
    Mark.BATTERY: "Fetch the battery",
    Mark.GATEWAY: "Reach the gateway",
    Mark.GUARD: "Power the eruption guard",
}

_WIDE_HOLE, _SMALL_HOLE = 17, 11  # pixels
_CLEARNESS = 225  # of 255

_NEAR = 4.5  # tiles, or steps of the way
_HINT_TIME = 3.5
_STRIDES_TO_LEARN = 2  # tiles


def draw_plaque(raster: Raster, box: Box) -> None:
    raster.stamp(_plaque(box[2], box[3]), box[:2], CORNER)


def draw_tube(raster: Raster, box: Box, share: float, liquid: Colour, trail: float = 0.0) -> None:
    """Draw a gauge that is `share` full. `trail` is the share that it held a moment ago."""
    x, y, width, height = box
    raster.stamp(_tube(width, height, mix(NIGHT, liquid, 0.22)), (x, y), CORNER)
    for level, colour in ((trail, PAPER), (share, liquid)):
        if level > 0:
            filled = 1 + math.ceil((width - 2) * min(1.0, level))
            full = _tube(width, height, colour)
            raster.stamp(full.subsurface(0, 0, filled, height), (x, y), CORNER)


@lru_cache(maxsize=64)
def _plaque(width: int, height: int) -> Sprite:
    plaque = clear(width, height)
    area = plaque.get_rect()
    pygame.draw.rect(plaque, (*NIGHT, 215), area, border_radius=5)
    pygame.draw.rect(plaque, BRONZE, area, 2, border_radius=5)
    pygame.draw.rect(plaque, BRASS, (0, 0, width, height - 1), 1, border_radius=5)
    for x in (2, width - 4):
        for y in (2, height - 4):
            plaque.fill(GOLD, (x, y, 2, 2))
    return plaque


@lru_cache(maxsize=128)
def _tube(width: int, height: int, liquid: Colour) -> Sprite:
    tube = clear(width, height)
    tube.fill(liquid, (1, 1, width - 2, height - 2))
    tube.fill(mix(liquid, NIGHT, 0.3), (1, height - 1 - height // 4, width - 2, height // 4))
    tube.fill(mix(liquid, WHITE, 0.4), (2, 1 + height // 8, width - 4, 1))
    pygame.draw.rect(tube, BRONZE if height > 5 else NIGHT, tube.get_rect(), 1, border_radius=2)
    return tube


@contextmanager
def see_through(screen: Raster, state: AlchemistRenderState, corner: Point) -> Iterator[None]:
    """Make the HUD that is drawn in this block transparent around figures and items behind it."""
    top = pygame.Rect(0, 0, SCREEN[0], _BANNER_TOP + _BANNER_HEIGHT)
    holes = [
        _peephole(radius).get_rect(center=pygame.Vector2(at) + corner)
        for radius, places in _sights(state).items()
        for at in places
    ]
    patches = [(clear(*hole.size), hole) for hole in holes if hole.colliderect(top)]
    for patch, hole in patches:
        patch.blit(screen.surface, (-hole.x, -hole.y))
    yield
    for patch, hole in patches:
        screen.surface.blit(trim_to(patch, _peephole(hole.width // 2)), hole)


def _sights(state: AlchemistRenderState) -> dict[int, list[Point]]:
    """The positions that the HUD must not hide, grouped by the radius of the hole for each."""
    world = state.world
    items = snapshot_pool(world.items, world.item_count)
    projectiles = snapshot_pool(world.projectiles, world.projectile_count)
    enemies = [(e.x * TILE, (e.y - state.kinds[e.kind].height / 2) * TILE) for e in state.enemies]
    things = [(item.x * TILE, (item.y - 0.5) * TILE) for item in items]
    return {
        _WIDE_HOLE: [state.player_middle, *enemies],
        _SMALL_HOLE: [next_goal(state).at, *things, *map(state.place_of, projectiles)],
    }


@cache
def _peephole(radius: int) -> Sprite:
    hole = clear(2 * radius, 2 * radius)
    for step in range(1, 4):
        colour = (*WHITE, _CLEARNESS * step // 3)
        pygame.draw.circle(hole, colour, (radius, radius), radius - 2 * (step - 1))
    return hole


def draw_hud(
    screen: Raster, state: AlchemistRenderState, corner: Point, effects: Decoration
) -> None:
    vitals = screen.moved(_MARGIN, _MARGIN)
    draw_plaque(vitals, (0, 0, _TUBES + 56, _HEIGHT))
    _draw_health(vitals, state, effects.health.player, effects.now)
    _draw_mana(vitals, state, effects.since("denied") < _DENIAL)
    _draw_dash(vitals.moved(_TUBES + 26, 0), state)
    _draw_goal(screen.moved(SCREEN[0] - _MARGIN, _MARGIN), state)
    _draw_king(screen.moved((SCREEN[0] - _BOSS_BAR) / 2, _MARGIN), state, effects.health.boss)
    if state.running:
        _draw_pointer(screen, state, corner, effects.now)
    if (seconds := to_seconds(state.world.ticks_left)) <= _HURRY:
        screen.text(f"Time {countdown(seconds)}", (_MARGIN + 4, _HEIGHT + 12), SMALL, RED)


def _draw_health(raster: Raster, state: AlchemistRenderState, trail: float, now: float) -> None:
    player = state.player
    beat = int(now * 5) % 2 if 4 * player.hp <= player.max_hp else 0
    raster.stamp(bit("health"), (12, 10 - beat))
    draw_tube(raster, (20, 4, _TUBES, 13), player.hp / player.max_hp, RED, trail)
    raster.text(f"{player.hp}/{player.max_hp}", (20 + _TUBES / 2, 10), SMALL, WHITE, CENTRE)


def _draw_king(raster: Raster, state: AlchemistRenderState, trail: float) -> None:
    if not (king := state.king):
        return
    power = POWERS[WEAKNESS[state.world.king.state]]
    draw_plaque(raster, (0, 0, _BOSS_BAR, _HEIGHT))
    raster.text(spoken(state.name_of(king.kind), 16).upper(), (8, 9), SMALL, looks.PINK)
    width = raster.text(f"Weak to {power}", (_BOSS_BAR - 8, 9), SMALL, AQUA, RIGHT)
    raster.stamp(bit(power), (_BOSS_BAR - 17 - width, 9))
    box, share = (6, 16, _BOSS_BAR - 12, 12), king.hp / king.max_hp
    draw_tube(raster, box, share, looks.MAGENTA, trail)
    hp = f"{math.ceil(king.hp)}/{king.max_hp:.0f}"
    raster.text(hp, (_BOSS_BAR / 2, 21), SMALL, WHITE, CENTRE)


def _draw_mana(raster: Raster, state: AlchemistRenderState, is_denied: bool) -> None:
    """A phial for each segment. The one that is refilling is dull."""
    count, mana = math.ceil(state.params.level.mana), state.player.mana + SLACK
    step = max(4, (_TUBES + 1) // max(1, count))
    raster.stamp(bit("mana"), (12, 23))
    for nth in range(min(count, (_TUBES + 1) // step)):
        share = mana - nth
        colour = AQUA if share >= 1 else RED if is_denied else mix(TEAL, NIGHT, 0.2)
        draw_tube(raster, (20 + nth * step, 19, step - 1, 9), share - 2 * SLACK, colour)


def _draw_dash(raster: Raster, state: AlchemistRenderState) -> None:
    player = state.player
    share = 1 - player.dash_in_ticks / max(1, player.dash_cooldown_ticks)
    is_ready = share == 1 and player.mana + SLACK >= 1
    if state.params.dash.enabled:
        raster.stamp(bit("dash") if is_ready else washed(bit("dash"), NIGHT, 150), (12, 11))
        draw_tube(raster, (0, 19, 24, 9), share, GOLD if is_ready else looks.BRASS)


def _draw_goal(raster: Raster, state: AlchemistRenderState) -> None:
    """Draw the objective's plaque, with its top right corner at the raster's origin."""
    count = int(state.params.level.segments.length)
    objective, place = objective_of(state), f"{state.segment + 1}/{count}"
    goal_words = next_goal(state).words if state.world.unmet else "Done"
    width = 44 + max(pixel_text(line, SMALL, PAPER).width for line in (objective, goal_words))
    draw_plaque(raster, (-width, 0, width, _HEIGHT))
    raster.text(objective, (8 - width, 10), SMALL, GOLD)
    raster.text(goal_words, (8 - width, 21), SMALL, PAPER)
    raster.fill(-31, 5, 1, _HEIGHT - 10, looks.BRONZE)
    raster.stamp(bit("flag"), (-16, 11))
    raster.text(place, (-16, 22), SMALL, AQUA, CENTRE)


def _draw_pointer(screen: Raster, state: AlchemistRenderState, corner: Point, now: float) -> None:
    """Draw an arrow at the edge of the screen, toward a goal that is off it."""
    goal = pygame.Vector2(next_goal(state).at) + corner
    if screen.surface.get_rect().collidepoint(goal):
        return
    way = goal - _POINTER_TRACK.center
    beyond = 2 * max(abs(way.x) / _POINTER_TRACK.width, abs(way.y) / _POINTER_TRACK.height)
    (x, y), angle = _POINTER_TRACK.center + way / beyond, math.atan2(way.y, way.x)
    at = around((x, y), 2 * math.sin(5 * now), angle)
    screen.disc(at, 10, NIGHT)
    screen.ring(at, 10, 1, looks.BRASS)
    screen.stamp(pointing(bit("pointer"), angle), at)


def draw_wipe(screen: Raster, age: float, player_x: float) -> None:
    """Draw the wipe after a checkpoint. It clears around the player first, so he can be seen."""
    if age >= _WIPE_TIME:
        return
    for x in range(0, SCREEN[0] + 1, _DIAMOND):
        size = _DIAMOND * min(1, 0.4 + abs(x - player_x) / SCREEN[0] * 1.6 - 2 * age / _WIPE_TIME)
        for y in range(0, SCREEN[1] + 1, _DIAMOND) if size > 1 else ():
            points = (x - size, y), (x, y - size), (x + size, y), (x, y + size)
            screen.polygon(points, NIGHT)


def draw_banner(screen: Raster, state: AlchemistRenderState, age: float) -> None:
    """Draw the segment's name on a banner that slides down from the HUD, and back."""
    if age >= _BANNER_TIME or not state.running:
        return
    heading = "Checkpoint" if state.segment else region_of(state.level).name
    name = spoken(state.config.levels[state.level].segments[state.segment])
    width = 36 + max(pixel_text(name, LARGE, GOLD).width, pixel_text(heading, SMALL, AQUA).width)
    shown = ease_out(min(age, _BANNER_TIME - age) / _SLIDE_TIME)
    banner = screen.moved(SCREEN[0] / 2, (_BANNER_TOP + _BANNER_HEIGHT) * shown - _BANNER_HEIGHT)
    draw_plaque(banner, (-width / 2, 0, width, _BANNER_HEIGHT))
    banner.text(heading, (0, 9), SMALL, AQUA, CENTRE)
    banner.text(name, (0, 23), LARGE, GOLD, CENTRE)


class NextGoal(NamedTuple):
    """What to do next."""

    words: str
    at: Point


def next_goal(state: AlchemistRenderState) -> NextGoal:
    if state.is_besieged:
        world, threat = state.world, worst_threat(state.world, state.params)
        spot = state.layout.deer if threat == NO_ENEMY else state.enemies[threat]
        words = f"Stop wave {world.wave}: {world.to_come + count_marching(world)} left"
        return NextGoal(words, (float(spot.x * TILE), float((spot.y - 0.5) * TILE)))
    goal = state.layout.goals[state.world.goal]
    enemy = next((enemy for enemy in state.enemies if enemy.goal == state.world.goal), None)
    if enemy is None:
        at = float(goal.x * TILE), float((goal.y - 0.5) * TILE)
        return NextGoal(_GOAL_WORDS.get(Mark(goal.mark), ""), at)
    verb = "Defeat" if enemy is state.king else "Destroy"
    words = f"{verb} the {spoken(state.name_of(enemy.kind), 16).lower()}"
    return NextGoal(words, (enemy.x * TILE, (enemy.y - 0.5) * TILE))


def objective_of(state: AlchemistRenderState) -> str:
    """The level's goal and its progress, worked out from what stands on its maps.

    Segments before this one count as done, since no other way leads here.
    """
    layouts = [state.params.layouts[index] for index in range(state.params.level.segments.length)]
    maps = [snapshot_pool(layout.placements, layout.placement_count) for layout in layouts]
    marks = [placement.mark for placements in maps for placement in placements]
    ahead = [placement.mark for placements in maps[state.segment + 1 :] for placement in placements]
    unmet = [each for each in maps[state.segment] if is_unmet(state.world, each.goal)]
    if state.layout.has_deer:
        return f"Keep the deer alive: {state.world.deer_hp}/{state.params.horde.deer_hp}"
    if total := marks.count(Mark.GENERATOR):
        left = ahead.count(Mark.GENERATOR) + _choked(maps[state.segment], unmet)
        return f"Generators cleared: {total - left}/{total}"
    if fitted := batteries_fitted(state.world, state.params):
        return f"Batteries put in: {fitted}/{state.params.sockets[state.segment]}"
    if total := marks.count(Mark.BATTERY):
        left = [*ahead, *(each.mark for each in unmet)].count(Mark.BATTERY)
        return f"Batteries carried: {total - left}/{total}"
    if Mark.DEER in ahead:
        return "Find the sacred deer"
    kinds = (state.kinds[mark - Mark.ENEMY] for mark in marks if mark >= Mark.ENEMY)
    return "Storm the castle" if any(kind.is_king for kind in kinds) else "Find the way"


def _choked(placements: list[Placement], unmet: list[Placement]) -> int:
    """How many generators are still blocked. Each vital enemy blocks the one nearest to it."""
    generators = [(each.x, each.y) for each in placements if each.mark == Mark.GENERATOR]
    enemies = [(each.x, each.y) for each in unmet if each.mark >= Mark.ENEMY and generators]
    return len({min(generators, key=lambda at: math.dist(at, enemy)) for enemy in enemies})


class Tutorial:
    """Prompts a move where it is first needed, until it is made, and hints at a wasted blow."""

    def __init__(self) -> None:
        self._walked = 0.0
        self._leaps_made: set[int] = set()
        self._leap, self._steps_after = NO_LEAP, 0  # the one that he is near

    def follow(self, state: AlchemistRenderState) -> None:
        """A leap is learned only once it has brought him as far as its landing."""
        self._walked += abs(state.player.vx)
        if state.world.steps_to_go <= self._steps_after:
            self._leaps_made.add(self._leap)
        step = step_from(state.player.footing, state.world.goal, state.layout)
        gap = abs(state.middle_of(step.take_off)[0] - state.player_at[0]) / TILE
        is_near = gap <= _NEAR or not state.player.grounded or state.player.on_block
        is_ledge = step.leap == DROP and not _is_through_plank(state, step)
        self._leap = int(step.leap) if is_near and not is_ledge else NO_LEAP
        self._steps_after = int(step_from(step.landing, state.world.goal, state.layout).steps)

    def draw(
        self, canvas: Canvas, state: AlchemistRenderState, since: Since, keys: Prompts
    ) -> None:
        is_hinting = since("deflect") < min(_HINT_TIME, since("state"), since("kill"))
        if parts := _hint(state, keys) if is_hinting else self._lesson(state, since, keys):
            canvas.shaded_caption(parts, (WIDTH / 2, HEIGHT - 36), 12, PAPER)

    def _lesson(self, state: AlchemistRenderState, since: Since, keys: Prompts) -> list[str]:
        world, params, is_new = state.world, state.params, state.level == 1
        leap = NO_LEAP if self._leap in self._leaps_made else self._leap
        if since("lull") < min(_HINT_TIME, since("wave")):
            return ["The shield is down. Strike before the next wave!"]
        if since("denied") < _HINT_TIME and not has_block_left(state.player, params):
            return ["Stand on real ground before you make another block"]
        if state.player.wary:
            return [*keys("jump"), "to jump; hold it to go farther"]
        if state.is_besieged:
            defence = [*keys("jab"), "to defend the deer. The wave shields the machine"]
            return defence if world.wave <= 1 else []
        if is_new and state.segment == 0 and self._walked < _STRIDES_TO_LEARN:
            return [*keys("move"), "to move"]
        if is_new and not world.stats.kills and _has_enemy_near(state):
            return [*keys("jab"), "to jab"]
        if leap == DASH_LEAP and params.dash.enabled:
            return ["Jump, then", *keys("dash"), "at the top to dash across"]
        if leap == BLOCK_LEAP and params.block.enabled:
            return ["Jump, then", *keys("block"), "in mid-air for a block to stand on"]
        if params.shot.enabled and _faces_first_switch(state, since):
            hold = ["Hold", *keys("shot")[:1]]
            return [*hold, "aim at the switch with", *keys("move"), "and let go"]
        if leap == DROP:
            return [*keys("move_down"), "to drop through"]
        if is_new and leap == JUMP:
            return [*keys("jump"), "to jump; hold it to go higher"]
        teaches_roll = is_new and params.roll.enabled and math.isinf(since("roll"))
        if teaches_roll and _has_enemy_near(state, shield=True):
            return [*keys("roll"), "to roll through an enemy"]
        return []


def _hint(state: AlchemistRenderState, keys: Prompts) -> list[str]:
    if state.is_besieged and not _has_enemy_near(state, shield=True):
        return ["The wave shields it. Defend the deer first"]
    if not state.king:
        past = ["Roll past with", *keys("roll")] if state.params.roll.enabled else ["Jump over"]
        return ["Its shield stops that.", *past, "and strike its back"]
    if state.world.king.state == ALOFT:
        return ["Only a shot wounds him now:", *keys("shot")]
    if state.world.king.state == CHARGING:
        return ["Only a dash through him wounds him now:", *keys("dash")]
    return ["Turn his orbs back with a block:", *keys("block")]


def _is_through_plank(state: AlchemistRenderState, step: Step) -> bool:
    grid = state.world.grid
    is_straight_down = (int(step.landing) - int(step.take_off)) % grid.stride == 0
    return is_straight_down and has(grid, step.take_off + grid.stride, PLANK)


def _faces_first_switch(state: AlchemistRenderState, since: Since) -> bool:
    is_next = state.layout.goals[state.world.goal].mark == Mark.SWITCH
    return is_next and state.world.steps_to_go <= _NEAR and math.isinf(since("switch"))


def _has_enemy_near(state: AlchemistRenderState, shield: bool = False) -> bool:
    player = state.player
    near = (
        enemy
        for enemy in state.enemies
        if abs(enemy.x - player.x) < _NEAR and abs(enemy.y - player.y) < 2
    )
    return any(state.kinds[enemy.kind].shield == shield for enemy in near)
