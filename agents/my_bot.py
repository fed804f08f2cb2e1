"""A bot of your own: any class that is called with the environment and has `predict`.

Watch it with: suave watch --agent agents/my_bot.py:Bot
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Bot:
    """Spirals in on the nearest enemy, so that shots brush past, and swings once it is in reach."""

    def __init__(self, env: Any) -> None:
        self.names = env.unwrapped.observation_names

    def predict(
        self,
        observation: NDArray[np.float32],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
    ) -> tuple[NDArray[np.int64], Any]:
        seen = dict(zip(self.names, observation.T, strict=True))  # for one observation or a batch
        angle = np.arctan2(seen["enemies.0.toward_y"], seen["enemies.0.toward_x"])
        aim = np.rint(angle / (np.pi / 4)).astype(np.int64) % 8
        move = 1 + np.where(seen["enemies.0.beyond_reach"] < 0.3, aim, aim + 1) % 8
        attack = seen["enemies.0.beyond_reach"] < 0
        return np.stack([move, aim, attack, np.zeros_like(aim)], axis=-1), state


def main() -> None:
    import gymnasium as gym

    env = gym.make("suave_env:Suave-v0")
    bot, (observation, info), done = Bot(env), env.reset(seed=0), False
    while not done:
        observation, _, done, _, info = env.step(bot.predict(observation)[0])
    print("won" if info["is_success"] else "lost", info["stats"])


if __name__ == "__main__":
    main()
