"""A batch's `event_counts` are its `events`, counted."""

import gymnasium as gym
import pytest

from suave_env.registry import GAMES
from suave_env.testing import incoming


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_they_agree_with_the_events_through_resets(game, mode):
    envs = gym.make_vec(GAMES[game].env_id, 5, autoreset_mode=mode, max_episode_steps=25)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    total = 0
    for _ in range(60):
        envs.step(envs.action_space.sample())
        kinds = [[event.kind for event in events] for events in envs.events]
        wanted = [[each.count(name) for name in envs.event_names] for each in kinds]
        assert envs.event_counts.tolist() == wanted
        total += envs.event_counts.sum()
    assert total > 0


def test_a_hit_and_a_swing_are_counted_in_their_own_worlds():
    envs = gym.make_vec("Suave-v0", 2)
    envs.reset(seed=0, options={"scene": {"projectiles": [incoming(distance=30)]}})
    envs.step([[0, 4, 0, 0], [0, 4, 1, 0]])
    counts = dict(zip(envs.event_names, envs.event_counts.T.tolist(), strict=True))
    assert (counts["hit"], counts["swing"], counts["dash"]) == ([1, 1], [0, 1], [0, 0])
