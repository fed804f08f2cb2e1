"""Searching for one win with the real rules, as Go-Explore does.

An archive keeps the best snapshot of each coarse situation. The search goes back to one of them and
plays on for a moment, at random or as an agent would. It has no human limits, and it can take back
any mistake, so a win shows that a level can be won, and not that a person could win it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.outcome import Outcome
from suave_env.engine.world import BaseInfo
from suave_env.envs.snapshots import Snapshot
from suave_env.learning.agents import load_agent
from suave_env.learning.episodes import started_batch
from suave_env.learning.protocol import worlds_of
from suave_env.learning.traces import places_of, player_field

_WORLDS = 128
_STEPS_PER_TRY = 24
_REPEATS = 0.75  # the chance that an entry of a random action stays as it was
_CELLS_ACROSS = 40
_GAIN_PER_CELL = 0.5
_PATIENCE = 60  # rounds without a new situation
_ELITE = 30


class Attempt(NamedTuple):
    actions: list[Any]
    is_win: bool


@dataclass
class _Entry:
    snapshot: Snapshot
    rank: tuple[float, float]
    """HP, and then how early it is. A higher one takes over its situation."""
    gain: float
    worth: float
    """Its return."""
    reach: tuple[float, ...]
    """How far it has got: by its rewards, then from the start, and then in time."""
    before: "_Entry | None" = None
    actions: Any = ()
    visits: int = 0

    def all_actions(self) -> list[Any]:
        chain, entry = [], self
        while entry.before:
            chain.append(entry.actions)
            entry = entry.before
        return [action.tolist() for actions in reversed(chain) for action in actions]


class GoExplore:
    def __init__(self, agents: Sequence[str], config: GameConfig, level: int, seed: int) -> None:
        """The first of the `agents` decides the type of action."""
        self._envs, self._out = started_batch(agents[0], config, level, None, [seed] * _WORLDS)
        self._worlds, self._rng = worlds_of(self._envs), np.random.default_rng(seed)
        self._agents = [load_agent(name, self._envs) for name in agents]
        self._envs.action_space.seed(seed)
        self._cell_size = max(self._worlds.world_view(0).size) / _CELLS_ACROSS
        self._start = places_of(self._worlds)[0]
        own = set(self._out.reports["info"].dtype.names or ()) - BaseInfo.__annotations__.keys()
        self._counters = sorted(name for name in own if not name.startswith("reward_"))
        first = _Entry(self._worlds.snapshot(0), (0.0, 0.0), 0.0, 0.0, (-np.inf, 0.0))
        self._archive = {b"": first}

    def run(self, steps: int, report: Callable[[float], None]) -> Attempt:
        """The first win, or else the try that got furthest."""
        rounds, last_news = max(1, steps // (_WORLDS * _STEPS_PER_TRY)), 0
        for done in range(rounds):
            known = len(self._archive)
            if win := self._explore(self._choose()):
                return Attempt(win.all_actions(), True)
            last_news = done if len(self._archive) > known else last_news
            if done - last_news > _PATIENCE:
                break
            report(done / rounds)
        return Attempt(
            max(self._archive.values(), key=lambda each: each.reach).all_actions(), False
        )

    def _choose(self) -> list[_Entry]:
        """Half are among the best so far, and half are any. Both favour the seldom visited."""
        entries = list(self._archive.values())
        visits, worth = np.array([(each.visits, each.worth) for each in entries]).T
        novelty, ranks = (
            1 / (1 + visits),
            np.argsort(np.argsort(0.02 * visits - worth, kind="stable")),
        )
        chosen = [
            entries[index]
            for weights in (novelty, np.exp(-ranks / _ELITE))
            for index in self._rng.choice(len(entries), _WORLDS // 2, p=weights / weights.sum())
        ]
        for entry in chosen:
            entry.visits += 1
        return chosen

    def _explore(self, starts: list[_Entry]) -> _Entry | None:
        worlds, out, space = self._worlds, self._out, self._envs.action_space
        worlds.restore(range(_WORLDS), [each.snapshot for each in starts])
        worlds.look(running := worlds.everyone, out)
        gain, drivers = (
            np.array([each.gain for each in starts]),
            self._rng.integers(2 * len(self._agents), size=_WORLDS),
        )
        noise: Any = space.sample()
        taken = np.zeros((_STEPS_PER_TRY, *noise.shape), space.dtype)
        for step, actions in enumerate(taken):
            actions[:] = noise = np.where(
                self._rng.random(noise.shape) < _REPEATS, noise, space.sample()
            )
            for number, agent in enumerate(self._agents):  # each errs now and then
                if len(
                    own := np.flatnonzero((drivers == number) & (self._rng.random(_WORLDS) > 0.1))
                ):
                    actions[own] = agent.predict(out.observations[own], deterministic=True)[0]
            worlds.step(running, worlds.actions.decode(actions), out)
            gain[running] += (out.reports["reward"] - out.reports["info"]["reward_hurt"])[running]
            outcomes = worlds.slots["world"]["outcome"]
            for index in map(int, running[outcomes[running] == Outcome.WON][:1]):
                return replace(
                    starts[index], before=starts[index], actions=taken[: step + 1, index]
                )
            running = running[outcomes[running] == Outcome.RUNNING]
            if step % 2:
                self._keep_news(running, starts, gain, taken[: step + 1])
        return None

    def _keep_news(self, running: Any, starts: list[_Entry], gain: Any, taken: Any) -> None:
        worlds, info, places = self._worlds, self._out.reports["info"], places_of(self._worlds)
        ticks = worlds.slots["world"]["tick"]
        is_timed = worlds.game.progress == "seconds"  # and so there may be nothing else to gain
        columns = [
            places[:, 0],
            *places[:, 1:].T // self._cell_size,
            np.maximum(gain, 0) // _GAIN_PER_CELL,
            ticks // TICKS_PER_SECOND * is_timed,
            *(np.log2(1 + np.abs(info[name])) for name in self._counters),
        ]
        keys = np.array(columns).T.astype(np.int32, order="C")
        ranks = np.array(np.broadcast_arrays(player_field(worlds, "hp"), -ticks)).T.tolist()
        for index in running.tolist():
            key, (hp, earliness) = keys[index].tobytes(), ranks[index]
            old = self._archive.get(key)
            if old is None or (hp, earliness) > old.rank:
                away = float(np.linalg.norm(places[index] - self._start))
                self._archive[key] = _Entry(
                    worlds.snapshot(index),
                    (hp, earliness),
                    gain[index],
                    worlds.slots["total_reward"][index],
                    (max(gain[index], 0), away, -earliness),
                    starts[index],
                    taken[:, index].copy(),
                )
