"""Scoring agents on a set of levels, as Procgen does, with the statistics of rliable."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.benchmark.level_sets import level_set
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import as_list
from suave_env.engine.errors import shown
from suave_env.engine.ids import plain_name
from suave_env.engine.outcome import Outcome
from suave_env.envs.arguments import checked_count
from suave_env.envs.batch import GameBatch
from suave_env.envs.tasks import Task
from suave_env.learning import seeds
from suave_env.learning.agents import arguments_for, game_for, load_agent
from suave_env.learning.episodes import play_to_the_end
from suave_env.learning.intervals import CONFIDENCE
from suave_env.learning.protocol import Agent, BatchAgent, matching_entries, worlds_of
from suave_env.registry import find, load_game

Floats = NDArray[np.float64]

MAX_EPISODES = 1000
_RESAMPLES = 2000
_INTERFACE = ("action_type", "obs_type", "frame_skip")


@dataclass(frozen=True)
class Evaluation:
    """An agent's result on one set. A score of 0 is as good as `random`, and 1 as `learned`.

    Attributes:
        env_id: The id that was played.
        iqm: The interquartile mean: the mean of the middle half of `scores`.
        low: The lower end of the 95% bootstrap interval of `iqm`.
        high: Its upper end.
        win_rate: The share of all episodes that were won.
        scores: The mean score of each run (a row) on each level (a column).
    """

    env_id: str
    iqm: float
    low: float
    high: float
    win_rate: float
    scores: Floats = field(repr=False, compare=False)


def evaluate(
    agent: Any,
    game: str | None = None,
    levels: str = "test",
    *,
    episodes: int = 10,
    seed: int = 0,
    hide: str | Sequence[str] = (),
    action_type: str | None = None,
    obs_type: str | None = None,
    frame_skip: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Evaluation:
    """Score an agent on one of the benchmark's sets, as `suave evaluate` does.

    The agent takes its likeliest actions, and has no human limits.

    Args:
        agent: A name or path that `load_agent` takes, or any object with Stable-Baselines3's
            `predict` for a batch. A list holds several training runs of one method.
        game: By default, the game that a saved agent was trained on, or else Suave.
        levels: `"test"` or `"train"`.
        episodes: How many each run plays on each level. Compare only scores that used as many.
        seed: Chooses the episodes. The same seed gives the same result.
        hide: Entries of the observation that the agent sees as 0, such as `"way.*"`.
        action_type: For an agent that is no saved file and needs other than the default.
        obs_type: Likewise.
        frame_skip: Likewise.
        progress: Called now and then with the share of the work that is done.

    Raises:
        ValueError: An argument is wrong, or the agent cannot play this game.

    Example:
        ```python
        result = evaluate(["run-1/policy.npz", "run-2/policy.npz", "run-3/policy.npz"])
        print(result.iqm, result.low, result.high)
        ```
    """
    runs = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in as_list(agent)]
    checked_count("the number of runs", len(runs), seeds.MAX_RUNS)
    rounds = checked_count("episodes", episodes, MAX_EPISODES)
    config, zero, one = level_set(game or game_of(runs), levels)
    test_seeds = np.reshape(seeds.for_testing(seeds.checked(seed), rounds * len(one)), (rounds, -1))
    given = zip(_INTERFACE, (action_type, obs_type, frame_skip), strict=True)
    interface = {key: value for key, value in given if value is not None}
    players = [Player(run, config, hide, interface) for run in runs]  # any fault shows at once
    returns, wins = np.zeros((2, len(runs), len(one)))
    for run, player in enumerate(players):
        for done, (total_rewards, won) in enumerate(player.play(test_seeds), start=1):
            returns[run] += total_rewards / rounds
            wins[run] += won / rounds
            if progress:
                progress((run + done / rounds) / len(runs))
    scores = (returns - zero) / (one - zero)
    low, high = _bootstrap_interval(scores)
    return Evaluation(find(config.game).env_id, _iqm(scores), low, high, float(wins.mean()), scores)


def game_of(agents: Sequence[Any]) -> str:
    """The one that a loaded or saved agent among these is for, or else the default."""
    loaded = next((each.fit.env_id for each in agents if isinstance(each, BatchAgent)), None)
    return plain_name(loaded or game_for(None, (), agents))


class Player:
    """An agent, with a world for each level of a config."""

    def __init__(
        self, agent: Any, config: GameConfig, hide: str | Sequence[str], interface: dict[str, Any]
    ) -> None:
        game = load_game(config.game)
        if not isinstance(agent, str) and not hasattr(agent, "predict"):
            raise ValueError(f"an agent is a name, or has a predict method; not {shown(agent)}")
        self._name = agent if isinstance(agent, str) else type(agent).__name__
        fit = agent.fit if isinstance(agent, BatchAgent) else None
        own = fit.arguments if fit else {}
        needed = arguments_for(agent, game) if isinstance(agent, str) else own
        self._envs = GameBatch(config.game, len(config.levels), config=config, **needed | interface)
        self._worlds = worlds_of(self._envs)
        if fit:
            fit.check("the agent", self._worlds)
        self._worlds.set_tasks([Task(game, level, config, None) for level in config.levels])
        self._hidden = matching_entries(as_list(hide), self._worlds)
        self._agent: Agent = load_agent(agent, self._envs) if isinstance(agent, str) else agent

    def play(self, rounds: NDArray[np.int64]) -> Iterator[tuple[Floats, NDArray[np.bool_]]]:
        """For each row of seeds, every level's return and whether it was won."""
        worlds, out = self._worlds, self._worlds.outputs()

        def hide(*_: object) -> None:
            out.rows[:, self._hidden] = 0

        for row in rounds.tolist():
            worlds.reset(worlds.everyone, row, {})
            worlds.look(worlds.everyone, out)
            hide()
            after_step = hide if self._hidden else None
            play_to_the_end(self._name, self._envs, out, after_step, self._agent)
            won = worlds.slots["world"]["outcome"] == Outcome.WON
            yield worlds.slots["total_reward"].copy(), won


def _iqm(scores: Floats) -> float:
    ranked, quarter = np.sort(scores, axis=None), scores.size // 4
    return float(ranked[quarter : scores.size - quarter].mean())


def _bootstrap_interval(scores: Floats) -> tuple[float, float]:
    """Whole runs and whole levels are resampled, since a run's scores go up and down together."""
    rng = np.random.default_rng(0)
    resampled = [
        _iqm(scores[np.ix_(*(rng.integers(size, size=size) for size in scores.shape))])
        for _ in range(_RESAMPLES)
    ]
    low, high = np.quantile(resampled, [0.5 - CONFIDENCE / 2, 0.5 + CONFIDENCE / 2])
    return float(low), float(high)
