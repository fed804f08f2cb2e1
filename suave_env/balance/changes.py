"""Making variants of a config, and finding which keys and levels a change affects."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from suave_env.engine.config.layers import Tree, flat, to_tree
from suave_env.engine.config.schema import ATTEMPTS, MAX_TRIES, GameConfig
from suave_env.engine.errors import unknown
from suave_env.engine.text import folded
from suave_env.envs.configs import load_config

Number = int | float | list[Any]
"""One number, or `[low, high]`."""

NOT_RULES = ("reward.", "skill.")
"""Keys that change how agents play a level, but not the level that a person plays."""


def numbers_in(tree: Tree) -> dict[str, Number]:
    def is_number(value: Any) -> bool:
        return all(
            type(end) in (int, float) for end in (value if isinstance(value, list) else [value])
        )

    return {
        key: value
        for key, value in flat(tree).items()
        if is_number(value) and ".target." not in key
    }


def matching(pattern: str, keys: Iterable[str], what: str = "numeric key") -> list[str]:
    """The keys that a pattern such as `enemies.*.hp` names."""
    keys = list(keys)
    if found := [key for key in keys if fnmatchcase(key, folded(pattern))]:
        return found
    raise ValueError(unknown(what, pattern, keys))


def changed(
    config: GameConfig, changes: Mapping[str, Any], only_in: int | None = None
) -> GameConfig:
    """A copy with these keys changed, globally or else in the overrides of level `only_in`."""
    prefix = "" if only_in is None else f"levels.{only_in}.overrides."
    keyed = {
        key if key.startswith("levels.") else prefix + key: value for key, value in changes.items()
    }
    return load_config(config.game, config, keyed)


def forced(config: GameConfig, changes: Mapping[str, Any]) -> GameConfig:
    """A variant in which these keys hold in every level, even one that overrides them."""
    overridden = {
        f"levels.{number}.overrides.{key}": value
        for number, level in config.levels.items()
        for key, value in changes.items()
        if key in level.overrides
    }
    return changed(config, overridden | dict(changes))


def touched_levels(before: GameConfig, after: GameConfig, levels: Iterable[int]) -> list[int]:
    """The `levels` whose rules differ between the two configs."""
    return [level for level in levels if before.in_play(level) != after.in_play(level)]


def differences(before: Tree, after: Tree) -> dict[str, tuple[Any, Any]]:
    """Each key that `after` adds or changes, with its value before (or None) and after."""
    old = flat(before)
    return {
        key: (old.get(key), value) for key, value in flat(after).items() if old.get(key) != value
    }


def as_user_file(config: GameConfig) -> Tree:
    """The keys that differ from the defaults, as a user's file would hold them.

    A file cannot remove a default target, so a removed target becomes one that allows any result.
    """
    defaults, tree = load_config(config.game), config.to_dict()
    lifted = {
        f"levels.{number}.target.{key}": [1, MAX_TRIES] if key.startswith(ATTEMPTS) else [0, 1]
        for number, level in config.levels.items()
        if number in defaults.levels
        for key in flat(defaults.levels[number].target)
        if key not in flat(level.target)
    }
    news = {key: value for key, (_, value) in differences(defaults.to_dict(), tree).items()}
    return to_tree({"game": config.game} | news | lifted)
