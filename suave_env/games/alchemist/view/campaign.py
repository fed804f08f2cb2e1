"""The one saved game, which `docs/files.md` describes, and how a run changes it."""

from typing import Annotated, Any

from pydantic import Field

from suave_env.app.campaign import Best, Campaign, Progress, ReadConfig, Result, storable
from suave_env.app.stores import Notify, Store
from suave_env.engine.config.schema import ByLevel
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import MAX_LEVEL, Switch, whole
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import Start
from suave_env.envs.configs import load_config
from suave_env.games.alchemist.settings import MAX_SEGMENTS, Carry, Config, Upgrades


class Checkpoint(Section):
    segment: Annotated[int, whole(1, MAX_SEGMENTS)]
    carry: Carry
    so_far: Best = Best(seconds=0)
    """The totals of the segments before it."""


class SavedGame(Progress):
    carries: ByLevel[Carry] = Field(default_factory=dict)
    """The levels that wins have unlocked, with what the player brings into each."""
    checkpoints: ByLevel[Checkpoint] = Field(default_factory=dict)
    told: Annotated[int, whole(0, MAX_LEVEL)] = 0
    """The level up to which the story has been told."""
    finished: Switch = False


def carry_from(keys: Any) -> Carry:
    return storable(Carry, keys, "upgrades", Upgrades.model_fields)


class AlchemistCampaign(Campaign):
    """Another window may have the game open, so its file is read again before each use.

    A designer's checkpoints last until the window closes.
    """

    config: Config

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        self._store = Store(self.folder / "progress.json", SavedGame, notify, usable=not designing)
        self.best = dict(self.save.best)

    @property
    def save(self) -> SavedGame:
        return self._store.value

    @property
    def next_to_win(self) -> int:
        return max(self.save.carries.keys() & self.levels, default=self.levels[0])

    @property
    def has_begun(self) -> bool:
        return not self.designing and self.save != SavedGame(best=self.save.best)

    def is_open(self, level: int) -> bool:
        return self.designing or level <= self.next_to_win

    def refusal(self, level: int) -> str | None:
        return None if self.is_open(level) else "Another window has begun a new game."

    def begin_anew(self) -> None:
        """Start a new game, keeping only the best results."""
        self._reread()
        self._store.change(**dict(SavedGame(best=self.best)))

    def is_told(self, level: int) -> bool:
        return self.designing or level <= self.save.told

    def tell(self, level: int) -> None:
        self._reread()
        self._store.change(told=max(level, self.save.told))

    def checkpoint(self, level: int) -> Checkpoint | None:
        """The last checkpoint reached in a level, unless the level no longer has that segment."""
        reached = self.save.checkpoints.get(level)
        exists = reached and reached.segment <= len(self.config.levels[level].segments)
        return reached if exists else None

    def reach(self, level: int, checkpoint: Checkpoint) -> None:
        """Store a checkpoint, unless a later one is stored already."""
        self._reread()
        stored = self.checkpoint(level)
        if self.is_open(level) and (not stored or stored.segment <= checkpoint.segment):
            self._store.change(checkpoints=self.save.checkpoints | {level: checkpoint})

    def revive(self, level: int) -> None:
        """After a loss, refill the HP stored at the last checkpoint, or at the level's start."""
        carry = self.save.carries.get(level)
        if last := self.checkpoint(level) or (carry and Checkpoint(segment=1, carry=carry)):
            revived = carry_from(self.rules.revived(last.carry.model_dump()))
            self.reach(level, last.model_copy(update={"carry": revived}))

    def forget_checkpoint(self, level: int) -> None:
        self._reread()
        self._store.change(checkpoints=self._checkpoints_but(level))

    def refresh(self, level: int) -> None:
        super().refresh(level)
        self._reread()

    def start_of(self, level: int) -> Start:
        carry = self.save.carries.get(level)
        if checkpoint := self.checkpoint(level):
            start = self.rules.checkpoint_keys(level, checkpoint.segment)
            config = load_config(self.config.game, self.config, start)
            # A better win of the level before may have come since he was revived at the start.
            if carry and checkpoint.segment == 1:
                return Start(config, self.rules.revived(carry.model_dump()))
            return Start(config, checkpoint.carry.model_dump(exclude_none=True))
        return Start(self.config, carry.model_dump(exclude_none=True) if carry else None)

    def record(self, run: Result) -> bool:
        self._reread()
        new_best = super().record(run)
        if not self.is_open(run.level):  # another window has begun anew
            self._store.change(best=dict(self.best))
        elif run.outcome is Outcome.WON:
            self._store.change(
                best=dict(self.best),
                carries=self._carries_after(run),
                checkpoints=self._checkpoints_but(run.level),
                finished=self.save.finished or self.after(run.level) is None,
            )
        elif run.outcome is not Outcome.RUNNING:
            self.revive(run.level)
        return new_best

    def _carries_after(self, win: Result) -> dict[int, Carry]:
        """The stored carries after a win. In the designer's mode, levels use their own carry."""
        carries, following = self.save.carries, self.after(win.level)
        if self.designing or following is None:
            return carries
        new = carry_from(self.rules.carry_into(self.config, following, win.carry_on))
        kept = self.rules.better_carry(new.model_dump(), carries.get(following, new).model_dump())
        return carries | {following: carry_from(kept)}

    def _checkpoints_but(self, level: int) -> dict[int, Checkpoint]:
        return {each: reached for each, reached in self.save.checkpoints.items() if each != level}

    def _reread(self) -> None:
        self.best = dict(self._store.reread().best)
