"""Learning a level of several rooms from nothing.

Plain PPO spends most of its steps standing in the first room that it cannot solve, since trying
costs HP. So an episode that has stalled is cut short, episodes also start in the later rooms that
the agent has reached, and the reward favours boldness until late in the run. Easy generated levels
add variety, without which its likeliest actions often get stuck. Only training is changed: tests
play whole episodes with the game's own reward.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

import numpy as np

from suave_env.engine.clock import to_seconds
from suave_env.envs.configs import generate_levels
from suave_env.envs.snapshots import Snapshot
from suave_env.envs.world_view import WorldView
from suave_env.learning.traces import places_of, statistic
from suave_env.learning.training.ppo import PPO

_FIRST_PATIENCE, _LAST_PATIENCE = 8.0, 32.0  # seconds without a gain
_DIFFICULTIES = (0.0, 0.2)
_FIRST_SEED = 1 << 40  # clear of those that people try, and of the benchmark's
_ENTRANCES_KEPT = 16  # of each room
_FIRST_HURT_SHARE, _FULL_HURT_AT = 0.2, 2 / 3
# In sixths of the reward for a win, so that any scale of reward will do:
_LAST_LIMIT, _KILL_BONUS, _LEAST_GAIN, _LARGEST_SETBACK = 4.0, 0.4, 0.04, 0.6


class CurriculumPPO(PPO):
    def add_generated_levels(self, count: int, seed: int) -> None:
        """Every fourth world plays them, with the default rules of the game's version."""
        worlds, game = self.worlds, self.worlds.level_table.stages[0].config.game
        configs = [
            generate_levels(game, count // len(_DIFFICULTIES), _FIRST_SEED + 2 * seed + n, each)
            for n, each in enumerate(_DIFFICULTIES)
        ]
        worlds.set_task(worlds.everyone[1::4], {"level": "all", "config": configs})
        self.has_own_task[1::4] = False

    def reset(self, seed: int) -> None:
        super().reset(seed)
        self._unit = abs(self.worlds.level_table.stages[0].config.reward.win or 1) / 6
        self._rng, self._done = np.random.default_rng([seed, 1]), 0.0
        self._entrances: defaultdict[int, dict[int, deque[Snapshot]]] = defaultdict(dict)
        """For each level and room, worlds that had just entered it."""
        self._rooms, self._kills, self._gain, self._idle_seconds = np.zeros(
            (4, len(self.worlds.slots))
        )
        self._begin(self.worlds.everyone)

    def rewards(self, span: slice) -> Any:
        """Clipped, with a bonus for kills and a discount on damage. These shrink over the run."""
        reports, kills = self.out.reports[span], statistic(self.worlds, "kills")[span]
        forgiven = (1 - _FIRST_HURT_SHARE) * max(0.0, 1 - self._done / _FULL_HURT_AT)
        limit = self._unit * _LAST_LIMIT**self._done
        rewards = reports["reward"] - forgiven * reports["info"]["reward_hurt"]
        bonus = _KILL_BONUS * self._unit * (1 - self._done / 2) * (kills > self._kills[span])
        self._kills[span] = kills
        self._gain[span] += reports["reward"] + bonus
        return rewards.clip(-limit, limit) + bonus

    def improve(self, done: float, on_end: Callable[[WorldView], None] = lambda _: None) -> None:
        """Worlds are moved only between rollouts, where the critic values what is cut off."""
        worlds, self._done = self.worlds, done
        due = worlds.slots["steps"] + self.settings.rollout_steps
        super().improve(done, on_end)
        is_new, rooms = worlds.slots["steps"] < due, places_of(worlds)[:, 0]
        for index in np.flatnonzero(~is_new & (rooms != self._rooms)).tolist():
            known = self._entrances[int(worlds.slots["stage"][index])]
            kept = known.setdefault(int(rooms[index]), deque(maxlen=_ENTRANCES_KEPT))
            kept.append(worlds.snapshot(index))
        self._rooms = rooms
        is_stalled = self._follow_gains() & ~is_new
        for index in np.flatnonzero(is_stalled & self.counts).tolist():
            on_end(worlds.world_view(index))
        self.restart(np.flatnonzero(is_stalled))
        self._begin(np.flatnonzero(is_new | is_stalled))

    def _follow_gains(self) -> Any:
        """Which worlds have stalled. `_gain` is measured from an episode's best return so far."""
        has_gained = self._gain > _LEAST_GAIN * self._unit
        ticks = self.settings.rollout_steps * self.worlds.interface.frame_skip
        self._gain = np.where(has_gained, 0, self._gain.clip(-_LARGEST_SETBACK * self._unit))
        self._idle_seconds = np.where(has_gained, 0, self._idle_seconds + to_seconds(ticks))
        patience = _FIRST_PATIENCE * (_LAST_PATIENCE / _FIRST_PATIENCE) ** self._done
        return self._idle_seconds > patience

    def _begin(self, indices: Any) -> None:
        """Each room that has been reached is as likely a start as the level's own."""
        worlds, slots = self.worlds, self.worlds.slots
        for index in indices.tolist():
            rooms = list(self._entrances[int(slots["stage"][index])].values())
            if (choice := self._rng.integers(len(rooms) + 1)) < len(rooms):
                own_seeds = slots["episodes"][index].copy()  # or it would repeat another's episodes
                worlds.restore([index], [rooms[choice][self._rng.integers(len(rooms[choice]))]])
                slots["episodes"][index], self.counts[index] = own_seeds, False
        worlds.look(indices, self.out)
        self._gain[indices] = self._idle_seconds[indices] = 0
        self._rooms, self._kills = places_of(worlds)[:, 0], statistic(worlds, "kills").copy()
