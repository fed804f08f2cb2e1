"""A run that is saved halfway, as its seed and its commands."""

import base64
import zlib
from collections.abc import Callable
from typing import Annotated, Any, Self

import numpy as np
from pydantic import model_serializer

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Seed, Switch, whole
from suave_env.engine.ids import plain_name, version_in
from suave_env.engine.progression import Start
from suave_env.envs.actions import Commands, actions_of
from suave_env.envs.configs import load_config
from suave_env.envs.replays.files import MAX_TICKS
from suave_env.envs.replays.recorder import Recorder

_COMMAND = np.dtype("<i8")


class SuspendedRun(Section):
    """Playing its commands again restores it. A subclass adds what else its game must know."""

    seed: Seed
    ticks: Annotated[int, whole(1, MAX_TICKS)]
    assisted: Switch = False
    checksum: str
    commands: str
    version: Annotated[int, whole(0, 9999)] = 0
    """Of the game's id."""

    @model_serializer(mode="wrap")
    def _without_version_0(self, dump: Callable[[Self], dict[str, Any]]) -> dict[str, Any]:
        """So that the release that knew no other can still read it."""
        return {key: value for key, value in dump(self).items() if key != "version" or value}

    @classmethod
    def of(cls, run: Recorder, assisted: bool, **more: Any) -> Self:
        return cls(
            seed=run.seed,
            ticks=run.tick,
            assisted=assisted,
            checksum=run.world_view.checksum(),
            commands=_encoded(run.commands),
            version=version_in(run.world_view.stage.config.game) or 0,
            **more,
        )

    def resume(self, config: Any, start: Callable[[Any], Start], level: int) -> Recorder | None:
        """The run at the same tick, unless the rules or the commands have changed since.

        It goes on under the version that it was begun with. `start` adds the player's choices.
        """
        try:
            if self.version != (version_in(config.game) or 0):
                config = load_config(f"{plain_name(config.game)}-v{self.version}")
            commands, (config, carry) = _decoded(self.commands, self.ticks), start(config)
            run = Recorder(config, level, self.seed, carry, is_observed=False)
        except (ValueError, zlib.error):
            return None
        for action in actions_of(run.world_view.game.controls, "continuous").nearest(commands):
            run.step(action)
            if run.finished:
                return None
        return run if run.world_view.checksum() == self.checksum else None


def _encoded(commands: Commands) -> str:
    """Bytes are grouped by their place in a command, which compresses far better."""
    planes = commands.astype(_COMMAND).view(np.uint8).reshape(-1, _COMMAND.itemsize).T
    return base64.b64encode(zlib.compress(planes.tobytes(), 1)).decode()


def _decoded(text: str, ticks: int) -> Commands:
    raw = zlib.decompressobj().decompress(base64.b64decode(text), ticks * _COMMAND.itemsize)
    planes = np.frombuffer(raw, np.uint8).reshape(_COMMAND.itemsize, ticks)
    return np.frombuffer(planes.T.tobytes(), _COMMAND).astype(np.int64)
