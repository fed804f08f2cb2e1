"""PPO in one file, on the native batch, with torch and without Stable-Baselines3."""

import argparse
from collections import deque
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical

WORLDS, HORIZON, MINIBATCH, EPOCHS = 256, 32, 1024, 2
GAMMA, LAMBDA, CLIP, ENTROPY, LEARNING_RATE = 0.99, 0.9, 0.2, 0.01, 2e-3


def network(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, outputs)
    )


class Agent(nn.Module):
    def __init__(self, inputs: int, choices: list[int]) -> None:
        super().__init__()
        self.actor, self.critic, self.choices = (
            network(inputs, sum(choices)),
            network(inputs, 1),
            choices,
        )

    def forward(self, seen: Tensor, actions: Tensor | None = None) -> tuple[Tensor, ...]:
        """Actions (drawn, unless given), their log probability, the entropy, and the value."""
        logits = self.actor(seen).split(self.choices, dim=-1)
        heads: list[Any] = [Categorical(logits=each, validate_args=False) for each in logits]
        if actions is None:
            actions = torch.stack([head.sample() for head in heads], dim=-1)
        log_prob = torch.stack([head.log_prob(actions[:, i]) for i, head in enumerate(heads)]).sum(
            0
        )
        entropy = torch.stack([head.entropy() for head in heads]).sum(0)
        return actions, log_prob, entropy, self.critic(seen).squeeze(-1)


@torch.no_grad()
def collect(
    agent: Agent, envs: Any, seen: Tensor, wins: deque[bool]
) -> tuple[list[Tensor], Tensor]:
    """A rollout as flat observations, actions, log probabilities, advantages and returns."""
    steps = []
    for _ in range(HORIZON):
        actions, log_prob, _, value = agent(seen)
        following, reward, ended, _, info = envs.step(actions.numpy())  # it never truncates
        steps.append(
            (seen, actions, log_prob, value, torch.tensor(reward).float(), torch.tensor(ended))
        )
        seen = torch.from_numpy(following)
        if ended.any():
            wins.extend(info["final_info"]["is_success"][ended])
    observations, actions, log_probs, values, rewards, ends = map(
        torch.stack, zip(*steps, strict=True)
    )
    advantages, carried, next_value = torch.zeros_like(values), torch.zeros(WORLDS), agent(seen)[3]
    for t in reversed(range(HORIZON)):
        discount = GAMMA * ~ends[t]
        carried = rewards[t] + discount * (next_value + LAMBDA * carried) - values[t]
        advantages[t], next_value = carried, values[t]
    rollout = (observations, actions, log_probs, advantages, advantages + values)
    return [each.flatten(0, 1) for each in rollout], seen


def update(agent: Agent, optimiser: torch.optim.Optimizer, rollout: list[Tensor]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(WORLDS * HORIZON).split(MINIBATCH):  # type: ignore[no-untyped-call]
            seen, actions, old_log_prob, advantage, target = (each[rows] for each in rollout)
            _, log_prob, entropy, value = agent(seen, actions)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (log_prob - old_log_prob).exp()
            gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            loss = (0.5 * (value - target) ** 2 - gain - ENTROPY * entropy).mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(agent.parameters(), 0.5)
            optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3_000_000)
    updates = max(1, parser.parse_args().steps // (WORLDS * HORIZON))

    torch.set_num_threads(1)
    torch.manual_seed(0)
    envs: Any = gym.make_vec("suave_env:Suave-v0", WORLDS, level="all", autoreset_mode="SameStep")
    agent = Agent(envs.single_observation_space.shape[0], envs.single_action_space.nvec.tolist())
    optimiser = torch.optim.Adam(agent.parameters(), eps=1e-5)
    seen, wins = torch.from_numpy(envs.reset(seed=0)[0]), deque[bool](maxlen=500)
    for done in range(updates):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / updates)
        rollout, seen = collect(agent, envs, seen, wins)
        update(agent, optimiser, rollout)
        if (updates - 1 - done) % 25 == 0:
            print(f"{(done + 1) * WORLDS * HORIZON:>9,} steps: {np.mean(wins or [0]):4.0%} wins")


if __name__ == "__main__":
    main()
