"""What a training run is asked to do, and its record in `run.json`."""

import json
import platform
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

import suave_env
from suave_env.engine.config.schema import GameConfig, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import MAX_LEVEL, Share, whole
from suave_env.engine.config_io import build
from suave_env.engine.storage import parse_stored, write_atomically
from suave_env.engine.text import MB, read_text
from suave_env.learning import seeds
from suave_env.learning.training.recipes import NATIVE
from suave_env.registry import load_game

FORMAT = 1
RECORD, POLICY, MODEL, LEARNER = "run.json", "policy.npz", "model.zip", "learner.npz"
CHECKPOINTS, LOGS = "checkpoints", "tensorboard"
MAX_BYTES = 16 * MB

_LIBRARIES, _SB3_LIBRARIES = ("gymnasium", "numba", "numpy"), ("stable-baselines3", "torch")


class Plan(Section):
    game: str
    algo: str
    steps: Annotated[int, whole(1, 10**12)]
    levels: Annotated[tuple[LevelNumber, ...], Field(min_length=1, max_length=MAX_LEVEL)]
    skill: tuple[Share, Share] | None
    agent: str | None
    """The policy that it starts from."""
    seed: Annotated[int, whole(0, seeds.MAX_SEED)]
    seeds: Annotated[int, whole(1, seeds.MAX_RUNS)]
    episodes: Annotated[int, whole(1, seeds.MAX_EPISODES)]
    config: dict[str, Any]
    curriculum: bool = False
    generated_levels: Annotated[int, whole(0, 200)] = 0
    """How many easy ones the curriculum adds."""
    hide: tuple[str, ...] = ()
    """Names of the observation's entries that the policy may not use."""

    def game_config(self) -> GameConfig:
        return build(load_game(self.game), {}, [(RECORD, self.config)])

    def task(self) -> dict[str, Any]:
        """What its worlds play, as arguments of `gym.make_vec`."""
        return {"level": self.levels, "config": self.game_config(), "skill": self.skill}

    @property
    def checkpoint(self) -> str:
        """The file from which a run goes on."""
        return LEARNER if self.algo == NATIVE else MODEL

    def folders(self, out: Path) -> list[Path]:
        """Where each run goes."""
        return [out] if self.seeds == 1 else [out / f"run-{n + 1}" for n in range(self.seeds)]

    def save(self, out: Path) -> None:
        versions = {"suave": suave_env.__version__, "python": platform.python_version()}
        libraries = _LIBRARIES if self.algo == NATIVE else _LIBRARIES + _SB3_LIBRARIES
        versions |= {name: metadata.version(name) for name in libraries}
        record = {"format": FORMAT, "versions": versions} | self.model_dump(
            mode="json", exclude_defaults=True
        )
        write_atomically(out / RECORD, json.dumps(record, indent=2).encode())

    @classmethod
    def load(cls, out: Path) -> "Plan":
        try:
            record = parse_stored(read_text(out / RECORD, MAX_BYTES), FORMAT)
            record.pop("versions", None)
            return cls.checked(record)
        except (FileNotFoundError, NotADirectoryError):
            raise ValueError(f"there is no run to resume in {out}: it has no {RECORD}") from None
        except ValueError as error:
            raise ValueError(f"{out / RECORD} cannot be opened: {error}") from None
