"""An environment's `spec`, which libraries such as Minari store as JSON to make it again."""

import json
import os
from collections.abc import Mapping
from dataclasses import fields, replace
from enum import Enum
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import is_list
from suave_env.engine.config_io import WHOLE


class JsonSpec:
    """Gives an environment a `spec` whose `to_json` works with any argument that it takes."""

    @property
    def spec(self) -> EnvSpec | None:
        return vars(self).get("spec")

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec is not None and not _is_json(spec.kwargs):
            given = {each.name: getattr(spec, each.name) for each in fields(spec) if each.init}
            spec = _ConvertingSpec(**given)
        vars(self)["spec"] = spec


class _ConvertingSpec(EnvSpec):
    def to_json(self) -> str:
        return EnvSpec.to_json(replace(self, kwargs=as_json(self.kwargs)))


def _is_json(value: object) -> bool:
    try:
        json.dumps(value)
    except TypeError:
        return False
    return True


def as_json(value: Any) -> Any:
    """A copy of an argument or an option, made of the types that JSON has."""
    if isinstance(value, GameConfig):
        return {WHOLE: value.to_dict()}
    if isinstance(value, Mapping):
        return {str(key): as_json(each) for key, each in value.items()}
    if is_list(value):
        return [as_json(each) for each in value]
    if isinstance(value, np.generic | np.ndarray):
        return value.item()
    if isinstance(value, Enum):
        return value.value
    return os.fspath(value) if isinstance(value, os.PathLike) else value
