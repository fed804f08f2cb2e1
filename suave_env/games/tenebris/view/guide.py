"""How to play: six small scenes, each with one lesson."""

import math

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.captions import caption
from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.raster import Raster
from suave_env.app.renderer import Prompts
from suave_env.games.tenebris.settings import WEAPONS
from suave_env.games.tenebris.view import projectiles, props
from suave_env.games.tenebris.view.enemies import Pose, draw_enemy, draw_reach, look_of
from suave_env.games.tenebris.view.hud import draw_bar
from suave_env.games.tenebris.view.looks import (
    ASH,
    DANGER,
    ENERGY,
    GILT,
    PARCHMENT,
    SLATE,
    VOID,
    WEAPON_COLOURS,
    theme_of,
)
from suave_env.games.tenebris.view.omens import Doom, Smiting, draw_omen
from suave_env.games.tenebris.view.player import draw_player
from suave_env.games.tenebris.view.room import diorama
from suave_env.games.tenebris.world import EXPLOSION, RAY, SIMPLE

_LOOP = 3.0  # seconds
_CARD = (360, 206)
_Y = 42


def draw_guide(canvas: Canvas, prompts: Prompts, seconds: float) -> None:
    for nth, (title, colour, show, lesson) in enumerate(_LESSONS):
        card = canvas.moved(80 + nth % 3 * 380, 146 + nth // 3 * 220)
        card.shade(0.2, (0, 0, *_CARD))
        show(seconds / _LOOP % 1, seconds).show_on(card)
        card.frame(-1, -1, _CARD[0] + 2, _CARD[1] + 2, SLATE)
        card.text(title, (180, 139), 12, colour, CENTRE, 1.3)
        for row, line in enumerate(wrapped(lesson, 12, 340)):
            card.text(line, (180, 164 + row * 22), 12, PARCHMENT, CENTRE)
    weapons = [cap for weapon in WEAPONS for cap in prompts(weapon)[:1]]
    controls = [*prompts("move"), "move    ", *prompts("attack"), "fire    ", *weapons, "weapons"]
    caption(canvas, controls, (WIDTH / 2, 612), 12, ASH)


def _room(now: float, floor: str = ".........", below: str = ".........") -> Raster:
    return diorama(["##!###!##", floor, below], theme_of(1), now)


def _show_fight(phase: float, now: float) -> Raster:
    raster, flight, x = _room(now), phase * 4 % 1, 160 - 60 * phase
    draw_player(raster, (28, _Y), 0, now, recoil=max(0.0, 1 - 4 * flight))
    pose = Pose(math.pi, walking=True, struck=flight > 0.88)
    draw_enemy(raster, (x, _Y), look_of("peon"), pose, now)
    projectiles.draw_shot(raster, (42 + (x - 46) * flight, _Y), 0, SIMPLE, now)
    draw_bar(raster, (12, 22, 32, 3), 1 - int(phase * 4 + 1) / 5, ENERGY)
    return raster


def _show_energy(phase: float, now: float) -> Raster:
    raster = _room(now, ".......C.", "......EC." if phase < 0.3 else ".......C.")
    draw_player(raster, (28, _Y + 4), 0, now)
    if phase < 0.3:
        projectiles.draw_shot(raster, (42 + 260 * phase, 48), 0, SIMPLE, now)
    elif phase < 0.8:
        props.draw_orb(raster, (130 - 320 * max(0.0, phase - 0.5), 48), now)
    draw_bar(raster, (12, 26, 32, 3), 0.15 if phase < 0.8 else 1.0, ENERGY)
    return raster


def _show_dodge(phase: float, now: float) -> Raster:
    raster = _room(now, "........^", ".......^^")
    windup = (phase - 0.15) / 0.45 if 0.15 < phase < 0.6 else 0.0
    if windup:
        draw_reach(raster, (104, _Y - 2), 20, windup)
    pose = Pose(math.pi, windup=windup, swung=0.6 <= phase < 0.75)
    draw_enemy(raster, (104, _Y - 2), look_of("warden"), pose, now)
    if pose.swung:
        projectiles.Slash((104, _Y - 2), WHITE, 1, math.pi).draw(raster, (phase - 0.6) / 0.151)
    fled = min(1.0, max(0.0, phase - 0.35) * 5)
    draw_player(raster, (86 - 34 * fled, _Y), 0, now, walking=0 < fled < 1)
    return raster


def _show_omen(phase: float, now: float) -> Raster:
    raster, lit = _room(now), [(x, y) for x in (1, 2, 5, 6) for y in (1, 2)]
    if phase < 0.65:
        draw_omen(raster, lit, Doom.BEAMS, phase / 0.65, flashes=False)
    elif phase < 0.9:
        Smiting((0, 0), VOID, 1, lit, Doom.BEAMS).draw(raster, (phase - 0.65) / 0.251)
    fled = min(1.0, max(0.0, phase - 0.25) * 5)
    draw_player(raster, (44 + 36 * fled, _Y), 0, now, walking=0 < fled < 1)
    return raster


def _show_weapons(phase: float, now: float) -> Raster:
    raster = _room(now)
    props.draw_weapon(raster, (14, 46), EXPLOSION if phase > 0.5 else RAY, now)
    for x in (125, 155):
        draw_enemy(raster, (x, _Y), look_of("spiked_scout"), Pose(math.pi), now)
    draw_player(raster, (48, _Y), 0, now, weapon=RAY if phase > 0.5 else EXPLOSION)
    if phase < 0.2:
        projectiles.draw_shot(raster, (62 + 300 * phase, _Y), 0, EXPLOSION, now)
    elif phase < 0.45:
        projectiles.Fireball((128, _Y), WHITE, 1, 60).draw(raster, (phase - 0.2) * 4)
    elif phase > 0.55:
        projectiles.draw_ray(raster, (64, _Y), (190, _Y), now)
    return raster


def _show_exit(phase: float, now: float) -> Raster:
    raster, at = _room(now), (30 + 150 * max(0.0, phase - 0.3), _Y)
    props.draw_exit(raster, (150, _Y), now, is_open=phase > 0.25)
    draw_player(raster, at, 0, now, walking=phase > 0.3)
    if 0.25 < phase < 0.8:
        props.draw_pointer(raster, at, 0, now)
    return raster


_LESSONS = (
    (
        "FIGHT",
        PARCHMENT,
        _show_fight,
        "Kill every monster. Each shot costs energy, so make it count.",
    ),
    (
        "REFUEL",
        ENERGY,
        _show_energy,
        "Orbs refill it. They fall from monsters and from crates that glow.",
    ),
    (
        "DODGE",
        DANGER,
        _show_dodge,
        "Leave the ring before the blow lands. Spikes hurt monsters too.",
    ),
    (
        "STEP ASIDE",
        VOID,
        _show_omen,
        "A boss lights the tiles that it is about to strike. Get off them.",
    ),
    (
        "ARM YOURSELF",
        WEAPON_COLOURS[RAY],
        _show_weapons,
        "Weapons lie in the arenas. Finding one again raises its level.",
    ),
    (
        "MOVE ON",
        GILT,
        _show_exit,
        "A cleared arena opens its exit. After the last one waits the boss.",
    ),
)
