"""The `[pack]` table, which makes a config a campaign of its own."""

from typing import Annotated

from pydantic import field_validator

from suave_env.engine.config.layers import Tree
from suave_env.engine.config.sections import ConfigKeyError, Section
from suave_env.engine.config.values import MAX_LEVEL, Text, list_of, whole


class Pack(Section):
    title: Text
    author: Text = ""
    levels: Annotated[tuple[int, ...], list_of(whole(1, MAX_LEVEL), 1, MAX_LEVEL)]
    """In the order in which they are played."""

    @field_validator("title")
    @classmethod
    def _is_not_blank(cls, title: str) -> str:
        if not title:
            raise ConfigKeyError((), "a pack needs a title")
        return title

    @field_validator("levels")
    @classmethod
    def _each_once(cls, levels: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(levels)) < len(levels):
            raise ConfigKeyError((), "a level is listed twice")
        return levels


def only_packed(tree: Tree, layer: Tree) -> Tree:
    """Drop the levels that a pack does not list. `layer` holds the keys that were merged last."""
    levels = tree.get("levels")
    if "pack" not in tree or not isinstance(levels, dict):
        return tree
    try:
        listed = list(map(str, Pack.checked(tree["pack"]).levels))
    except ConfigKeyError as error:
        raise ConfigKeyError(("pack", *error.key), error.problem) from None
    for level in listed:
        if level not in levels:
            raise ConfigKeyError(("pack", "levels"), f"there is no level {level}")
    for level in layer.get("levels", ()):
        if level not in listed:
            raise ConfigKeyError(("levels", level), "pack.levels does not list this level")
    return tree | {"levels": {level: levels[level] for level in listed}}
