"""`load_config` and `generate_levels`: getting a config by the game's name or id."""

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
    """Load and validate a game's config: its defaults, then `source`, then `overrides`.

    ```py
    config = suave_env.load_config("Suave-v0", "hard.toml", {"player.hp": 20})
    env = gym.make("Suave-v0", config=config)
    ```

    Args:
        game: An id such as `Oblivion-v1`, a game's name, or the path of your own game. A name means
            `-v0`, unless the config's own `game` key names another version.
        source: The path of a TOML file, a mapping, or a loaded config. A file or a mapping needs
            only the keys that differ from the defaults.
        overrides: Keys to change on top of that. Mappings may be nested, or have dotted keys.

    Returns:
        An immutable, picklable config. Its `to_dict()` gives it as plain data.

    Raises:
        ConfigError: The file cannot be read, or a key or value is not allowed.
    """
    named = given_game(game)
    return load(load_game(named), source, overrides, named=named)


def generate_levels(
    game: str, count: int, seed: int, difficulty: float | None = None
) -> GameConfig:
    """Generate new levels for a game, with new kinds of enemy, and new maps if it has maps.

    ```py
    config = suave_env.generate_levels("Tenebris-v1", count=20, seed=0)
    env = gym.make("Tenebris-v1", config=config, level="all")
    ```

    Args:
        game: An id such as `Oblivion-v1`, a game's name (which means `-v0`), or the path of your
            own game.
        count: How many levels: up to 1,000, or up to 250 for Tenebris and Alchemist.
        seed: The same arguments always give the same levels.
        difficulty: From 0 (easy) to 1 (hard), for all the levels. By default it varies from level
            to level.

    Returns:
        A config whose levels are numbered from 1 to `count`.

    Raises:
        ValueError: An argument is out of range, or the game has no level generator.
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
