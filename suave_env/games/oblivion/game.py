"""Oblivion, as the engine and the tools see it."""

from pathlib import Path
from typing import Any

from suave_env.games.oblivion import scenes
from suave_env.games.oblivion.arena import HEIGHT, WIDTH
from suave_env.games.oblivion.bots import BOTS
from suave_env.games.oblivion.controls import CONTROLS
from suave_env.games.oblivion.generator import generate
from suave_env.games.oblivion.observation import observe
from suave_env.games.oblivion.pixels import paint
from suave_env.games.oblivion.progression import OblivionProgression, choices
from suave_env.games.oblivion.rules.enemies import find_boss
from suave_env.games.oblivion.rules.player import give_carry
from suave_env.games.oblivion.rules.tick import tick
from suave_env.games.oblivion.rules.waves import reset
from suave_env.games.oblivion.settings import Carry, Config, Params
from suave_env.games.oblivion.world import Event, World
from suave_env.kit import BaseInfo, Carrying, Game, rule, to_seconds


class Info(BaseInfo):
    score: int
    energy: float
    enemies_left: int  # with those yet to come
    boss_hp: float


@rule
def report(world: World, params: Params, info: Info) -> None:
    boss = find_boss(world)
    info.score, info.energy = world.score, world.player.energy
    info.enemies_left = world.enemy_count + world.waiting + int(world.boss_waiting)
    info.boss_hp = world.enemies[boss].hp if boss >= 0 else 0.0


def read_carry(world: Any) -> dict[str, Any]:
    """The carry after a win, which includes one upgrade to pick."""
    return {
        "upgrades": scenes.picks_in(world),
        "unspent": 1,
        "score": int(world["score"]),
        "time": float(world["seconds_before"]) + to_seconds(world["elapsed_ticks"]),
    }


GAME = Game(
    name="oblivion",
    config=Config,
    defaults=Path(__file__).with_name("default.toml"),
    policy=Path(__file__).with_name("policy.npz"),
    view="oblivion",
    progress="kills",
    world=World,
    controls=CONTROLS,
    events=Event,
    reset=reset,
    tick=tick,
    observe=observe,
    report=report,
    size=(WIDTH, HEIGHT),
    paint=paint,
    bots=BOTS,
    scene=scenes.Scene,
    set_scene=scenes.set_scene,
    describe=scenes.describe,
    checksum_values=scenes.checksum_values,
    generate=generate,
    carrying=Carrying(Carry, give_carry, read_carry),
    progression=OblivionProgression(),
    choices=choices,
)
