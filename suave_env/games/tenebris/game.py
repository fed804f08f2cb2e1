"""Tenebris, as the engine and the tools see it."""

from pathlib import Path
from typing import Any

import numpy as np

from suave_env.games.tenebris import scenes
from suave_env.games.tenebris.bots import BOTS
from suave_env.games.tenebris.controls import CONTROLS
from suave_env.games.tenebris.generator import generate
from suave_env.games.tenebris.observation import observe
from suave_env.games.tenebris.pixels import paint
from suave_env.games.tenebris.progression import TenebrisProgression, choices
from suave_env.games.tenebris.rules.enemies import boss_hp
from suave_env.games.tenebris.rules.player import give_carry
from suave_env.games.tenebris.rules.rooms import reset
from suave_env.games.tenebris.rules.tick import tick
from suave_env.games.tenebris.settings import MAX_ARENAS, Carry, Config, Params
from suave_env.games.tenebris.terrain import GLYPHS, Room
from suave_env.games.tenebris.world import Event, World
from suave_env.kit import BaseInfo, Carrying, Game, Rooms, rule
from suave_env.parts.tiles import map_size


class Info(BaseInfo):
    energy: float
    experience: int
    arena: int
    enemies_left: int
    boss_hp: float


@rule
def report(world: World, params: Params, info: Info) -> None:
    info.energy, info.experience = world.player.energy, world.player.experience
    info.arena = world.arena + 1
    info.enemies_left = world.enemy_count
    info.boss_hp = boss_hp(world, params)[0]


def room_of(worlds: Any) -> Any:
    """The arenas count from 0, and the bosses' rooms follow."""
    return np.where(worlds["room"] == Room.ARENA, worlds["arena"], MAX_ARENAS + worlds["room"])


def map_of(config: Config, room: int) -> str:
    if room < MAX_ARENAS:
        return str(config.level.arenas[room])
    return next(name for kind, name, _ in config.rooms(*config.levels) if kind == room - MAX_ARENAS)


GAME = Game(
    name="tenebris",
    config=Config,
    defaults=Path(__file__).with_name("default.toml"),
    policy=Path(__file__).with_name("policy.npz"),
    view="tenebris",
    progress="rooms_cleared",
    world=World,
    controls=CONTROLS,
    events=Event,
    reset=reset,
    tick=tick,
    observe=observe,
    report=report,
    size=map_size,
    paint=paint,
    bots=BOTS,
    scene=scenes.Scene,
    set_scene=scenes.set_scene,
    describe=scenes.describe,
    checksum_values=scenes.checksum_values,
    generate=generate,
    rooms=Rooms(room_of, map_of),
    glyphs=GLYPHS,
    carrying=Carrying(Carry, give_carry, scenes.read_carry),
    progression=TenebrisProgression(),
    choices=choices,
)
