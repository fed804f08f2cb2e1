"""Tenebris, as the engine and the tools see it."""

from pathlib import Path

from suave_env.games.tenebris import summary
from suave_env.games.tenebris.bots import BOTS
from suave_env.games.tenebris.config import TenebrisConfig
from suave_env.games.tenebris.controls import CONTROLS
from suave_env.games.tenebris.observation.entries import Observation
from suave_env.games.tenebris.observation.observe import observe
from suave_env.games.tenebris.params import Params, fill_params
from suave_env.games.tenebris.pixels import paint
from suave_env.games.tenebris.reward import Info, report
from suave_env.games.tenebris.rules.start import reset
from suave_env.games.tenebris.rules.tick import tick
from suave_env.games.tenebris.scenes.keys import Scene
from suave_env.games.tenebris.scenes.setting import give_carry, set_scene
from suave_env.games.tenebris.sections import Carry
from suave_env.games.tenebris.world import Event, World
from suave_env.kit import Carrying, Game

GAME = Game(
    name="tenebris",
    package=Path(__file__).parent,
    config=TenebrisConfig,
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
