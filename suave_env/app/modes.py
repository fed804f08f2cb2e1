"""The campaigns that any game has beside its own: packs, and endless mode with its daily run."""

import datetime
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from suave_env.app.campaign import Best, Campaign, Progress, Result
from suave_env.app.stores import Notify, Store
from suave_env.engine.config.layers import flat
from suave_env.engine.config.schema import ByLevel, GameConfig
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Seed, Switch, whole
from suave_env.engine.errors import ConfigError
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import CarryKeys, Start
from suave_env.envs import endless
from suave_env.envs.configs import load_config
from suave_env.envs.packs import load_pack, progress_file
from suave_env.registry import load_game, newest


class Mode(Campaign):
    """A campaign that follows the game's `Progression`. `keys` are the player's choices."""

    carries: dict[int, CarryKeys]
    seed: int
    """The seed of the upgrades on offer."""

    def __init__(self, config: GameConfig, notify: Notify, keys: dict[str, Any]) -> None:
        super().__init__(lambda: config, notify, designing=False)
        self._keys = _left_open(config, keys)

    def carry_into(self, level: int) -> CarryKeys | None:
        return self.carries.get(level) or self.rules.carry_into(self.config, level, None)

    def offers(self, level: int) -> list[str]:
        carry = self.carry_into(level)
        return self.rules.offers(carry, level, self.seed) if carry else []

    def pick(self, level: int, upgrade: str) -> None:
        self.carries[level] = self.rules.picked(self.carry_into(level) or {}, upgrade)

    def start_of(self, level: int) -> Start:
        return Start(self._with(self._keys), self.carry_into(level))

    def _with(self, keys: dict[str, Any]) -> GameConfig:
        return load_config(self.config.game, self.config, keys or None)


def _left_open(config: GameConfig, keys: dict[str, Any]) -> dict[str, Any]:
    """The player's choices, without those that the config sets itself or does not allow."""
    own, usual = flat(config.to_dict()), flat(load_config(config.game).to_dict())
    kept: dict[str, Any] = {}
    for key, value in flat(keys).items():
        with suppress(ConfigError):
            load_config(config.game, config, {key: value})
            kept |= {key: value} if own.get(key) == usual.get(key) else {}
    return kept


class PackProgress(Progress):
    seed: Seed = Field(default_factory=lambda: secrets.randbits(31))
    carries: ByLevel[dict[str, Any]] = Field(default_factory=dict)
    """What the player brings into each level that a win has led to."""


class PackCampaign(Mode):
    """A pack's levels. Wins are saved, but a checkpoint lasts only until the pack is left."""

    def __init__(self, file: Path, game: str, notify: Notify, keys: dict[str, Any]) -> None:
        super().__init__(load_pack(file, game), notify, keys)
        self.name = file.stem
        self._store = Store(progress_file(game, file.stem), PackProgress, notify)
        self._checkpoints: dict[int, tuple[int, CarryKeys | None, Best | None]] = {}
        self._take(self._store.value)

    def pick(self, level: int, upgrade: str) -> None:
        super().pick(level, upgrade)
        self._store.change(seed=self.seed, carries=dict(self.carries))

    def start_of(self, level: int) -> Start:
        if level not in self._checkpoints:
            return super().start_of(level)
        checkpoint, carry, _ = self._checkpoints[level]
        return Start(self._with(self._keys | self.rules.checkpoint_keys(level, checkpoint)), carry)

    def earlier_tries(self, level: int) -> Best | None:
        return self._checkpoints[level][2] if level in self._checkpoints else None

    def record(self, run: Result) -> bool:
        self._take(self._store.reread())  # another window may have won since
        new_best = super().record(run)
        if run.outcome is Outcome.WON:
            self._checkpoints.pop(run.level, None)
            self._carry_on(run)
            self._store.change(seed=self.seed, best=self.best, carries=dict(self.carries))
        else:
            self._fall_back(run)
        return new_best

    def give_up(self, run: Result) -> int:
        if run.outcome is Outcome.RUNNING:
            self._fall_back(run)
        return run.level

    def _carry_on(self, win: Result) -> None:
        following = self.after(win.level)
        if following and (new := self.rules.carry_into(self.config, following, win.carry_on)):
            self.carries[following] = self.rules.better_carry(new, self.carries.get(following, new))

    def _fall_back(self, run: Result) -> None:
        checkpoint, carry = run.checkpoint
        is_on_the_way = checkpoint > self.rules.checkpoints(self.config, run.level)[0]
        carry = carry if is_on_the_way else self.start_of(run.level).carry
        if carry and run.outcome is not Outcome.RUNNING:  # or a retry would heal
            carry = self.rules.revived(carry)
        so_far = Best.of(run) if is_on_the_way else None
        self._checkpoints[run.level] = checkpoint, carry, so_far

    def _take(self, saved: PackProgress) -> None:
        self.seed, self.best, self.carries = saved.seed, dict(saved.best), {}
        for level, carry in saved.carries.items():
            try:
                if checked := load_game(self.config.game).checked_carry(carry):
                    self.carries[level] = checked.model_dump()
            except ValueError as error:
                self._notify(f"Level {level} of {self.name} ignores what you had carried: {error}")


