"""Learning from a teacher, on the states that the pupil gets itself into (DAgger)."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from suave_env.learning.protocol import Agent
from suave_env.learning.traces import Headway, places_of
from suave_env.learning.training.ppo import PPO

_MEMORY = 400_000  # of the teacher's answers
_BATCH = 1024
_STEPS_IN_PLACE = 10
_PATIENCE_IN_PLACE, _PATIENCE = 2.0, 8.0  # seconds without progress


class Chaperoned:
    """A teacher that answers as `policy`, or as `helper` in a world where the pupil is stuck.

    A policy samples its actions in training, and so slips out of a rut in which its likeliest
    action would keep it for good. Cloning this frees it from those, and leaves the rest alone.
    """

    def __init__(self, pupil: PPO, policy: Agent, helper: Agent) -> None:
        self._policy, self._helper, self._worlds = policy, helper, pupil.worlds
        self._headway, self._places = (
            Headway(pupil.worlds, pupil.out),
            deque[Any](maxlen=_STEPS_IN_PLACE),
        )

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[Any, None]:
        self._headway.follow()
        actions, _ = self._policy.predict(observation, deterministic=deterministic)
        self._places.append(places_of(self._worlds))
        is_in_place = np.ptp(self._places, axis=0).max(axis=1) == 0
        patience = np.where(is_in_place, _PATIENCE_IN_PLACE, _PATIENCE)
        if (stuck := self._headway.idle_seconds > patience).any():
            helped, _ = self._helper.predict(observation[stuck], deterministic=deterministic)
            actions[stuck] = helped
        return actions, None


def clone(
    pupil: PPO, teacher: Agent, steps: int, report: Callable[[float], None] = lambda done: None
) -> None:
    """The teacher moves at first, and the pupil takes over during the first third.

    An entropy weight keeps the pupil's choices open, for PPO to explore. Without one, it plays as
    it will be used.
    """
    worlds, out, chance = pupil.worlds, pupil.out, np.random.default_rng(0)
    count, room = len(worlds.slots), min(_MEMORY, steps + len(worlds.slots))
    seen = np.zeros((room, out.rows.shape[1]), np.float32)
    answers = np.zeros((room, len(worlds.actions.sizes)), np.int64)
    with threadpool_limits(1):  # more threads would round otherwise
        for done in range(0, steps, count):
            answer: Any = teacher.predict(out.rows, deterministic=True)[0].reshape(count, -1)
            rows = np.arange(done, done + count) % room
            seen[rows], answers[rows] = out.rows, answer
            taught = chance.random((count, 1)) > 3 * done / steps
            own = pupil.act(out.rows, deterministic=pupil.settings.entropy_weight == 0)
            worlds.step(worlds.everyone, worlds.actions.decode(np.where(taught, answer, own)), out)
            pupil.restart(worlds.everyone[out.reports["terminated"]])
            if done // count % 2 == 0:
                batch = chance.integers(min(done + count, room), size=_BATCH)
                pupil.imitate(seen[batch], answers[batch], done / steps)
                report(done / steps)
