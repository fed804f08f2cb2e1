"""The saved games, which `docs/files.md` describes, and how a run changes them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Self, cast

from pydantic import Field, NaiveDatetime

from suave_env.app.campaign import Best, Campaign, ReadConfig, Result, storable
from suave_env.app.formatting import spoken
from suave_env.app.stores import Notify, Shelf, StoredFile
from suave_env.app.suspended import SuspendedRun
from suave_env.engine.clock import to_ticks
from suave_env.engine.config.schema import ByLevel, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Name, Switch, whole
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import Start
from suave_env.envs.configs import load_config
from suave_env.envs.replays.recorder import Recorder
from suave_env.games.tenebris.progression import AT_THE_BOSS
from suave_env.games.tenebris.settings import WEAPONS, Carry, Config

_MOST = 10**15
_ENDS = {Outcome.WON: "wins", Outcome.DIED: "deaths", Outcome.RUNNING: "abandoned"}

Total = Annotated[int, whole(0, _MOST)]


class Statistics(Section):
    """Totals over every run. Those from `kills` on have the names of a run's own."""

    wins: Total = 0
    deaths: Total = 0
    timeouts: Total = 0
    abandoned: Total = 0
    ticks: Total = 0
    kills: Total = 0
    rooms_cleared: Total = 0
    damage_dealt: Total = 0
    damage_taken: Total = 0
    shots: Total = 0
    energy_spent: Total = 0
    crates_broken: Total = 0
    weapons_found: Total = 0

    def during(self, run: Result) -> Self:
        """These totals, plus a run that is still going on."""
        return self._plus({**run.stats, "ticks": to_ticks(run.seconds)})

    def after(self, run: Result) -> Self:
        return self.during(run)._plus({_ENDS.get(run.outcome, "timeouts"): 1})

    def _plus(self, more: Mapping[str, float]) -> Self:
        totals = {name: min(_MOST, total + round(more.get(name, 0))) for name, total in self}
        return self.model_copy(update=totals)


class SavedGame(Section):
    difficulty: Name
    played: NaiveDatetime = Field(default_factory=datetime.now)
    over: Switch = False
    carries: ByLevel[Carry] = Field(default_factory=dict)
    """The unlocked levels, with what the player brings into each."""
    best: ByLevel[Best] = Field(default_factory=dict)
    statistics: Statistics = Field(default_factory=Statistics)


class Checkpoint(Section):
    carry: Carry
    so_far: Best
    """The totals of the arenas before it, which the game's statistics hold already."""


class KeptRun(SuspendedRun):
    level: LevelNumber


class Underway(Section):
    """How far a saved game has come within its levels. Its file has the name of the save."""

    checkpoints: ByLevel[Checkpoint] = Field(default_factory=dict)
    run: KeptRun | None = None


def _stored(carry: object) -> Carry:
    return storable(Carry, carry, "weapons", WEAPONS)


SaveFile = StoredFile[SavedGame]


