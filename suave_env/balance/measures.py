"""Turning testers' runs and the model's episodes into the same measures, to weigh them together."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from suave_env.balance.changes import numbers_in
from suave_env.balance.playtest import Run
from suave_env.balance.skill_model import Evidence, Runs, Situation
from suave_env.engine.game import Game

if TYPE_CHECKING:
    import pandas as pd


def measures_of(game: Game) -> tuple[list[str], int]:
    """The names of a run's measures, and how many of the first are results rather than style."""
    usual = ("seconds", game.progress, "damage_dealt", "damage_taken")
    results = [key for key in dict.fromkeys(usual) if key in ("seconds", *game.stats.keys)]
    return list(dict.fromkeys([*results, *game.stats.keys])), len(results)


@dataclass(frozen=True)
class Model:
    """The model's episodes of one cell, ready to weigh runs against."""

    situation: Situation
    measures: list[str]
    usual_carry: Mapping[str, float]

    @classmethod
    def of(cls, game: Game, episodes: "pd.DataFrame") -> "Model":
        import pandas as pd

        carries = [json.loads(each) if each else None for each in episodes["carry"]]
        usual: Any = pd.DataFrame(list(map(_numbers_of, carries))).mean().to_dict()
        measures, results = measures_of(game)
        runs = _as_runs(episodes.to_dict("records"), carries, measures, usual)
        return cls(Situation(episodes["skill"].to_numpy(float), runs, results), measures, usual)

    def weigh(self, runs: Sequence[Run]) -> Evidence:
        ends = [{**r.stats, "seconds": r.seconds, "outcome": r.outcome.name.lower()} for r in runs]
        carries = [run.carry for run in runs]
        return self.situation.evidence(_as_runs(ends, carries, self.measures, self.usual_carry))

    def unplayed(self) -> Evidence:
        """Evidence for a level that a tester has not played. Only its win chances are used."""
        end = dict.fromkeys(self.measures, 1) | {"outcome": ""}
        return self.situation.evidence(_as_runs([end], [None], self.measures, self.usual_carry))


def _numbers_of(carry: Any) -> dict[str, Any]:
    numbers = numbers_in(carry or {}).items()
    return {"is given": float(bool(carry))} | {k: v for k, v in numbers if not isinstance(v, list)}


def _as_runs(
    ends: Sequence[Mapping[Any, Any]],
    carries: Sequence[Any],
    measures: list[str],
    usual_carry: Mapping[str, float],
) -> Runs:
    """Every statistic is divided by the run's seconds, to make it a rate."""
    totals = np.array([[end[key] for key in measures] for end in ends], float)
    totals[:, 1:] /= totals[:, :1]
    numbers = [
        [own.get(key, usual) for key, usual in usual_carry.items()]
        for own in map(_numbers_of, carries)
    ]
    return Runs(np.array([end["outcome"] == "won" for end in ends]), totals, np.array(numbers))
