"""What a saved game holds. `docs/files.md` lists it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import Field, NaiveDatetime

from suave_env.app.campaign import Best, Result
from suave_env.engine.clock import to_ticks
from suave_env.engine.config.schema import ByLevel
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Name, Switch, whole
from suave_env.engine.outcome import Outcome
from suave_env.games.tenebris.settings import WEAPONS, Carry, WeaponLevels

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


def as_saved(carry: Mapping[str, Any]) -> Carry:
    """A copy of the game may carry more than a saved game holds."""
    known = {key: value for key, value in carry.items() if key in Carry.model_fields}
    weapons = {name: level for name, level in carry.get("weapons", {}).items() if name in WEAPONS}
    return Carry.checked(known | {"weapons": weapons})


def stronger(one: Carry, other: Carry) -> Carry:
    """The better of the two in every respect."""
    weapons = {name: max(level, getattr(other.weapons, name)) for name, level in one.weapons}
    return Carry(experience=max(one.experience, other.experience), weapons=WeaponLevels(**weapons))