class TenebrisCampaign(Campaign):
    """Another window may have the same game open, so its file is read again before each use."""

    config: Config

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        self._shelf = Shelf(self.folder / "saves", SavedGame, notify)
        self._file: SaveFile | None = None
        self._underway_file: StoredFile[Underway] | None = None
        self._has_chosen, self._underway = False, Underway()
        self._chosen: tuple[Config, Any] = self.config, self.config
        self.save = SavedGame(difficulty=self.config.difficulty)

    @property
    def difficulty(self) -> str:
        """The saved game's difficulty, or the config's until a game is begun or loaded."""
        chosen = self._has_chosen and self.save.difficulty in self.config.difficulties
        return self.save.difficulty if chosen else self.config.difficulty

    @property
    def over(self) -> bool:
        return self.save.over

    @property
    def is_at_stake(self) -> bool:
        """Whether a death would end the game."""
        return self._can_be_lost and self.rules.ends_the_game(self._chosen_config(), Outcome.DIED)

    @property
    def kept_run(self) -> KeptRun | None:
        """The run that must be played to its end before any other."""
        run = self._underway.run
        is_playable = run and run.level in self.levels and self.is_open(run.level)
        return run if is_playable and self.is_at_stake else None

    def refusal(self, level: int) -> str | None:
        if self.over:
            return "This game is over, and cannot be continued."
        if (run := self.kept_run) and run.level != level:
            return f"You have one life, and it is in level {run.level}. Finish that run first."
        return None

    def resume_run(self, kept: KeptRun) -> Recorder | None:
        def start(config: Config) -> Start:
            chosen = load_config(config.game, config, {"difficulty": self.difficulty})
            return Start(chosen, self.start_of(kept.level).carry)

        return kept.resume(self.config, start, kept.level)

    def keep_run(self, run: KeptRun, in_place_of: KeptRun | None) -> bool:
        """Store a one-life run. Returns False instead if another window has moved the game on."""
        self._reread()
        if self.over or self.kept_run != in_place_of:
            return False
        self._change_underway(run=run)
        return True

    def checkpoint(self, level: int) -> Checkpoint | None:
        """The checkpoint before a level's boss, if it was reached and the level still has it."""
        reached = self._underway.checkpoints.get(level)
        exists = reached and AT_THE_BOSS in self.rules.checkpoints(self._chosen_config(), level)
        return reached if exists else None

    def earlier_tries(self, level: int) -> Best | None:
        reached = self.checkpoint(level)
        return reached.so_far if reached else None

    def reach_checkpoint(self, run: Result) -> None:
        self._reread()
        reached = Checkpoint(carry=_stored(run.checkpoint[1]), so_far=Best.of(run))
        self._change_underway(checkpoints=self._underway.checkpoints | {run.level: reached})
        self._change_save(statistics=self.save.statistics.during(run))

    def forget_checkpoint(self, level: int) -> None:
        self._reread()
        others = {each: own for each, own in self._underway.checkpoints.items() if each != level}
        self._change_underway(checkpoints=others)

    def uncounted(self, run: Result) -> Result:
        """The part of a run that came after its checkpoint."""
        if not (before := self.earlier_tries(run.level)):
            return run
        stats = {name: max(0, own - before.stats.get(name, 0)) for name, own in run.stats.items()}
        return run._replace(seconds=max(0, run.seconds - before.seconds), stats=stats)

    def latest_first(self) -> list[tuple[SaveFile, SavedGame]]:
        found = {} if self.designing else self._shelf.read()
        return sorted(found.items(), key=lambda each: each[1].played, reverse=True)

    def can_continue(self, save: SavedGame) -> bool:
        return not save.over and save.difficulty in self.config.difficulties

    def is_finished(self, save: SavedGame) -> bool:
        return self.levels[-1] in save.best

    def begin(self, difficulty: str) -> None:
        first = self.levels[0]
        own = self.rules.carry_into(self.config, first, None)
        carry = _stored(own or self.config.levels[first].carry.model_dump())
        save = SavedGame(difficulty=difficulty, carries={first: carry})
        self.resume(None if self.designing else self._shelf.add(save), save)

    def resume(self, file: SaveFile | None, save: SavedGame) -> None:
        self._file, self._has_chosen = file, True
        self._underway_file = self._underway_of(file) if file else None
        self._underway = (self._underway_file and self._underway_file.read()) or Underway()
        self._take(save)

    def delete(self, file: SaveFile) -> None:
        if not file.delete():
            return
        self._underway_of(file).delete()
        if file is self._file:
            self.resume(None, SavedGame(difficulty=self.config.difficulty))
            self._has_chosen = False

    def is_open(self, level: int) -> bool:
        return level in self.save.carries or super().is_open(level)

    def refresh(self, level: int) -> None:
        super().refresh(level)
        self._reread()

    def start_of(self, level: int) -> Start:
        if reached := self.checkpoint(level):
            keys = self.rules.checkpoint_keys(level, AT_THE_BOSS)
            config = load_config(self.config.game, self._chosen_config(), keys)
            return Start(config, reached.carry.model_dump())
        carry = None if self.designing else self.save.carries.get(level)
        return Start(self._chosen_config(), carry.model_dump() if carry else None)

    def record(self, run: Result) -> bool:
        self._reread()
        new_best = super().record(run)
        ends_it = self._can_be_lost and self.rules.ends_the_game(self._chosen_config(), run.outcome)
        self._change_save(
            over=self.over or ends_it,
            carries=self._carries_after(run),
            best=self.best,
            statistics=self.save.statistics.after(self.uncounted(run)),
        )
        self._change_underway(run=None)
        if run.outcome is Outcome.WON:
            self.forget_checkpoint(run.level)
        return new_best

    @property
    def _can_be_lost(self) -> bool:
        """A game that has been won can no longer be lost."""
        return not self.designing and not self.is_finished(self.save)

    def _chosen_config(self) -> Config:
        """The config with the game's difficulty. It is cached, since menus ask in every frame."""
        source, chosen = self._chosen
        if source is not self.config or chosen.difficulty != self.difficulty:
            chosen = load_config(self.config.game, self.config, {"difficulty": self.difficulty})
            self._chosen = self.config, chosen
        return cast(Config, chosen)

    def _change_save(self, **changes: Any) -> None:
        self._take(self.save.model_copy(update=changes | {"played": datetime.now()}))
        if self._file:
            self._file.write(self.save)

    def _change_underway(self, **changes: Any) -> None:
        before, self._underway = self._underway, self._underway.model_copy(update=changes)
        if self._underway_file and self._underway != before:
            self._underway_file.write(self._underway)

    def _underway_of(self, file: SaveFile) -> StoredFile[Underway]:
        return StoredFile(self.folder / "underway" / file.name, Underway, self._notify)

    def _carries_after(self, run: Result) -> dict[int, Carry]:
        carries, following = self.save.carries, self.after(run.level)
        if run.outcome is not Outcome.WON or following is None or run.carry_on is None:
            return carries
        new = _stored(self.rules.carry_into(self.config, following, run.carry_on))
        kept = self.rules.better_carry(new.model_dump(), carries.get(following, new).model_dump())
        return carries | {following: _stored(kept)}

    def _reread(self) -> None:
        if self._file and self._file.was_deleted:
            self._file = self._underway_file = None
            self._notify("This game has been deleted, so what is done here is not saved.")
        elif self._file and (save := self._file.read()):
            self._take(save)
        if self._underway_file:
            self._underway = self._underway_file.read() or self._underway

    def _take(self, save: SavedGame) -> None:
        self.save, self.best = save, dict(save.best)


def difficulty_name(key: str) -> str:
    return spoken(key, 16)
