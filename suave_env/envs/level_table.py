"""Which task each world draws from, and the table of stages that the compiled loops index."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from suave_env.engine.game import Game
from suave_env.engine.records import Records
from suave_env.envs.tasks import Stage, Task, stage_table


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