class Score(Section):
    points: Annotated[int, whole(0, 10**15)] = 0
    stages: Annotated[int, whole(0, endless.LAST_STAGE)] = 0
    """The number of stages cleared."""
    seed: Seed = 0
    assisted: Switch = False

    def __str__(self) -> str:
        return f"{self.points:,}{' assisted' * self.assisted}"

    def beats(self, other: "Score | None") -> bool:
        """Any points at full speed are better than assisted ones."""
        return not other or (not self.assisted, self.points) > (not other.assisted, other.points)


class Scores(Section):
    best: Score | None = None
    daily: Score | None = None
    """The best score of the last daily run played. Its seed is that date."""


class Endless(Mode):
    """One life through generated stages. Without a `seed`, each run draws its own."""

    def __init__(
        self, game: str, notify: Notify, keys: dict[str, Any], seed: int | None, *, daily: bool
    ) -> None:
        super().__init__(load_config(newest(game)), notify, keys)
        self.is_daily, self.name, self._seed = daily, "daily" if daily else "endless", seed
        self._store = Store(self.folder / "endless.json", Scores, notify)
        self.begin()

    def begin(self) -> None:
        drawn = secrets.randbits(31) if self._seed is None else self._seed
        self.seed = endless.daily_seed(datetime.date.today()) if self.is_daily else drawn
        self.carries, self.score, self.gained = {}, Score(seed=self.seed), 0
        self._won: CarryKeys | None = None
        self.is_between_stages = False
        self._record_before = self.record_score

    @property
    def record_score(self) -> Score | None:
        """The best score of all runs, or of today's runs in the daily mode."""
        scores = self._store.value
        if self.is_daily:
            return scores.daily if scores.daily and scores.daily.seed == self.seed else None
        return scores.best

    def after(self, level: int) -> int | None:
        return level + 1 if level < endless.LAST_STAGE else None

    def refresh(self, level: int) -> None:
        self.config = endless.stage_config(self.config.game, self.seed, level)

    def give_up(self, run: Result) -> int:
        self.begin()
        return 1

    def seed_of(self, level: int) -> int:
        return endless.stage_seed(self.seed, level)

    def carry_into(self, level: int) -> CarryKeys | None:
        return self.carries.get(level) or self.rules.carry_into(self.config, level, self._won)

    def record(self, run: Result) -> bool:
        """The score is stored at each win, so that no way of leaving loses it."""
        self.is_between_stages = run.outcome is Outcome.WON and self.after(run.level) is not None
        if run.outcome is Outcome.WON:
            self._won = run.carry_on
            self.gained = endless.points_for(self.config, run.level, run.seconds)
            points, assisted = self.score.points + self.gained, self.score.assisted or run.assisted
            self.score = Score(points=points, stages=run.level, seed=self.seed, assisted=assisted)
            self._store.reread()
            if self.score.beats(self.record_score):
                self._store.change(**{"daily" if self.is_daily else "best": self.score})
        return self.score == self.record_score != self._record_before
