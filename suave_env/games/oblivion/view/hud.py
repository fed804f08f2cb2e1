"""The row of plates over the sky, and the boss's bar under the island."""

import math

from suave_env.app.drawing.canvas import CENTRE, RIGHT
from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.particles import Trail
from suave_env.app.drawing.raster import SCREEN, SMALL, Raster
from suave_env.app.drawing.sprites import washed
from suave_env.app.formatting import countdown, spoken
from suave_env.app.renderer import Prompts
from suave_env.engine.clock import to_seconds
from suave_env.engine.geometry import SLACK
from suave_env.games.oblivion.settings import SLOTS
from suave_env.games.oblivion.view import looks
from suave_env.games.oblivion.view.looks import ART, CREAM, DANGER, MIST, NIGHT, PLATE, SUN
from suave_env.games.oblivion.view.perks import icon
from suave_env.games.oblivion.view.reactions import Effects
from suave_env.games.oblivion.view.render_state import OblivionRenderState
from suave_env.games.oblivion.view.shapes import draw_gauge, draw_plate
from suave_env.games.oblivion.view.species import manner_of

_HEIGHT, _LINE = 17, 8
_BAR, _SLOT, _BOSS_BAR = 74, 86, 300
_HURRY = 30  # seconds left
_DENIAL = 0.35
_DRAIN = 0.5  # of a bar in a second
_LONGEST_KEY = 5


class Hud:
    def __init__(self) -> None:
        self._health, self._boss_health = Trail(_DRAIN), Trail(_DRAIN / 8)

    def follow(self, state: OblivionRenderState) -> None:
        self._health.follow(state.player.hp / state.player.max_hp)
        if state.boss:
            self._boss_health.follow(state.boss.hp / state.boss.max_hp)

    def advance(self, seconds: float) -> None:
        self._health.advance(seconds)
        self._boss_health.advance(seconds)

    def draw(
        self, raster: Raster, state: OblivionRenderState, effects: Effects, keys: Prompts | None
    ) -> None:
        self._draw_vitals(raster.moved(4, 0), state, effects.now)
        for slot, name in enumerate(SLOTS if state.config.abilities.enabled else ()):
            caps = keys(f"ability_{name}") if keys else [name.upper()]
            denied = effects.since(f"denied {slot}") < _DENIAL
            at = raster.moved(194 + slot * (_SLOT + 2), 0)
            _draw_ability(at, state, slot, caps[0][:_LONGEST_KEY] if caps else "-", denied)
        _draw_wave(raster.moved(386, 0), state)
        _draw_score(raster.moved(560, 0), state)
        self._draw_boss(raster.moved((SCREEN[0] - _BOSS_BAR) / 2, SCREEN[1] - 12), state)
        if state.config.cheat:
            draw_plate(raster, (4, SCREEN[1] - 16, 44, 15), DANGER)
            raster.text("CHEAT", (26, SCREEN[1] - 9), SMALL, SUN, CENTRE)

    def _draw_vitals(self, raster: Raster, state: OblivionRenderState, now: float) -> None:
        player, most_energy = state.player, state.config.player_class.energy
        is_low = 4 * player.hp <= player.max_hp
        draw_plate(raster, (0, 0, 188, _HEIGHT), DANGER if is_low else looks.PLATE_EDGE)
        raster.stamp(ART("heart"), (9, _LINE + 1 - is_low * (int(now * 5) % 2)))
        draw_gauge(
            raster, (17, 4, _BAR, 9), player.hp / player.max_hp, looks.HEALTH, self._health.share
        )
        raster.text(f"{player.hp}/{player.max_hp}", (17 + _BAR / 2, _LINE), SMALL, WHITE, CENTRE)
        raster.stamp(ART("drop"), (101, _LINE + 1))
        draw_gauge(raster, (108, 4, _BAR, 9), player.energy / most_energy, looks.ENERGY)
        energy = f"{int(player.energy + SLACK)}/{most_energy:.0f}"
        raster.text(energy, (108 + _BAR / 2, _LINE), SMALL, WHITE, CENTRE)

    def _draw_boss(self, raster: Raster, state: OblivionRenderState) -> None:
        if boss := state.boss:
            colour = looks.WRATH if state.world.enraged else mix(looks.VOID, looks.RIFT, 0.5)
            share, grown = boss.hp / boss.max_hp, state.emerged(boss)
            draw_plate(raster, (-4, -4, _BOSS_BAR + 8, 17), colour)
            was = self._boss_health.share if grown == 1 else 0.0
            draw_gauge(raster, (0, 0, _BOSS_BAR, 9), share * grown, colour, was)
            raster.stamp(manner_of(state.behaviour_of(boss)).badge, (7, 4))
            raster.text(spoken(state.kinds[boss.kind]).upper(), (15, 4), SMALL, WHITE, spacing=1)
            hp = f"{math.ceil(boss.hp)}/{boss.max_hp:.0f}"
            raster.text(hp, (_BOSS_BAR - 4, 4), SMALL, WHITE, RIGHT)


def _draw_ability(
    raster: Raster, state: OblivionRenderState, slot: int, key: str, denied: bool
) -> None:
    """It fills as it cools down, and then shows the energy it lacks, if any."""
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
    wave = f"WAVE {state.level}/{state.last_level}"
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
