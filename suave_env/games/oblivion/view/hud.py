"""What is drawn over a run: the HUD, banners, and the first waves' prompts."""

import math
from typing import NamedTuple

import pygame

from suave_env.app.drawing.canvas import CENTRE, HEIGHT, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE, Colour, mix
from suave_env.app.drawing.font import width_of
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import LARGE, SCREEN, SMALL, Raster
from suave_env.app.drawing.sprites import INK, washed
from suave_env.app.formatting import countdown, spoken, stopwatch
from suave_env.app.renderer import Prompts
from suave_env.engine.clock import to_seconds
from suave_env.engine.geometry import SLACK
from suave_env.envs.events import GameEvent
from suave_env.games.oblivion import arena
from suave_env.games.oblivion.settings import SLOTS
from suave_env.games.oblivion.view import looks
from suave_env.games.oblivion.view.effects import Effects
from suave_env.games.oblivion.view.enemies import HERALD, manner_of, species_of
from suave_env.games.oblivion.view.looks import (
    ART,
    CREAM,
    DANGER,
    MIST,
    NIGHT,
    PLATE,
    ROYAL,
    SUN,
    level_name,
)
from suave_env.games.oblivion.view.render_state import OblivionRenderState
from suave_env.games.oblivion.view.shapes import draw_gauge, draw_plate, icon, translucent

_HEIGHT, _LINE = 17, 8
_BAR, _SLOT, _BOSS_BAR = 74, 86, 300
BARS = pygame.Rect(0, 0, SCREEN[0], _HEIGHT), pygame.Rect(0, SCREEN[1] - 16, SCREEN[0], 16)
"""The parts of the screen that the HUD can cover."""

_HURRY = 30  # seconds left
_DENIAL = 0.35
_LONGEST_KEY = 5

_SHOWN, _DROPS = 2.2, 0.3  # seconds
_RESTS_AT, _WIDEST = 60, 520
_COVERED = pygame.Rect(212, 16, 200, 64)  # of the arena

_UNITS_TO_LEARN = 8
_DODGES_TO_LEARN = 2
_LAST_WAVE_TAUGHT = 3
_NOTE_TICKS = 480  # for which a later wave's lesson shows


def draw_hud(
    raster: Raster, state: OblivionRenderState, effects: Effects, keys: Prompts | None
) -> None:
    _draw_vitals(raster.moved(4, 0), state, effects.health.player, effects.now)
    for slot, name in enumerate(SLOTS if state.config.abilities.enabled else ()):
        caps = keys(f"ability_{name}") if keys else [name.upper()]
        denied = effects.since(f"denied {slot}") < _DENIAL
        at = raster.moved(194 + slot * (_SLOT + 2), 0)
        _draw_ability(at, state, slot, caps[0][:_LONGEST_KEY] if caps else "-", denied)
    _draw_wave(raster.moved(386, 0), state)
    _draw_score(raster.moved(560, 0), state)
    boss_bar = raster.moved((SCREEN[0] - _BOSS_BAR) / 2, SCREEN[1] - 12)
    _draw_boss(boss_bar, state, effects.health.boss)
    if state.config.cheat:
        draw_plate(raster, (4, SCREEN[1] - 16, 44, 15), DANGER)
        raster.text("CHEAT", (26, SCREEN[1] - 9), SMALL, SUN, CENTRE)


def _draw_vitals(raster: Raster, state: OblivionRenderState, trail: float, now: float) -> None:
    player, most_energy = state.player, state.config.player_class.energy
    is_low = 4 * player.hp <= player.max_hp
    draw_plate(raster, (0, 0, 188, _HEIGHT), DANGER if is_low else looks.PLATE_EDGE)
    raster.stamp(ART("heart"), (9, _LINE + 1 - is_low * (int(now * 5) % 2)))
    draw_gauge(raster, (17, 4, _BAR, 9), player.hp / player.max_hp, looks.HEALTH, trail)
    raster.text(f"{player.hp}/{player.max_hp}", (17 + _BAR / 2, _LINE), SMALL, WHITE, CENTRE)
    raster.stamp(ART("drop"), (101, _LINE + 1))
    draw_gauge(raster, (108, 4, _BAR, 9), player.energy / most_energy, looks.ENERGY)
    energy = f"{int(player.energy + SLACK)}/{most_energy:.0f}"
    raster.text(energy, (108 + _BAR / 2, _LINE), SMALL, WHITE, CENTRE)


