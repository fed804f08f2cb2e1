"""A run that is saved halfway, as its seed and its commands."""

import base64
import zlib
from typing import Annotated, Any, Self

import numpy as np

from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Seed, Switch, whole
from suave_env.engine.progression import Start
from suave_env.envs.actions import Commands, actions_of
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

    @classmethod
    def of(cls, run: Recorder, assisted: bool, **more: Any) -> Self:
        return cls(
            seed=run.seed,
            ticks=run.tick,
            assisted=assisted,
            checksum=run.world_view.checksum(),
            commands=_encoded(run.commands),
            **more,
        )

    def resume(self, start: Start, level: int) -> Recorder | None:
        """The run at the same tick, unless the rules or the commands have changed since."""
        try:
            commands = _decoded(self.commands, self.ticks)
        except (ValueError, zlib.error):
            return None
        run = Recorder(start.config, level, self.seed, start.carry, is_observed=False)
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
