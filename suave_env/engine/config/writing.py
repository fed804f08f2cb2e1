"""A config as TOML that a person can edit."""

from typing import Any

import tomlkit

from suave_env.engine.config.layers import Tree


def as_toml(tree: Tree) -> str:
    return tomlkit.dumps(_with_maps_drawn(tree))


def _with_maps_drawn(value: Any) -> Any:
    """Text of several lines is written as it looks."""
    if isinstance(value, dict):
        return {key: _with_maps_drawn(each) for key, each in value.items()}
    if isinstance(value, str) and "\n" in value:
        return tomlkit.value(f"'''\n{value}'''")  # no glyph is a quote
    return value
