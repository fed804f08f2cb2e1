"""Suave, as the engine and the tools see it."""

from pathlib import Path

from suave_env.kit import Game
from suave_env.games.suave import summary
from suave_env.games.suave.bots import BOTS
from suave_env.games.suave.config import SuaveConfig
from suave_env.games.suave.controls import CONTROLS
from suave_env.games.suave.generator import generate
from suave_env.games.suave.observation.entries import Observation
from suave_env.games.suave.observation.observe import observe
from suave_env.games.suave.params import Params, fill_params
from suave_env.games.suave.pixels import paint
from suave_env.games.suave.reward import Info, report
from suave_env.games.suave.rules.spawns import reset
from suave_env.games.suave.rules.tick import tick
from suave_env.games.suave.scenes.keys import Scene
from suave_env.games.suave.scenes.setting import set_scene
from suave_env.games.suave.world import Event, World

GAME = Game(
    name="suave",
    package=Path(__file__).parent,
    config=SuaveConfig,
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
    generate=generate,
)
