"""What the menus say about the game: level cards, the guide, and the words after a run."""

import math
from collections.abc import Mapping

from suave_env.app.drawing.canvas import CENTRE, RIGHT, WIDTH, Canvas
from suave_env.app.drawing.colours import WHITE
from suave_env.app.drawing.font import wrapped
from suave_env.app.drawing.raster import Raster
from suave_env.app.formatting import countdown, counted, spoken, worst_harm
from suave_env.app.renderer import Prompts
from suave_env.engine.outcome import Outcome
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.settings import WEAPONS, Config, Level
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view import attacks, bosses, room
from suave_env.games.tenebris.view.attacks import OmenKind, Smiting, draw_omen
from suave_env.games.tenebris.view.figures import Pose, draw_enemy, draw_player, draw_reach, look_of
from suave_env.games.tenebris.view.hud import draw_bar
from suave_env.games.tenebris.view.looks import (
    ASH,
    BOSS_NAMES,
    DANGER,
    ENERGY,
    GILT,
    PARCHMENT,
    SLATE,
    VOID,
    WEAPON_COLOURS,
    Theme,
    theme_of,
)
from suave_env.games.tenebris.view.render_state import TenebrisRenderState
from suave_env.games.tenebris.world import EXPLOSION, RAY, SIMPLE, Pattern

_MOST_KINDS_SHOWN = 5
_HALL = ["##!#######!##", *["." * 13] * 6]
_POOL = [*_HALL[:2], ".....~~~.....", *["....~~~~~...."] * 2, ".....~~~.....", _HALL[-1]]
_LAIRS = {"emissary": ["~" * 13] * 7, "archon": _POOL}

_LOOP = 3.0  # seconds
_CARD = (360, 206)
_Y = 42
_LESSONS = {
    "FIGHT": "Kill every monster. Each shot costs energy, so make it count.",
    "REFUEL": "Orbs refill it. They fall from monsters and from crates that glow.",
    "DODGE": "Leave the ring before the blow lands. Spikes hurt monsters too.",
    "STEP ASIDE": "A boss lights the tiles that it is about to strike. Get off them.",
    "ARM YOURSELF": "Weapons lie in the arenas. Finding one again raises its level.",
    "MOVE ON": "A cleared arena opens its exit. After the last one waits the boss.",
}

_LONG_STARVED = 12  # seconds
_TIPS = {
    "spikes": "Keep clear of spikes, and lead monsters into them instead.",
    "emissary": "Step off the tiles as soon as they light up, and fire from there.",
    "archon": "Walk between its bolts, and step off the tiles that light up.",
    "sovereign": "Shoot the one with a shadow, and walk between the bolts.",
}


def draw_preview(canvas: Canvas, config: Config, level: int, seconds: float) -> None:
    plan, theme = config.levels[level], theme_of(level)
    _portrait(plan.boss, theme, seconds).show_on(canvas)
    kinds = config.kinds_in(level)[:_MOST_KINDS_SHOWN]
    parade = room.diorama(["." * 13] * 2, theme, seconds, 36)
    for nth, kind in enumerate(kinds):
        x = 260 * (nth + 0.5) / len(kinds)
        draw_enemy(parade, (x, 23), look_of(kind), Pose(walking=True), seconds + nth)
        canvas.text(spoken(kind.rpartition("_")[2], 10), (2 * x, 349), 12, ASH, CENTRE)
    parade.show_on(canvas, (0, 264))
    canvas.text(_route(plan), (18, 380), 12, PARCHMENT)
    canvas.text(countdown(plan.time_limit), (502, 380), 12, theme.accent, RIGHT)


def _route(plan: Level) -> str:
    if not plan.arenas:
        return f"The {BOSS_NAMES.get(plan.boss, spoken(plan.boss))}"
    arenas = counted(len(plan.arenas), "arena")
    return arenas + (f", then the {BOSS_NAMES[plan.boss]}" if plan.boss in BOSS_NAMES else "")


