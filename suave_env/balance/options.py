"""The options that all studies share, and their validation."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from numbers import Real
from pathlib import Path
from typing import Any, TypedDict

from suave_env.balance.players import Player, is_shipped
from suave_env.balance.provenance import noting_reads
from suave_env.balance.testers import Tester, is_testers_file, read_testers
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config.values import as_list
from suave_env.engine.config_io import ConfigSource, load
from suave_env.engine.errors import shown, unexpected_keyword
from suave_env.engine.ids import version_in
from suave_env.envs.arguments import checked_count, is_whole
from suave_env.envs.tasks import Task, skill_range
from suave_env.learning import seeds
from suave_env.learning.agents import LEARNED, game_for
from suave_env.learning.training.automatic import prepare_agent
from suave_env.registry import load_game

Entrant = tuple[Player, float | None]
"""A player and the skill that it plays at."""

AS_GIVEN = "as given"
"""The variant of a study that changes nothing."""
USUAL_EPISODES = 400
CASUAL = TIERS["casual"]
PRIVATE = ("progress", "command", "config_file", "config_arguments")
"""The options that only the command line gives."""


class Options(TypedDict, total=False):
    level: int | Sequence[int] | str | None
    agent: str | os.PathLike[str] | Sequence[str] | None
    skill: float | str | os.PathLike[str] | Sequence[float | str | os.PathLike[str] | None] | None
    episodes: int | None
    precision: float | None
    seed: int
    retrain: int | None
    out: str | os.PathLike[str] | None
    force: bool
    threads: int | None
    cluster: str | None
    progress: Callable[[float, str], None] | None
    command: str | None
    config_file: Path | None
    config_arguments: Sequence[object] | None


class Request:
    """Validated `Options`, with the game and the agents loaded."""

    def __init__(self, named: str, options: Options, *configs: ConfigSource) -> None:
        """Without a `named` game, the game comes from one of the `configs` or a saved agent."""
        for name in options:
            if name not in Options.__annotations__:
                public = [each for each in Options.__annotations__ if each not in PRIVATE]
                raise unexpected_keyword(name, public)
        given: dict[str, Any] = {
            name: value for name, value in options.items() if value is not None
        }
        self._named = game_for(named, configs, _listed(given.get("agent")))
        self.game, self.version = load_game(self._named), version_in(self._named)
        self._level = given.get("level", "all")
        self._given, skills = given, _listed(given.get("skill"))
        files = dict.fromkeys(map(Path, filter(is_testers_file, skills)))
        everyone = [each for file in files for each in read_testers(file, self.game.name).players]
        self.testers: list[Tester] = [each for each in everyone if each.fits]
        self.unfitted = [each.name for each in everyone if not each.fits]
        self.named_skills = [_one_skill(each) for each in skills if not is_testers_file(each)]
        theirs = sorted(each.skill for each in self.testers)
        self.skills = list(dict.fromkeys([*self.named_skills, *theirs]))
        self.episodes = checked_count(
            "episodes", given.get("episodes", USUAL_EPISODES), seeds.MAX_EPISODES
        )
        self.precision = _checked_precision(given)
        self.seed = seeds.checked(given.get("seed", 0))
        is_off = is_whole(given.get("retrain")) and given["retrain"] == 0
        is_asked = "retrain" in given and not is_off
        self.retrain = checked_count("retrain", given["retrain"], 10**12) if is_asked else 0
        self.threads = (
            checked_count("threads", given["threads"], 1024) if "threads" in given else None
        )
        self.cluster: str | None = given.get("cluster")
        self.out = Path(given["out"]) if "out" in given else None
        self.force = bool(given.get("force"))
        self.progress: Callable[[float, str], None] = given.get(
            "progress", lambda share, note: None
        )
        self.command: str | None = given.get("command")
        self.players = list(dict.fromkeys(map(self.player, _listed(given.get("agent")))))
        self.fine_tunes = not is_off and not self.players
        """Whether the lab may replace `learned` with a fine-tuned copy."""
        self.source: ConfigSource = given.get("config_file", configs[0])
        """The config as the user wrote it."""
        self.config_arguments: Sequence[object] = given.get("config_arguments", self._arguments())
        """The command-line arguments for the same game and config."""

    def _arguments(self) -> list[object]:
        file = self.source if isinstance(self.source, str | os.PathLike) else "YOUR_CONFIG.toml"
        game = self.game.name if self.version is None else self._named
        return ["--game", game, *(["--config", file] if self.source else [])]

    def load(self, source: ConfigSource) -> GameConfig:
        """Load a config over the defaults of the game version that was asked for."""
        return load(self.game, source, named=self._named)

    def refuse(self, study: str, *names: str) -> None:
        """Raise `ValueError` if one of these options is given, since it would have no effect."""
        for name in names:
            if self._given.get(name):
                raise ValueError(f"{study} takes no {name}; leave that option out")

    def player(self, name: object) -> Player:
        if not isinstance(name, str | os.PathLike):
            wanted = 'a name, a path or "my_bot.py:Bot", which any worker can load'
            raise TypeError(f"a study's agent must be {wanted}, not {shown(name)}")
        name = os.fspath(name)
        prepare_agent(name, self.game, self.progress)
        with (
            nullcontext()
            if is_shipped(name, self.game) or name.endswith(".npz")
            else noting_reads()
        ):
            return Player.named(name, self.game)

    @property
    def names_levels(self) -> bool:
        return not isinstance(self._level, str)

    @property
    def names_entrants(self) -> bool:
        return bool(self.players or self.skills)

    def levels_in(self, config: GameConfig) -> list[int]:
        asked = {stage.level for stage in Task(self.game, self._level, config, None).stages}
        return [level for level in config.level_order if level in asked]

    def entrants(self, usual_skills: Sequence[float]) -> list[Entrant]:
        """Unless skills are named, bots play without limits and networks at the usual skills.

        A user's own network may never have met limits, so it also plays without them.
        """

        def skills_of(player: Player) -> Sequence[float | None]:
            if player.name == LEARNED:
                return usual_skills
            return [*usual_skills, None] if player.has_network else [None]

        players = self.players or [self.player(LEARNED)]
        return [(player, skill) for player in players for skill in self.skills or skills_of(player)]


def _checked_precision(given: dict[str, Any]) -> float | None:
    if (points := given.get("precision")) is None:
        return None
    if isinstance(points, bool) or not isinstance(points, Real) or not 0.5 <= float(points) <= 50:
        raise ValueError(f"precision must be from 0.5 to 50 percentage points, not {shown(points)}")
    if given.get("episodes", USUAL_EPISODES) != USUAL_EPISODES:
        raise ValueError("give episodes or precision, not both")
    return float(points)


def _listed(value: Any) -> list[Any]:
    return [] if value is None else as_list(value)


def _one_skill(skill: Any) -> float | None:
    low, high = skill_range(skill)
    if low != high:
        raise ValueError(f"a study needs single skills, not the range {skill}")
    return None if low < 0 else low
