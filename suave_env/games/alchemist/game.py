"""Alchemist, as the engine and the tools see it."""

from pathlib import Path

from suave_env.games.alchemist import summary
from suave_env.games.alchemist.bots import BOTS
from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.games.alchemist.controls import CONTROLS
from suave_env.games.alchemist.observation.entries import Observation
from suave_env.games.alchemist.observation.observe import observe
from suave_env.games.alchemist.params import Params, fill_params
from suave_env.games.alchemist.pixels import paint
from suave_env.games.alchemist.reward import Info, report
from suave_env.games.alchemist.rules.start import reset
from suave_env.games.alchemist.rules.tick import tick
from suave_env.games.alchemist.scenes.keys import Scene
from suave_env.games.alchemist.scenes.setting import give_carry, set_scene
from suave_env.games.alchemist.sections import Carry
from suave_env.games.alchemist.world import Event, World
from suave_env.kit import Carrying, Game

GAME = Game(
    name="alchemist",
    package=Path(__file__).parent,
    config=AlchemistConfig,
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
    scene_options=("segment",),
)
