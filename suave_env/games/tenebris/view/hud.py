"""What is drawn over a run: the HUD, banners, and the first level's prompts."""

import math
from functools import cache

import pygame

from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import BLACK, WHITE, Colour, dim, mix
from suave_env.app.drawing.geometry import Point
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import LARGE, SMALL, ZOOM, Raster
from suave_env.app.drawing.sprites import INK, Sprite, clear, silhouette
from suave_env.app.formatting import countdown, spoken
from suave_env.app.renderer import Prompts
from suave_env.engine.clock import to_seconds
from suave_env.envs.events import GameEvent
from suave_env.games.tenebris.rules.enemies import boss_hp
from suave_env.games.tenebris.rules.player import can_rank_up
from suave_env.games.tenebris.rules.weapons import can_afford
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.looks import (
    ART,
    ASH,
    BLOOD,
    DANGER,
    ENERGY,
    GILT,
    PANEL,
    PARCHMENT,
    SLATE,
    TILE,
    WEAPON_COLOURS,
    WEAPON_NAMES,
)
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.world import RAY, SIMPLE

ROW = 20

_HURRY = 30  # seconds
_SLOT = 94
_SLOT_NAMES = ("SHOT", "BURST", "RAY")

_SHOWN, _UNROLLS = 2.6, 0.25  # seconds
_LIFTS = 0.4
_WIDTH, _HEIGHT = 400, 36
_FAINT = 70  # of 255

_TILES_TO_LEARN = 3
_TEXT = 12
_PROMPT = pygame.Rect(100, 320, 440, 20)
_ENERGY_LESSON = "Every shot costs energy. Gather orbs, and break the crates that glow"


def draw_hud(raster: Raster, state: TenebrisRenderState, now: float) -> None:
    width, height = raster.surface.size
    for top, edge in ((0, ROW - 1), (height - ROW, height - ROW)):
        raster.fill(0, top, width, ROW, PANEL)
        raster.fill(0, edge, width, 1, dim(state.theme.accent, 0.4))
    _draw_place(raster, state)
    _draw_task(raster.moved(width / 2, 0), state)
    _draw_clock(raster.moved(width, 0), state)
    below = raster.moved(0, height - ROW)
    _draw_vitals(below, state, now)
    _draw_rank(below.moved(250, 0), state)
    for weapon in range(len(WEAPONS)):
        _draw_slot(below.moved(width - (_SLOT + 2) * (len(WEAPONS) - weapon), 0), state, weapon)


