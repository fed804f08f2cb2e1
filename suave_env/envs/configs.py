"""Loading a game's config by the game's name."""

from collections.abc import Mapping
from typing import Any

from suave_env.engine.config.schema import MAX_LEVEL, GameConfig
from suave_env.engine.config_io import ConfigSource, build, load
from suave_env.envs.arguments import checked_count, checked_seed
from suave_env.registry import given_game, load_game


def load_config(
    game: str, source: ConfigSource = None, overrides: Mapping[Any, Any] | None = None
) -> GameConfig:
    """The checked, immutable config of `game`: its defaults, then `source`, then `overrides`.

    `source` is the path of a TOML file, a mapping, or another config. Mappings may be nested, or
    have dotted keys such as `{"player.hp": 20}`. Any fault raises `ConfigError`.
    """
    return load(load_game(given_game(game)), source, overrides)


def generate_levels(game: str, count: int, seed: int) -> GameConfig:
    """A config whose levels, 1 to `count`, are new mixes of new kinds. A seed fixes them."""
    rules = load_game(given_game(game))
    if rules.generate is None:
        raise ValueError(f"{rules.name} has no level generator")
    fixed = checked_seed(seed)
    if fixed is None:
        raise ValueError("generate_levels needs a seed, such as 0")
    generated = rules.generate(checked_count("count", count, MAX_LEVEL), fixed)
    return build(rules, load(rules).to_dict() | {"levels": {}}, [("generated levels", generated)])
