"""What is soaked: each id with each source of levels that it has, and the template game."""

import contextlib
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from soaking.configs import Drawer
from suave_env import generate_levels, load_config, register_game
from suave_env.cli.new import new
from suave_env.engine.config.schema import GameConfig
from suave_env.envs.packs import game_of, shipped_packs
from suave_env.registry import GAMES, find, id_of, load_game, newest

RANDOM, DEFAULT, GENERATED = "random", "default", "generated"
TEMPLATE = "demo"

_GENERATED_LEVELS = 4


class Subject(NamedTuple):
    env_id: str
    levels: str
    """`RANDOM`, `DEFAULT`, `GENERATED`, or the name of a shipped pack."""

    def __str__(self) -> str:
        return f"--game {self.env_id} --levels {self.levels}"

    def draw(self, drawer: Drawer, random: Random) -> GameConfig:
        if self.levels == RANDOM:
            return drawer.config()
        if self.levels == GENERATED:
            difficulty = random.choice([None, None, 0.0, 1.0])
            seed = random.getrandbits(31)
            config = generate_levels(self.env_id, _GENERATED_LEVELS, seed, difficulty)
        else:
            config = load_config(self.env_id, packs_for(self.env_id).get(self.levels))
        return _with_choices(config, random)


def subjects_of(env_id: str) -> list[Subject]:
    generated = [GENERATED] if load_game(env_id).generate else []
    return [Subject(env_id, each) for each in (RANDOM, DEFAULT, *generated, *packs_for(env_id))]


def shipped_ids() -> list[str]:
    return list(dict.fromkeys(id_of(each) for name in GAMES for each in (name, newest(name))))


def packs_for(env_id: str) -> dict[str, Path]:
    packs = shipped_packs(load_game(env_id).name)
    return {path.stem: path for path in packs if find(game_of(path)).env_id == env_id}


@contextlib.contextmanager
def template_game() -> Iterator[str]:
    """Registers what `suave new demo` writes, and gives its id."""
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            new(TEMPLATE)
        yield register_game(Path(folder, f"{TEMPLATE}.py"))


def _with_choices(config: GameConfig, random: Random) -> GameConfig:
    """With a random class, weapon, difficulty and so on, where a player chooses them."""
    game, keys = load_game(config.game), dict[str, Any]()
    for options in game.choices(config).values() if game.choices else ():
        keys |= random.choice([{}, *options.values()])
    if "difficulties" in game.config.model_fields:
        keys["difficulty"] = random.choice(list(dict(config)["difficulties"]))
    return load_config(config.game, config, keys) if keys else config