def draw_bar(raster: Raster, box: tuple[int, int, int, int], share: float, colour: Colour) -> None:
    x, y, width, height = box
    filled = math.ceil(width * min(1.0, max(0.0, share)))
    raster.frame(x - 1, y - 1, width + 2, height + 2, SLATE)
    raster.fill(x, y, width, height, mix(INK, colour, 0.12))
    raster.fill(x, y, filled, height, dim(colour, 0.62))
    raster.fill(x, y, filled, height * 2 // 3, dim(colour, 0.85))
    raster.fill(x, y, filled, 1, mix(colour, WHITE, 0.35))


def _draw_place(raster: Raster, state: TenebrisRenderState) -> None:
    arena = f"ARENA {state.world.arena + 1}/{state.params.level.arenas.length}"
    place = arena if state.room is Room.ARENA else "BOSS"
    x = 6 + raster.text(f"LEVEL {state.level}", (6, 9), SMALL, state.theme.accent)
    x += 10 + raster.text(place, (x + 10, 9), SMALL, PARCHMENT)
    if state.room is Room.ARENA or state.room >= Room.LABYRINTH:
        raster.text(state.room_name(), (x + 10, 9), SMALL, ASH)


def _draw_task(raster: Raster, state: TenebrisRenderState) -> None:
    hp, full = boss_hp(state.world, state.params)
    if full:
        shielded = any(enemy.shielded for enemy in state.enemies)
        draw_bar(raster, (-120, 4, 240, 11), hp / full, ASH if shielded else BLOOD)
        raster.text(state.boss_name().upper(), (-116, 9), SMALL, WHITE)
        raster.text(f"{math.ceil(hp)}/{math.ceil(full)}", (116, 9), SMALL, WHITE, RIGHT)
    left = f"{len(state.enemies)} LEFT"
    if state.room is Room.STORM:
        seconds = math.ceil(to_seconds(state.world.fight.room_ticks))
        raster.text(f"SURVIVE {seconds}", (128, 9), SMALL, GILT)
    elif state.room is Room.GAUNTLET:
        raster.text(left, (128, 9), SMALL, PARCHMENT)
    elif state.room is Room.ARENA and state.world.exit_open:
        raster.text("THE EXIT IS OPEN", (0, 9), SMALL, GILT, CENTRE)
    elif state.room is Room.ARENA:
        raster.stamp(silhouette(ART("skull"), ASH), (-22, 9))
        raster.text(left, (-13, 9), SMALL, PARCHMENT)


def _draw_clock(raster: Raster, state: TenebrisRenderState) -> None:
    seconds = to_seconds(state.world.ticks_left)
    colour = DANGER if seconds <= _HURRY else PARCHMENT
    width = raster.text(countdown(seconds), (-6, 10), LARGE, colour, RIGHT)
    raster.text(spoken(state.config.difficulty, 12).upper(), (-16 - width, 9), SMALL, ASH, RIGHT)


def _draw_vitals(raster: Raster, state: TenebrisRenderState, now: float) -> None:
    player, beat = state.player, int(now * 4) % 2
    raster.stamp(ART("heart"), (10, 10 - beat * (4 * player.hp <= player.max_hp)))
    draw_bar(raster, (19, 5, 102, 11), player.hp / player.max_hp, BLOOD)
    raster.text(f"{player.hp}/{player.max_hp}", (70, 10), SMALL, WHITE, CENTRE)
    colour = WHITE if can_afford(player, player.weapon, state.params) else DANGER
    raster.stamp(ART("spark"), (131, 10))
    draw_bar(raster, (139, 5, 102, 11), player.energy / player.max_energy, ENERGY)
    raster.text(f"{int(player.energy)}/{int(player.max_energy)}", (190, 10), SMALL, colour, CENTRE)


def _draw_rank(raster: Raster, state: TenebrisRenderState) -> None:
    player, params = state.player, state.params
    needed = params.experience.first_rank + params.experience.growth * (player.rank - 1)
    share = 1 - (player.next_rank_at - player.experience) / needed
    raster.text(f"RANK {player.rank}", (0, 7), SMALL, GILT)
    raster.text(f"{player.experience} XP", (94, 7), SMALL, ASH, RIGHT)
    draw_bar(raster, (1, 14, 92, 3), share if can_rank_up(player, params) else 1.0, GILT)


def _draw_slot(raster: Raster, state: TenebrisRenderState, weapon: int) -> None:
    player, colour, icon = state.player, WEAPON_COLOURS[weapon], ART("weapon", weapon)
    level, chosen = player.levels[weapon], player.weapon == weapon
    raster.fill(0, 2, _SLOT, 17, mix(PANEL, colour, 0.18 * chosen))
    raster.frame(0, 2, _SLOT, 17, colour if chosen else SLATE)
    raster.stamp(icon if level else silhouette(icon, SLATE), (11, 10))
    if not level:
        raster.text("not found", (23, 10), SMALL, SLATE)
        return
    share, note = _readiness(state, weapon)
    raster.text(f"{_SLOT_NAMES[weapon]} L{level}", (23, 8), SMALL, WHITE if chosen else ASH)
    cooling = player.cooldown_ticks[weapon] > 0
    raster.text(note, (_SLOT - 3, 8), SMALL, DANGER if cooling else colour, RIGHT)
    raster.fill(23, 14, _SLOT - 26, 2, INK)
    raster.fill(23, 14, (_SLOT - 26) * share, 2, ASH if cooling else colour)


def _readiness(state: TenebrisRenderState, weapon: int) -> tuple[float, str]:
    """How full a weapon's gauge is, and the seconds left of its cooldown or of the ray."""
    player, whole = state.player, int(state.params.weapons.by_number[weapon].cooldown)
    if cooling := int(player.cooldown_ticks[weapon]):
        seconds = f"{math.ceil(to_seconds(min(cooling, whole)))}s" if to_seconds(whole) > 1 else ""
        return max(0.0, 1 - cooling / max(1, whole)), seconds
    if weapon != RAY:
        return 1.0, ""
    left = max(0, state.params.weapons.ray.duration - player.ray_spent_ticks)
    return left / state.params.weapons.ray.duration, f"{to_seconds(left):.1f}s"


def draw_curtain(raster: Raster, player: Point, age: float) -> None:
    """Squares of dark that shrink as a room is entered, the nearest to the player first."""
    if age >= _LIFTS:
        return
    front, (width, height) = age / _LIFTS * 760 + 110, raster.surface.size
    for x in range(TILE // 2, width, TILE):
        for y in range(TILE // 2, height, TILE):
            side = min(TILE, (abs(x - player[0]) + abs(y - player[1]) - front) // 7 + TILE)
            if side > 0:
                pygame.draw.rect(raster.surface, BLACK, (x - side // 2, y - side // 2, side, side))


class Banners:
    """The banners that name a room. They go by the world's clock, so a late viewer sees none."""

    def __init__(self) -> None:
        self._since = 0
        self._raging = False
        self._wound = 0
        self._has_saved = self._has_just_saved = False

    def follow(self, events: list[GameEvent], state: TenebrisRenderState) -> None:
        for event in events:
            if event.kind in ("enter", "rage"):
                self._since, self._raging = event.tick, event.kind == "rage"
            if event.kind == "enter":
                self._wound = round(sum(each.amount for each in events if each.kind == "wound"))
                self._has_just_saved = bool(state.world.checkpoint.reached) and not self._has_saved
        self._has_saved = bool(state.world.checkpoint.reached)

    def draw(self, raster: Raster, state: TenebrisRenderState, corner: Point) -> None:
        """`corner` is the room's. A banner turns faint while anything that matters is under it."""
        age = to_seconds(int(state.world.tick) - self._since)
        if age >= _SHOWN or not state.running:
            return
        banner = _banner(*self._words(state))
        half = round(_WIDTH / 2 * ease_out(min(age + 0.1, _SHOWN - age) / _UNROLLS))
        area = banner.get_rect(midtop=(raster.surface.width // 2, ROW))
        banner.set_alpha(_FAINT if state.has_action_in(area.move(-corner[0], -corner[1])) else 255)
        raster.surface.set_clip((area.centerx - half, area.top, 2 * half, _HEIGHT))
        raster.surface.blit(banner, area)
        raster.surface.set_clip(None)

    def _words(self, state: TenebrisRenderState) -> tuple[str, str, Colour]:
        if self._raging:
            return "The Archon rages", "Get off the red tiles!", DANGER
        news = f"The room cost it {self._wound} HP. " if self._wound else ""
        if self._has_just_saved:
            news = "Checkpoint. "
        return state.room_name(), news + state.goal(), state.theme.accent


def _banner(title: str, line: str, colour: Colour) -> Sprite:
    banner = Raster(_ribbon(colour).copy(), 1.0)
    banner.text(title.upper(), (_WIDTH / 2, _HEIGHT / 2 - 6), LARGE, colour, CENTRE, 1)
    banner.text(line, (_WIDTH / 2, _HEIGHT / 2 + 10), SMALL, PARCHMENT, CENTRE)
    return banner.surface


@cache
def _ribbon(colour: Colour) -> Sprite:
    ribbon = clear(_WIDTH, _HEIGHT)
    for x in range(0, _WIDTH, 4):
        strength = min(1.0, min(x + 4, _WIDTH - x) / 90)
        ribbon.fill((*INK, round(190 * strength)), (x, 0, 4, _HEIGHT))
        for y in (0, _HEIGHT - 1):
            ribbon.fill((*colour, round(200 * strength)), (x, y, 4, 1))
    return ribbon


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0
        self._wielded = {SIMPLE}

    def follow(self, state: TenebrisRenderState) -> None:
        self._walked += abs(state.player.moved_x) + abs(state.player.moved_y)
        self._wielded.add(state.player.weapon)

    def draw(
        self, canvas: Canvas, state: TenebrisRenderState, keys: Prompts, corner: Point
    ) -> None:
        """`corner` is the room's. A prompt loses its dark patch while that would hide anything."""
        if state.level == 1 and state.room is Room.ARENA and (lesson := self._lesson(state, keys)):
            (parts, colour), under = lesson, _PROMPT.move(-corner[0], -corner[1])
            write = canvas.caption if state.has_action_in(under) else canvas.shaded_caption
            write(parts, (WIDTH / 2, ZOOM * _PROMPT.centery), _TEXT, colour)

    def _lesson(self, state: TenebrisRenderState, keys: Prompts) -> tuple[list[str], Colour] | None:
        player, stats = state.player, state.world.stats
        if state.world.arena == 0:
            if state.world.is_low:
                return ["Low on energy: follow the blue arrow to an orb"], ENERGY
            if self._walked < _TILES_TO_LEARN:
                return [*keys("move"), "to move"], PARCHMENT
            if not stats.shots:
                return [*keys("attack"), "to fire"], PARCHMENT
            if state.world.exit_open:
                return ["The exit is open: follow the arrow"], GILT
            if not stats.energy_found or player.energy < player.max_energy / 4:
                return [_ENERGY_LESSON], ENERGY
        for weapon, name in enumerate(WEAPONS):
            if player.levels[weapon] and weapon not in self._wielded:
                new, old = (f"for the {WEAPON_NAMES[each].lower()}" for each in (weapon, SIMPLE))
                return [*keys(name), f"{new},  ", *keys("simple"), old], GILT
        return None
