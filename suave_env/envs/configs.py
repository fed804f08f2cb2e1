"""Loading a game's config by the game's name."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import MAX_LEVEL
from suave_env.engine.config_io import ConfigSource, build, load
from suave_env.engine.errors import shown
from suave_env.envs.arguments import checked_count, checked_seed
from suave_env.registry import given_game, load_game


def load_config(
    game: str, source: ConfigSource = None, overrides: Mapping[Any, Any] | None = None
) -> GameConfig:
    """The checked, immutable config of `game`: its defaults, then `source`, then `overrides`.

    `source` is the path of a TOML file, a mapping, or another config. Mappings may be nested, or
    have dotted keys such as `{"player.hp": 20}`. Any fault raises `ConfigError`.
    """
    named = given_game(game)
    return load(load_game(named), source, overrides, named=named)


def generate_levels(
    game: str, count: int, seed: int, difficulty: float | None = None
) -> GameConfig:
    """A config whose levels, 1 to `count`, are new, with new maps and kinds. A seed fixes them.

    `difficulty` runs from 0 to 1. Without it, each level has one of its own.
    """
    rules = load_game(named := given_game(game))
    if rules.generate is None:
        raise ValueError(f"{rules.name} has no level generator")
    fixed = checked_seed(seed)
    if fixed is None:
        raise ValueError("generate_levels needs a seed, such as 0")
    count, defaults = checked_count("count", count, MAX_LEVEL), load(rules, named=named)
    generated = rules.generate(defaults, count, fixed, _checked_difficulty(difficulty))
    return build(rules, defaults.to_dict() | {"levels": {}}, [("generated levels", generated)])


def _checked_difficulty(given: object) -> float | None:
    if given is None:
        return None
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= float(given) <= 1:
        raise ValueError(f"difficulty must be from 0 to 1, not {shown(given)}")
    return float(given)