def _portrait(boss: str, theme: Theme, now: float) -> Raster:
    raster = room.diorama(_LAIRS.get(boss, _HALL), theme, now, 132)
    if boss == "emissary":
        bosses.draw_emissary(raster, (130, 140), now)
    elif boss == "archon":
        for x in (30, 230):
            bosses.draw_tether(raster, (x, 80), (130, 76), now)
            bosses.draw_bulb(raster, (x, 80), now)
        bosses.draw_archon(raster, (130, 76), now, now, shielded=True)
    elif boss == "sovereign":
        for x, y in ((50, 66), (210, 66), (130, 76)):
            bosses.draw_sovereign(raster, (x, y), now, real=x == 130)
    else:
        room.draw_exit(raster, (130, 76), now, is_open=math.sin(now) > 0)
    return raster


def draw_guide(canvas: Canvas, prompts: Prompts, seconds: float) -> None:
    for nth, (title, (colour, show)) in enumerate(_CARDS.items()):
        card = canvas.moved(80 + nth % 3 * 380, 146 + nth // 3 * 220)
        card.shade(0.2, (0, 0, *_CARD))
        show(seconds / _LOOP % 1, seconds).show_on(card)
        card.frame(-1, -1, _CARD[0] + 2, _CARD[1] + 2, SLATE)
        card.text(title, (180, 139), 12, colour, CENTRE, 1.3)
        for row, line in enumerate(wrapped(_LESSONS[title], 12, 340)):
            card.text(line, (180, 164 + row * 22), 12, PARCHMENT, CENTRE)
    weapons = [cap for weapon in WEAPONS for cap in prompts(weapon)[:1]]
    controls = [*prompts("move"), "move    ", *prompts("attack"), "fire    ", *weapons, "weapons"]
    canvas.caption(controls, (WIDTH / 2, 612), 12, ASH)


def _room(now: float, floor: str = ".........", below: str = ".........") -> Raster:
    return room.diorama(["##!###!##", floor, below], theme_of(1), now)


def _show_fight(phase: float, now: float) -> Raster:
    raster, flight, x = _room(now), phase * 4 % 1, 160 - 60 * phase
    draw_player(raster, (28, _Y), 0, now, recoil=max(0.0, 1 - 4 * flight))
    pose = Pose(math.pi, walking=True, struck=flight > 0.88)
    draw_enemy(raster, (x, _Y), look_of("peon"), pose, now)
    attacks.draw_shot(raster, (42 + (x - 46) * flight, _Y), 0, SIMPLE, now)
    draw_bar(raster, (12, 22, 32, 3), 1 - int(phase * 4 + 1) / 5, ENERGY)
    return raster


def _show_energy(phase: float, now: float) -> Raster:
    raster = _room(now, ".......C.", "......EC." if phase < 0.3 else ".......C.")
    draw_player(raster, (28, _Y + 4), 0, now)
    if phase < 0.3:
        attacks.draw_shot(raster, (42 + 260 * phase, 48), 0, SIMPLE, now)
    elif phase < 0.8:
        room.draw_orb(raster, (130 - 320 * max(0.0, phase - 0.5), 48), now)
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
        attacks.Slash((104, _Y - 2), WHITE, 1, math.pi).draw(raster, (phase - 0.6) / 0.151)
    fled = min(1.0, max(0.0, phase - 0.35) * 5)
    draw_player(raster, (86 - 34 * fled, _Y), 0, now, walking=0 < fled < 1)
    return raster


def _show_omen(phase: float, now: float) -> Raster:
    raster, lit = _room(now), [(x, y) for x in (1, 2, 5, 6) for y in (1, 2)]
    if phase < 0.65:
        draw_omen(raster, lit, OmenKind.BEAMS, phase / 0.65, flashes=False)
    elif phase < 0.9:
        Smiting((0, 0), VOID, 1, lit, OmenKind.BEAMS).draw(raster, (phase - 0.65) / 0.251)
    fled = min(1.0, max(0.0, phase - 0.25) * 5)
    draw_player(raster, (44 + 36 * fled, _Y), 0, now, walking=0 < fled < 1)
    return raster


def _show_weapons(phase: float, now: float) -> Raster:
    raster = _room(now)
    room.draw_weapon(raster, (14, 46), EXPLOSION if phase > 0.5 else RAY, now)
    for x in (125, 155):
        draw_enemy(raster, (x, _Y), look_of("spiked_scout"), Pose(math.pi), now)
    draw_player(raster, (48, _Y), 0, now, weapon=RAY if phase > 0.5 else EXPLOSION)
    if phase < 0.2:
        attacks.draw_shot(raster, (62 + 300 * phase, _Y), 0, EXPLOSION, now)
    elif phase < 0.45:
        attacks.Fireball((128, _Y), WHITE, 1, 60).draw(raster, (phase - 0.2) * 4)
    elif phase > 0.55:
        attacks.draw_ray(raster, (64, _Y), (190, _Y), now)
    return raster


def _show_exit(phase: float, now: float) -> Raster:
    raster, at = _room(now), (30 + 150 * max(0.0, phase - 0.3), _Y)
    room.draw_exit(raster, (150, _Y), now, is_open=phase > 0.25)
    draw_player(raster, at, 0, now, walking=phase > 0.3)
    if 0.25 < phase < 0.8:
        room.draw_pointer(raster, at, 0, now)
    return raster


_CARDS = {
    "FIGHT": (PARCHMENT, _show_fight),
    "REFUEL": (ENERGY, _show_energy),
    "DODGE": (DANGER, _show_dodge),
    "STEP ASIDE": (VOID, _show_omen),
    "ARM YOURSELF": (WEAPON_COLOURS[RAY], _show_weapons),
    "MOVE ON": (GILT, _show_exit),
}


def result_rows(stats: Mapping[str, float]) -> list[tuple[str, str]]:
    return [
        ("Kills", f"{stats['kills']:.0f}"),
        ("Damage dealt", f"{stats['damage_dealt']:.0f}"),
        ("Damage taken", f"{stats['damage_taken']:.0f}"),
        ("Energy spent", f"{stats['energy_spent']:.0f}"),
        ("Experience", f"+{stats['experience_gained']:.0f}"),
    ]


def explain_loss(world_view: WorldView) -> tuple[str, str]:
    stats = world_view.stats()
    starved = stats["seconds_starved"] >= _LONG_STARVED
    refuel = "Break the crates that glow, and gather orbs, before your energy runs out."
    if world_view.outcome is Outcome.TIMEOUT:
        return "The clock ran out.", refuel if starved else _hurry(TenebrisRenderState(world_view))
    if _is_blasted(world_view):
        run = "When the last bulb breaks, run: the red tiles are death."
        return f"The {BOSS_NAMES['archon']}'s blast caught you.", run
    worst, share = worst_harm(stats)
    culprit = BOSS_NAMES.get(worst, spoken(worst).lower())
    tip = refuel if starved else _tip(world_view, worst)
    return f"Out of health. The {culprit} did {share}.", tip


def _hurry(state: TenebrisRenderState) -> str:
    if state.world.has_exit:
        return "Once the exit is open, follow the arrow to it."
    if state.room is Room.ARCHON and any(enemy.shielded for enemy in state.enemies):
        return "Nothing hurts the Archon until its bulbs are broken."
    return "One clock runs for the whole level, so save time in the rooms before this one."


def _is_blasted(world_view: WorldView) -> bool:
    """Whether the Archon's blast ended the run. It kills at any HP, so no other cause counts."""
    omen = world_view.world.omen
    blows = {event.kind for event in world_view.events() if event.amount == omen.damage}
    return omen.pattern == Pattern.BLAST and {"smite", "hit"} <= blows


def _tip(world_view: WorldView, source: str) -> str:
    if source in _TIPS:
        return _TIPS[source]
    kind = world_view.stage.config.monsters.get(source)  # type: ignore[attr-defined]
    if kind and kind.projectile_speed:
        return "A bolt flies at where you stood. Step aside, or put a wall between you."
    return "Back out of the red ring while a monster winds up, and its blow misses."
