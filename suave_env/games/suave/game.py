"""Suave, as the engine and the tools see it."""

from pathlib import Path

from suave_env.games.suave import scenes
from suave_env.games.suave.bots import BOTS
from suave_env.games.suave.controls import CONTROLS
from suave_env.games.suave.generator import generate
from suave_env.games.suave.observation import observe
from suave_env.games.suave.pixels import paint
from suave_env.games.suave.rules.spawns import reset
from suave_env.games.suave.rules.tick import tick
from suave_env.games.suave.settings import Config, Params
from suave_env.games.suave.world import Event, World
from suave_env.kit import BaseInfo, Game, rule


class Info(BaseInfo):
    bonus: int
    enemies_left: int
    enemies_in_combat: int
    reward_damage: float


@rule
def report(world: World, params: Params, info: Info) -> None:
    info.bonus = world.player.bonus
    info.enemies_left = world.enemy_count
    info.enemies_in_combat = world.enemies_in_combat
    info.reward_damage /= world.total_enemy_hp  # its weight is for all of the level's HP


@rule
def size(world: World, params: Params) -> tuple[float, float]:
    return params.arena.width, params.arena.height


GAME = Game(
    name="suave",
    config=Config,
    defaults=Path(__file__).with_name("default.toml"),
    policy=Path(__file__).with_name("policy.npz"),
    view="suave",
    progress="damage_dealt",
    world=World,
    controls=CONTROLS,
    events=Event,
    reset=reset,
    tick=tick,
    observe=observe,
    report=report,
    size=size,
    paint=paint,
    bots=BOTS,
    scene=scenes.Scene,
    set_scene=scenes.set_scene,
    describe=scenes.describe,
    checksum_values=scenes.checksum_values,
    generate=generate,
)
