"""Tasks, which say what a world may play, and the table of them that the compiled loops read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.config.values import as_list, is_list
from suave_env.engine.config_io import load
from suave_env.engine.errors import shown, unexpected_keyword, unknown
from suave_env.engine.game import Game
from suave_env.engine.limits import NO_LIMITS
from suave_env.engine.loops import StageRow
from suave_env.engine.params import fill_params
from suave_env.engine.records import Records, dtype_of
from suave_env.envs.arguments import TASK_KEYS, is_whole


@dataclass(frozen=True, eq=False)
class Stage:
    """One level of one config."""

    whole_config: GameConfig
    level: int

    @cached_property
    def config(self) -> GameConfig:
        """The config with this level's overrides applied."""
        return self.whole_config.for_level(self.level)

    @cached_property
    def row(self) -> bytes:
        """The stage as the compiled loops read it."""
        row = np.zeros(1, stage_dtype(type(self.config)))
        row["level"] = self.level
        fill_params(row[0]["params"], self.config, self.config)
        return row.tobytes()


class Task:
    """A checked `level`, `config` and `skill`. A config is drawn first, then one of its levels."""

    def __init__(self, game: Game, level: Any, config: Any, skill: Any, named: str = "") -> None:
        """`named` is the name or id that the game was asked for by."""
        self._named = named
        sources = as_list(config)
        if not sources:
            raise ValueError("config must not be an empty list")
        self.configs = [load(game, source, named=named) for source in sources]
        self.level = _checked_levels(level)
        self.skill = None if (ends := skill_range(skill))[0] == NO_LIMITS else ends
        self.skill_range = ends
        self.stages: list[Stage] = []
        self.drawn_below: list[float] = []
        for index, each in enumerate(self.configs):
            levels = _levels_in(each, self.level)
            for nth, number in enumerate(levels, start=1):
                self.stages.append(Stage(each, number))
                self.drawn_below.append((index + nth / len(levels)) / len(self.configs))

    def changed(self, game: Game, changes: dict[str, Any]) -> "Task":
        for name in changes:
            if name not in TASK_KEYS:
                raise unexpected_keyword(name, TASK_KEYS)
        kept = {"level": self.level, "config": self.configs, "skill": self.skill}
        return Task(game, **(kept | changes), named=self._named)


def stage_dtype(config: type[GameConfig]) -> np.dtype[Any]:
    return dtype_of(StageRow, params=config)


def stage_table(game: Game, stages: Iterable[Stage], drawn_below: Sequence[float]) -> Records:
    table = np.frombuffer(bytearray().join(stage.row for stage in stages), stage_dtype(game.config))
    table["drawn_below"][: len(drawn_below)] = drawn_below
    return table


def skill_range(skill: Any) -> tuple[float, float]:
    """The lowest and highest skill that a `skill` argument asks for."""
    if skill is None or (isinstance(skill, str) and skill.strip().lower() == "none"):
        return NO_LIMITS, NO_LIMITS
    if not is_list(skill):
        return _one_skill(skill), _one_skill(skill)
    if len(skill) != 2 or _one_skill(skill[0]) > _one_skill(skill[1]):
        raise ValueError(f"a range of skill must be (low, high), not {shown(skill)}")
    return _one_skill(skill[0]), _one_skill(skill[1])


def _one_skill(skill: Any) -> float:
    if isinstance(skill, str):
        if skill.strip().lower() not in TIERS:
            raise ValueError(unknown("skill", skill, [*TIERS, "none", "a number from 0 to 1"]))
        return TIERS[skill.strip().lower()]
    if isinstance(skill, bool) or not isinstance(skill, Real) or not 0 <= float(skill) <= 1:
        raise ValueError(f"skill must be from 0 to 1, or a tier's name, not {shown(skill)}")
    return float(skill)


def _checked_levels(level: Any) -> str | tuple[int, ...]:
    if isinstance(level, str) and level.strip().lower() == "all":
        return "all"
    listed = as_list(level.tolist() if isinstance(level, np.ndarray) else level)
    if not listed or not all(map(is_whole, listed)):
        raise ValueError(f'level must be a number, a list of them, or "all", not {shown(level)}')
    return tuple(map(int, listed))


def _levels_in(config: GameConfig, wanted: str | tuple[int, ...]) -> Sequence[int]:
    if isinstance(wanted, str):
        return config.level_order
    for level in wanted:
        if level not in config.levels:
            known = shown(sorted(config.levels))
            raise ValueError(f"there is no level {level}; the config's levels are {known}")
    return wanted


class LevelTable:
    """The stages of every world's task, followed by those only still being played."""

    def __init__(
        self, game: Game, slots: Records, tasks: Sequence[Task], playing: Sequence[Stage]
    ) -> None:
        """Lay out the table, and point each slot at its task and at the stage that it plays."""
        self._game, self._world_dtype = game, slots.dtype["world"]
        self.tasks = tasks
        self.stages: list[Stage] = []
        drawn_below: list[float] = []
        draws = {}
        for task in dict.fromkeys(tasks):
            draws[task] = (len(self.stages), len(task.stages), *task.skill_range)
            self.stages += task.stages
            drawn_below += task.drawn_below
        rows = {stage: row for row, stage in enumerate(self.stages)}
        for stage in playing:
            if stage not in rows:
                rows[stage] = len(self.stages)
                self.stages.append(stage)
        self.table = stage_table(game, self.stages, drawn_below)
        slots["draw"] = np.array([draws[task] for task in tasks], slots.dtype["draw"])
        slots["stage"] = [rows[stage] for stage in playing]

    @cached_property
    def no_stats(self) -> dict[str, int | float]:
        """A zero for every statistic of every stage. Configs differ in their kinds of enemy."""
        blank = np.zeros(1, self._world_dtype)[0]
        stats = (self._game.stats(blank, stage.config) for stage in self.stages)
        return {key: zero for each in stats for key, zero in each.items()}