def _draw_boss(raster: Raster, state: OblivionRenderState, trail: float) -> None:
    if boss := state.boss:
        colour = looks.WRATH if state.world.enraged else mix(looks.VOID, looks.RIFT, 0.5)
        share, grown = boss.hp / boss.max_hp, state.emerged(boss)
        draw_plate(raster, (-4, -4, _BOSS_BAR + 8, 17), colour)
        was = trail if grown == 1 else 0.0
        draw_gauge(raster, (0, 0, _BOSS_BAR, 9), share * grown, colour, was)
        raster.stamp(manner_of(state.behaviour_of(boss)).badge, (7, 4))
        raster.text(spoken(state.kinds[boss.kind]).upper(), (15, 4), SMALL, WHITE, spacing=1)
        hp = f"{math.ceil(boss.hp)}/{boss.max_hp:.0f}"
        raster.text(hp, (_BOSS_BAR - 4, 4), SMALL, WHITE, RIGHT)


def _draw_ability(
    raster: Raster, state: OblivionRenderState, slot: int, key: str, denied: bool
) -> None:
    """Draw an ability's slot. It fills as it cools down, and then shows any energy it lacks."""
    name, chosen = state.config.hero.abilities[slot], state.params.slots[slot]
    colour, cooling = looks.ABILITY_COLOURS.get(name, SUN), int(state.player.ability_ticks[slot])
    is_paid = state.player.energy >= chosen.energy - SLACK
    is_ready = is_paid and not cooling
    edge = DANGER if denied else colour if is_ready else looks.PLATE_EDGE
    draw_plate(raster, (0, 0, _SLOT, _HEIGHT), edge, PLATE if is_ready else NIGHT)
    label, ink = spoken(name), CREAM
    if cooling:
        share = max(0.0, 1 - cooling / int(chosen.cooldown))
        raster.fill(2, 2, (_SLOT - 4) * share, _HEIGHT - 4, mix(NIGHT, colour, 0.35))
        label, ink = f"{to_seconds(cooling):.1f}s", MIST
    elif not is_paid:
        label, ink = f"Need {chosen.energy:.0f}", looks.ENERGY
    raster.stamp(icon(name) if is_ready else washed(icon(name), NIGHT, 140), (10, _LINE))
    raster.text(label, (20, _LINE), SMALL, ink)
    raster.text(key, (_SLOT - 6, _LINE), SMALL, SUN if is_ready else MIST, RIGHT)


def _draw_wave(raster: Raster, state: OblivionRenderState) -> None:
    world = state.world
    draw_plate(raster, (0, 0, 172, _HEIGHT))
    levels = state.whole_config.levels
    wave = f"WAVE {state.level}" + (f"/{max(levels)}" if len(levels) > 1 else "")
    raster.text(wave, (7, _LINE), SMALL, state.theme.accent)
    raster.stamp(ART("skull"), (78, _LINE + 1))
    raster.text(f"{state.enemies_left} left", (86, _LINE), SMALL, CREAM)
    raster.stamp(ART("hourglass"), (132, _LINE))
    seconds_left = to_seconds(world.ticks_left)
    elapsed = countdown(math.floor(to_seconds(world.elapsed_ticks)))
    raster.text(elapsed, (139, _LINE), SMALL, DANGER if seconds_left <= _HURRY else CREAM)
    if seconds_left <= _HURRY:
        raster.text(f"Time ends in {countdown(seconds_left)}", (168, 25), SMALL, DANGER, RIGHT)


def _draw_score(raster: Raster, state: OblivionRenderState) -> None:
    score = int(state.world.score)
    draw_plate(raster, (0, 0, 76, _HEIGHT))
    raster.stamp(ART("star"), (9, _LINE))
    raster.text(f"{score:,}" if score < 10**8 else f"{score:.1e}", (70, _LINE), SMALL, SUN, RIGHT)


class Banner(NamedTuple):
    title: str
    line: str
    cloth: Colour


