"""The saved games, which `docs/files.md` describes, and how a run changes them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, NaiveDatetime

from suave_env.app.campaign import Best, Campaign, ReadConfig, Result, storable
from suave_env.app.formatting import spoken
from suave_env.app.stores import Notify, Shelf, StoredFile
from suave_env.engine.clock import to_ticks
from suave_env.engine.config.schema import ByLevel
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Name, Switch, whole
from suave_env.engine.outcome import Outcome
from suave_env.engine.progression import Start
from suave_env.envs.configs import load_config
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
        """With a run that is still going on."""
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


def _stored(carry: object) -> Carry:
    return storable(Carry, carry, "weapons", WEAPONS)


SaveFile = StoredFile[SavedGame]


class SavedGames(Campaign):
    """Another window may have the same game open, so its file is read again before each use."""

    config: Config

    def __init__(self, read_config: ReadConfig, notify: Notify, designing: bool) -> None:
        super().__init__(read_config, notify, designing)
        self._shelf = Shelf(self.folder / "saves", SavedGame, notify)
        self._file: SaveFile | None = None
        self._has_chosen = False
        self.save = SavedGame(difficulty=self.config.difficulty)

    @property
    def difficulty(self) -> str:
        """The config's own, until a game is begun or loaded."""
        chosen = self._has_chosen and self.save.difficulty in self.config.difficulties
        return self.save.difficulty if chosen else self.config.difficulty

    @property
    def over(self) -> bool:
        return self.save.over

    def refusal(self, level: int) -> str | None:
        return "This game is over, and cannot be continued." if self.over else None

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
        self._take(save)

    def delete(self, file: SaveFile) -> None:
        if file.delete() and file is self._file:
            self._file, self._has_chosen = None, False
            self._take(SavedGame(difficulty=self.config.difficulty))

    def is_open(self, level: int) -> bool:
        return level in self.save.carries or super().is_open(level)

    def refresh(self, level: int) -> None:
        super().refresh(level)
        self._reread()

    def start_of(self, level: int) -> Start:
        config = load_config(self.config.game, self.config, {"difficulty": self.difficulty})
        carry = None if self.designing else self.save.carries.get(level)
        return Start(config, carry.model_dump() if carry else None)

    def record(self, run: Result) -> bool:
        self._reread()
        new_best = super().record(run)
        changes = {
            "played": datetime.now(),
            "over": self.over or self._ends_the_game(run),
            "carries": self._carries_after(run),
            "best": self.best,
            "statistics": self.save.statistics.after(run),
        }
        self._take(self.save.model_copy(update=changes))
        if self._file:
            self._file.write(self.save)
        return new_best

    def _ends_the_game(self, run: Result) -> bool:
        """A game that has been won can no longer be lost."""
        at_stake = not self.designing and not self.is_finished(self.save)
        return at_stake and self.rules.ends_the_game(self.start_of(run.level).config, run.outcome)

    def _carries_after(self, run: Result) -> dict[int, Carry]:
        carries, following = self.save.carries, self.after(run.level)
        if run.outcome is not Outcome.WON or following is None or run.carry_on is None:
            return carries
        new = _stored(self.rules.carry_into(self.config, following, run.carry_on))
        kept = self.rules.better_carry(new.model_dump(), carries.get(following, new).model_dump())
        return carries | {following: _stored(kept)}

    def _reread(self) -> None:
        if self._file and self._file.was_deleted:
            self._file = None
            self._notify("This game has been deleted, so what is done here is not saved.")
        elif self._file and (save := self._file.read()):
            self._take(save)

    def _take(self, save: SavedGame) -> None:
        self.save, self.best = save, dict(save.best)


def difficulty_name(key: str) -> str:
    return spoken(key, 16)
