"""The levels on offer, and how far the player has come."""

import secrets
from collections.abc import Callable, Collection, Mapping
from itertools import pairwise, takewhile
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from suave_env.app.formatting import stopwatch
from suave_env.app.stores import Notify, S, Store
from suave_env.engine.config.schema import ByLevel, GameConfig
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Stats, Switch, number
from suave_env.engine.errors import ConfigError
from suave_env.engine.ids import plain_name
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import CarryKeys, Start
from suave_env.engine.storage import data_folder
from suave_env.registry import load_game

LONGEST = 1e6  # seconds

ReadConfig = Callable[[], GameConfig]


class Result(NamedTuple):
    """The result of a person's run. The outcome of an abandoned run is `RUNNING`."""

    level: int
    outcome: Outcome
    seconds: float
    assisted: bool
    stats: Mapping[str, int | float]
    carry_on: Mapping[str, Any] | None
    checkpoint: tuple[int, CarryKeys | None] = (1, None)
    """The last checkpoint reached, and the carry there."""

    def plus(self, before: "Best") -> Self:
        """Add the totals of the earlier runs that led to this run's checkpoint."""
        return self._replace(
            seconds=min(before.seconds + self.seconds, LONGEST),
            assisted=before.assisted or self.assisted,
            stats={name: before.stats.get(name, 0) + value for name, value in self.stats.items()},
        )


class Best(Section):
    seconds: Annotated[float, number(0, LONGEST)]
    assisted: Switch = False
    stats: Stats = Field(default_factory=dict)

    @classmethod
    def of(cls, run: Result) -> Self:
        return cls(seconds=run.seconds, assisted=run.assisted, stats=dict(run.stats))

    def __str__(self) -> str:
        return stopwatch(self.seconds) + (" assisted" if self.assisted else "")

    def beats(self, other: "Best") -> bool:
        """Any win at full speed is better than any assisted one."""
        return (self.assisted, self.seconds) < (other.assisted, other.seconds)


class Campaign:
    """Which levels are unlocked, and the best win of each. A subclass saves them.

    With `designing`, every level is unlocked, and a subclass must save nothing.
    """

    name = ""
    """The name of a pack or a mode, which goes into its replays' file names."""
    leaving_key = ""
    """A trigger that ends a run at once, as Tab does for the editor."""

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        self._read_config, self._notify, self.designing = read_config, notify, designing
        self.config = read_config()
        self.rules = load_game(self.config.game).progression
        self.folder = data_folder() / plain_name(self.config.game)
        self.best: dict[int, Best] = {}

    @classmethod
    def of(cls, app: Any) -> Self:
        """The app's campaign, for a game's screens, which know its class."""
        assert isinstance(app.campaign, cls)
        return app.campaign

    @property
    def levels(self) -> list[int]:
        return self.config.level_order

    @property
    def next_to_win(self) -> int:
        return next((level for level in self.levels if level not in self.best), self.levels[0])

    def refusal(self, level: int) -> str | None:
        """The reason why `level` cannot be started now, or None if it can."""
        return None

    def is_open(self, level: int) -> bool:
        before = list(takewhile(level.__ne__, self.levels))
        return self.designing or not before or before[-1] in self.best or level in self.best

    def after(self, level: int) -> int | None:
        return dict(pairwise(self.levels)).get(level)

    def refresh(self, level: int) -> None:
        """Read the config again before playing `level`. On an error, keep the last good one."""
        try:
            config = self._read_config()
            if level not in config.levels:
                raise ConfigError(f"the config has no level {level} any more")
            self.config = config
        except ConfigError as error:
            self._notify(f"Playing the last good config. {error}")

    def start_of(self, level: int) -> Start:
        return Start(self.config)

    def give_up(self, run: Result) -> int:
        """Prepare to retry a run, which may not be recorded yet. Returns the level to start."""
        return run.level

    def seed_of(self, level: int) -> int:
        return secrets.randbits(31)

    def player_keys(self) -> dict[str, Any]:
        """What the player has chosen here, such as a class, and keeps in packs and modes."""
        return {}

    def earlier_tries(self, level: int) -> Best | None:
        """The totals that count toward the next run of `level`, if it starts at a checkpoint."""
        return None

    def record(self, run: Result) -> bool:
        """Record a run that was won, lost or abandoned. Returns whether it beat an earlier win."""
        if run.outcome is not Outcome.WON:
            return False
        result = Best.of(run)
        before = self.best.get(run.level)
        if before and not result.beats(before):
            return False
        self.best[run.level] = result
        return before is not None


def storable(form: type[S], carry: Any, table: str, names: Collection[str]) -> S:
    """A carry without the keys that a user's copy of the game added, which a save cannot hold.

    In its sub-table `table`, such as the weapons, only `names` are kept.
    """
    known = {key: value for key, value in carry.items() if key in form.model_fields}
    known[table] = {name: value for name, value in carry.get(table, {}).items() if name in names}
    return form.checked(known)


class Progress(Section):
    best: ByLevel[Best] = Field(default_factory=dict)


class BestTimes(Campaign):
    """A campaign that saves only the best win of each level, in the game's `progress.json`."""

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        self._store = Store(self.folder / "progress.json", Progress, notify, usable=not designing)
        self.best = dict(self._store.value.best)

    def record(self, run: Result) -> bool:
        if not self.designing:  # another window may have won since
            self.best = dict(self._store.reread().best)
        new_best = super().record(run)
        if self.best != self._store.value.best:
            self._store.change(best=self.best)
        return new_best
