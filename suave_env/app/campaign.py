"""The levels on offer, and how far the player has come."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from suave_env.app.drawing.captions import stopwatch
from suave_env.app.stores import Store
from suave_env.engine.config.schema import GameConfig, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Switch, number
from suave_env.engine.faults import ConfigError
from suave_env.engine.storage import data_folder
from suave_env.envs.replays.replay import Replay


class Best(Section):
    seconds: Annotated[float, number(0, 1e6)]
    assisted: Switch = False
    stats: dict[str, int | float] = Field(default_factory=dict)

    def __str__(self) -> str:
        return stopwatch(self.seconds) + (" assisted" if self.assisted else "")

    def beats(self, other: "Best") -> bool:
        """Any win at full speed is better than any assisted one."""
        return (self.assisted, self.seconds) < (other.assisted, other.seconds)


class Progress(Section):
    best: dict[LevelNumber, Best] = Field(default_factory=dict)


class Campaign:
    """A designer's campaign has no locks, and leaves the saved progress alone."""

    def __init__(
        self,
        read_config: Callable[[], GameConfig],
        notify: Callable[[str], None],
        *,
        designing: bool,
    ) -> None:
        self._read_config, self._notify, self.designing = read_config, notify, designing
        self.config = read_config()
        path = data_folder() / self.config.game / "progress.json"
        self._store = None if designing else Store(path, Progress, notify)
        self.best = dict(self._store.value.best) if self._store else {}

    @property
    def levels(self) -> list[int]:
        return sorted(self.config.levels)

    @property
    def next_to_win(self) -> int:
        return next((level for level in self.levels if level not in self.best), self.levels[0])

    def is_open(self, level: int) -> bool:
        before = [each for each in self.levels if each < level]
        return self.designing or not before or before[-1] in self.best or level in self.best

    def after(self, level: int) -> int | None:
        return next((each for each in self.levels if each > level), None)

    def refresh(self, level: int) -> None:
        """Read the config again before playing `level`. A fault keeps the last good one."""
        try:
            config = self._read_config()
            if level not in config.levels:
                raise ConfigError(f"the config has no level {level} any more")
            self.config = config
        except ConfigError as fault:
            self._notify(f"Playing the last good config. {fault}")

    def record_win(self, run: Replay) -> bool:
        """Returns whether it beat an earlier win."""
        result = Best(seconds=run.seconds, assisted=run.assisted, stats=dict(run.stats))
        before = self.best.get(run.level)
        if before and not result.beats(before):
            return False
        self.best[run.level] = result
        if self._store:
            self._store.change(best=self.best)
        return before is not None
