"""Oblivion, as the engine and the tools see it."""

from pathlib import Path

from suave_env.games.oblivion import summary
from suave_env.games.oblivion.bots import BOTS
from suave_env.games.oblivion.config import OblivionConfig
from suave_env.games.oblivion.controls import CONTROLS
from suave_env.games.oblivion.observation.entries import Observation
from suave_env.games.oblivion.observation.observe import observe
from suave_env.games.oblivion.params import Params, fill_params
from suave_env.games.oblivion.pixels import paint
from suave_env.games.oblivion.reward import Info, report
from suave_env.games.oblivion.rules.start import reset
from suave_env.games.oblivion.rules.tick import tick
from suave_env.games.oblivion.scenes.keys import Scene
from suave_env.games.oblivion.scenes.setting import give_carry, set_scene
from suave_env.games.oblivion.sections import Carry
from suave_env.games.oblivion.world import Event, World
from suave_env.kit import Carrying, Game

GAME = Game(
    name="oblivion",
    package=Path(__file__).parent,
    config=OblivionConfig,
    controls=CONTROLS,
    events=Event,
    world=World,
    params=Params,
    observation=Observation,
    info=Info,
    scene=Scene,
    reset=reset,
    tick=tick,
    observe=observe,
    paint=paint,
    report=report,
    fill_params=fill_params,
    set_scene=set_scene,
    describe=summary.describe,
    stats=summary.stats,
    hero=summary.hero,
    checksum_values=summary.checksum_values,
    bots=BOTS,
    carrying=Carrying(Carry, give_carry, summary.carry),
)