class Banners:
    def __init__(self) -> None:
        self._banner: Banner | None = None
        self._age = 0.0

    def follow(self, events: list[GameEvent], state: OblivionRenderState) -> None:
        """The first banner goes by the world's clock, so a replay joined late does not show it."""
        if self._banner is None:
            self._banner = Banner(f"WAVE {state.level}", level_name(state.level), ROYAL)
            self._age = to_seconds(state.world.elapsed_ticks)
        for event in events:
            if banner := _banner_for(event, state):
                self._banner, self._age = banner, 0.0

    def advance(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, raster: Raster, state: OblivionRenderState) -> None:
        """Draw the banner, translucent while anyone is behind it."""
        if self._banner and self._age < _SHOWN:
            dropped = ease_out(min(self._age + 0.1, _SHOWN - self._age) / _DROPS)
            y = round(_RESTS_AT - 90 * (1 - dropped))
            places = map(state.place_of, (state.player, *state.enemies))
            hides = state.running and any(map(_COVERED.collidepoint, places))
            with translucent(
                raster, (SCREEN[0] // 2, y), _WIDEST / 2, 0.5 if hides else 1
            ) as layer:
                _draw_ribbon(layer.moved(SCREEN[0] // 2, y), self._banner)


def _banner_for(event: GameEvent, state: OblivionRenderState) -> Banner | None:
    if event.kind == "cleared":
        time = stopwatch(to_seconds(state.world.elapsed_ticks))
        return Banner("WAVE CLEARED", f"+{event.amount:.0f} for a time of {time}", (32, 148, 88))
    if event.kind not in ("boss", "rage") or not state.boss:
        return None
    kind = state.kinds[state.boss.kind]
    name, is_herald = (
        spoken(kind).upper(),
        species_of(kind, state.config.enemies[kind]).body == HERALD,
    )
    if event.kind == "boss":
        line = "It leaps to where your habits lead" if is_herald else "The end of all things"
        return Banner(f"{name} COMES", line, (112, 40, 184))
    return Banner(f"{name} RAGES", "Its rings come faster", (208, 44, 56))


def _draw_ribbon(raster: Raster, banner: Banner) -> None:
    widest = max(width_of(banner.title, LARGE, 1.3), width_of(banner.line, SMALL, 0.3))
    half = round(widest / 2) + 18
    for side in (-1, 1):
        for grow, colour in ((1, INK), (0, mix(banner.cloth, NIGHT, 0.35))):
            end, top, foot = half + 22 + 2 * grow, -9 - grow, 19 + grow
            tail = [(half - 9, top), (end, top), (end - 9 - grow, 5), (end, foot), (half - 9, foot)]
            raster.polygon([(x * side, y) for x, y in tail], colour)
    draw_plate(raster, (-half, -18, 2 * half, 34), SUN, banner.cloth)
    raster.fill(3 - half, -16, 2 * half - 6, 1, mix(banner.cloth, WHITE, 0.35))
    raster.text(banner.title, (0, -6), LARGE, WHITE, CENTRE, 1)
    raster.text(banner.line, (0, 7), SMALL, CREAM, CENTRE)


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0

    def follow(self, state: OblivionRenderState) -> None:
        """Track how far the player has walked. A resumed wave has only the position to go by."""
        player = state.player
        away = abs(player.x - arena.WIDTH / 2) + abs(player.y - arena.HEIGHT / 2)
        self._walked = max(away, self._walked + abs(player.moved_x) + abs(player.moved_y))

    def draw(self, canvas: Canvas, state: OblivionRenderState, keys: Prompts) -> None:
        """Draw the current prompt, at the top if the player is near the bottom."""
        parts = self._lesson(state, keys) if state.level <= _LAST_WAVE_TAUGHT else _news(state)
        if parts:
            y = 72 if state.player.y > 0.75 * arena.HEIGHT else HEIGHT - 64
            canvas.shaded_caption(parts, (WIDTH / 2, y), 12, CREAM)

    def _lesson(self, state: OblivionRenderState, keys: Prompts) -> list[str]:
        stats = state.world.stats
        if state.level == 1:
            if self._walked < _UNITS_TO_LEARN:
                return [*keys("move"), "to move"]
            if not stats.attacks:
                return [*keys("attack"), "to attack; hold to keep attacking"]
            if stats.blows_dodged < _DODGES_TO_LEARN:
                return ["Step out of a red disc before it fills"]
        elif state.world.elapsed_ticks > _NOTE_TICKS:
            return []
        elif state.level == _LAST_WAVE_TAUGHT:
            return ["Red ones charge, yellow ones flank, and blue ones throw from afar"]
        if stats.abilities_used or not state.config.abilities.enabled:
            return []
        slots = zip(SLOTS, state.config.hero.abilities, strict=True)
        return [part for slot, name in slots for part in (*keys(f"ability_{slot}"), f"to {name}  ")]


def _news(state: OblivionRenderState) -> list[str]:
    """What is special about a kind that no earlier wave has."""
    if state.world.elapsed_ticks > _NOTE_TICKS:
        return []
    earlier = (plan for number, plan in state.whole_config.levels.items() if number < state.level)
    known = {name for plan in earlier for name in plan.enemies}
    for name in state.config.level.enemies:
        kind = state.config.enemies[name]
        called = "A new foe" if name.startswith("stranger_") else spoken(name)
        if name not in known and kind.foresight:
            return [f"{called}: it learns your habits, so never repeat your moves"]
        if name not in known and kind.orbs:
            return [f"{called}: step out of its disc, and then between its orbs"]
    return []
