"""Who plays in a study, in a form that a worker with no shared disk can use."""

import hashlib
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from suave_env.engine.config.schema import TIERS
from suave_env.engine.game import Game
from suave_env.envs.single import GameEnv
from suave_env.learning.agents import LEARNED, arguments_for, load_agent, saved_at
from suave_env.learning.bots import bot_names


@dataclass(frozen=True)
class Player:
    label: str
    """What results call it."""
    name: str
    """What `load_agent` calls it."""
    file: Path | None = None
    content: bytes = field(default=b"", repr=False)
    """Of its file, or of the module that holds it."""
    retrained: bool = False

    @classmethod
    def named(cls, name: str, game: Game) -> "Player":
        """Raises `ValueError` at once for an agent that cannot play the game."""
        load_agent(name, GameEnv(game.name, **arguments_for(name, game)))
        source = name.rpartition(":")[0]
        file = Path(source) if source.endswith(".py") else saved_at(name, game)
        module = None if file else getattr(sys.modules.get(source), "__file__", None)
        content = Path(holder).read_bytes() if (holder := file or module) else b""
        name = name.strip().lower() if is_shipped(name, game) else name
        return cls(name, name, file and file.resolve(), content)

    @property
    def digest(self) -> str | None:
        return hashlib.sha256(self.content).hexdigest() if self.content else None

    @property
    def has_network(self) -> bool:
        return self.file is not None and self.file.suffix != ".py"

    @contextmanager
    def here(self) -> Iterator[str]:
        """A name for `load_agent` that works on this machine."""
        if self.file is None:
            yield self.name
            return
        class_name = "" if self.has_network else f":{self.name.rpartition(':')[2]}"
        if self.file.is_file() and self.file.read_bytes() == self.content:
            yield f"{self.file}{class_name}"
            return
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / self.file.name).write_bytes(self.content)
            yield f"{Path(folder) / self.file.name}{class_name}"


def is_shipped(name: str, game: Game) -> bool:
    return name.strip().lower() in (LEARNED, *bot_names(game))


def skill_name(skill: float | None) -> str:
    if skill is None or skill != skill:  # pandas holds None as NaN
        return "no limits"
    return next((tier for tier, value in TIERS.items() if value == skill), f"skill {skill:g}")


def spoken(agent: str, skill: float | None) -> str:
    """How a table or a sentence names an agent at a skill. A tier or a bot takes one word."""
    if agent == LEARNED:
        return skill_name(skill)
    return agent if skill_name(skill) == "no limits" else f"{agent}, {skill_name(skill)}"
