"""Who plays in a study, in a form that a worker with no shared disk can use."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from suave_env.engine.config.schema import TIERS
from suave_env.engine.game import Game
from suave_env.engine.user_code import Source, file_of
from suave_env.envs.single import GameEnv
from suave_env.learning import mindless
from suave_env.learning.agents import LEARNED, arguments_for, load_agent, saved_at
from suave_env.learning.bots import bot_names
from suave_env.learning.normalization import NormalizedModel, statistics_beside
from suave_env.learning.user_bots import load_user_bot

POOLED = "players"
"""The label of `learned` when it plays as each of the testers in turn."""


@dataclass(frozen=True)
class Player:
    label: str
    """Its name in tables and reports."""
    name: str
    """What `load_agent` calls it."""
    files: tuple[Source, ...] = field(default=(), repr=False)
    """Its own file, and then those beside it that it needs. They travel to the workers."""
    modules: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """The name and digest of each other module of the user's. Workers must have the same."""
    retrained: bool = False
    """Whether it comes from `--retrain`."""
    level: int | None = None
    """The one level that it plays, if the lab had to fine-tune it for that."""

    @classmethod
    def named(cls, name: str, game: Game) -> "Player":
        """Raises `ValueError` at once for an agent that cannot play the game."""
        env = GameEnv(game.name, level="all", **arguments_for(name, game))
        file = saved_at(name, game)
        if file is None and ":" in name:
            return cls._of_bot(name, load_user_bot(name, env)[1])
        is_normalized = isinstance(load_agent(name, env), NormalizedModel)
        files = [file, statistics_beside(file) if file and is_normalized else None]
        name = name.strip().lower() if is_shipped(name, game) else name
        return cls(name, name, tuple(map(Source.read, filter(None, files))))

    @classmethod
    def _of_bot(cls, name: str, imported: dict[str, Source]) -> "Player":
        source = name.rpartition(":")[0]
        if not source.endswith(".py"):
            own = {source: Source.read(file)} if (file := file_of(sys.modules[source])) else {}
            return cls(name, name, modules=_digests(own | dict(sorted(imported.items()))))
        bot = Source.read(Path(source))
        beside = [each for each in imported.values() if each.path.is_relative_to(bot.path.parent)]
        others = _digests(
            {key: each for key, each in sorted(imported.items()) if each not in beside}
        )
        return cls(name, name, tuple(dict.fromkeys([bot, *sorted(beside)])), others)

    @property
    def is_copy(self) -> bool:
        """Whether it is a copy that the lab fine-tuned automatically."""
        return self.level is not None

    @property
    def file(self) -> Path | None:
        return self.files[0].path if self.files else None

    @property
    def digests(self) -> list[str]:
        """The SHA-256 of its own file or module, and then of each other."""
        return [*(each.digest for each in self.files), *(digest for _, digest in self.modules)]

    @property
    def digest(self) -> str | None:
        return next(iter(self.digests), None)

    @property
    def has_network(self) -> bool:
        return self.file is not None and self.file.suffix != ".py"

    @property
    def runs_user_code(self) -> bool:
        return self.file.suffix.lower() != ".npz" if self.file else ":" in self.name

    @contextmanager
    def here(self) -> Iterator[str]:
        """A name for `load_agent` that gives the player as it was when the study began."""
        if self.file is None:
            yield self.name
            return
        class_name = "" if self.has_network else f":{self.name.rpartition(':')[2]}"
        # A bot may need its folder. A network is always copied, since a training may replace it.
        if not self.has_network and all(map(Source.is_on_disk, self.files)):
            yield f"{self.file}{class_name}"
            return
        with tempfile.TemporaryDirectory() as folder:
            for path, content in self.files:
                copy = folder / path.relative_to(self.file.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            yield f"{Path(folder, self.file.name)}{class_name}"

    def check_modules(self) -> None:
        """Raises `ValueError` if this process has played it with other code than the study's."""
        for name, digest in self.modules:
            file = file_of(sys.modules.get(name))
            if file and Source.read(file).digest != digest:
                raise ValueError(
                    f"{self.name} imports {file}, which differs from the one that the study "
                    "imported. Make them the same, start Python anew, and run it again"
                )


def _digests(modules: dict[str, Source]) -> tuple[tuple[str, str], ...]:
    return tuple((name, source.digest) for name, source in modules.items())


def is_shipped(name: str, game: Game) -> bool:
    return name.strip().lower() in (LEARNED, *bot_names(game)) or mindless.is_named(name)


def exact(number: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return (
        f"{number:g}" if float(f"{number:g}") == number else repr(float(number)).removesuffix(".0")
    )


def spelled(value: float | str) -> str:
    """A number, a switch or a name, as it is typed."""
    return str(value).lower() if isinstance(value, str | bool | np.bool_) else exact(value)


def skill_name(skill: float | None) -> str:
    if skill is None or skill != skill:  # pandas holds None as NaN
        return "no limits"
    return next((tier for tier, value in TIERS.items() if value == skill), f"skill {exact(skill)}")


def as_skill(skill: float | None) -> str:
    """Such as "as casual", or "without limits"."""
    return "without limits" if skill is None else f"as {skill_name(skill)}"


def spoken(agent: str, skill: float | None) -> str:
    """How a table or a sentence names an agent at a skill. A tier or a bot takes one word."""
    if agent == POOLED:
        return "the group of testers"
    if agent == LEARNED:
        return skill_name(skill)
    return agent if skill_name(skill) == "no limits" else f"{agent}, {skill_name(skill)}"
