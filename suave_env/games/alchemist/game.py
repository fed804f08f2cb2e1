"""Alchemist, as the engine and the tools see it."""

from pathlib import Path

from suave_env.games.alchemist import scenes
from suave_env.games.alchemist.bots import BOTS
from suave_env.games.alchemist.controls import CONTROLS
from suave_env.games.alchemist.generator import generate
from suave_env.games.alchemist.landmarks import landmark, map_of, segment_of
from suave_env.games.alchemist.layouts import ConfigWithLayouts, Params
from suave_env.games.alchemist.observation import observe
from suave_env.games.alchemist.pixels import paint
from suave_env.games.alchemist.progression import AlchemistProgression
from suave_env.games.alchemist.rules.goals import goals_left
from suave_env.games.alchemist.rules.progress import reset
from suave_env.games.alchemist.rules.tick import tick
from suave_env.games.alchemist.settings import Carry
from suave_env.games.alchemist.terrain import GLYPHS
from suave_env.games.alchemist.world import Event, World
from suave_env.kit import BaseInfo, Carrying, Game, Rooms, rule
from suave_env.parts.tiles import map_size


class Info(BaseInfo):
    max_hp: int
    mana: float
    segment: int
    goals_left: int


@rule
def report(world: World, params: Params, info: Info) -> None:
    info.max_hp, info.mana = world.player.max_hp, world.player.mana
    info.segment, info.goals_left = world.segment + 1, goals_left(world)


GAME = Game(
    name="alchemist",
    config=ConfigWithLayouts,
    defaults=Path(__file__).with_name("default.toml"),
    policy=Path(__file__).with_name("policy.npz"),
    view="alchemist",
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
    scene_options=("segment",),
    checksum_values=scenes.checksum_values,
    generate=generate,
    rooms=Rooms(segment_of, map_of, landmark, {"hazards": "falls"}),
    glyphs=GLYPHS,
    carrying=Carrying(Carry, scenes.give_carry, scenes.read_carry),
    progression=AlchemistProgression(),
)
