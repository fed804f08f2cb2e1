"""For each algorithm: the action type it needs, and settings that learn."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Settings:
    """Of the native learner. Rates fall in a line to 0; at a `muon_rate` of 0, Adam does it all."""

    worlds: int = 256
    rollout_steps: int = 32
    minibatch: int = 1024
    epochs: int = 1
    gamma: float = 0.99
    gae_lambda: float = 0.8
    entropy_weight: float = 0.03
    entropy_falls: bool = True
    """With the rates. Much exploration at first keeps a run from settling on a poor habit."""
    muon_rate: float = 0.04
    adam_rate: float = 0.006
    hidden: tuple[int, ...] = (128, 128)
    critic_rates: tuple[float, float] | None = None
    """Muon's and Adam's, for a critic of its own. Without them, it shares the actor's layers."""
    critic_first: float = 0.0
    """The share of a run in which only such a critic learns, lest it teach a policy nonsense."""


@dataclass(frozen=True)
class Recipe:
    """For Stable-Baselines3."""

    action_type: str
    worlds: int
    steps: int
    learning_rate: float
    """At the start. It falls in a line to the end of the run."""
    settings: dict[str, Any]


NATIVE, NATIVE_STEPS, CURRICULUM_STEPS = "native", 1_200_000, 8_000_000
GENERATED_LEVELS = 80
WITH_CURRICULUM = Settings(
    gamma=0.98, gae_lambda=0.9, entropy_weight=0.015, muon_rate=0.015, adam_rate=0.002
)

# In both fine-tunings, large batches and little exploration keep a good policy from being undone.
NATIVE_FINE_TUNING = Settings(
    rollout_steps=64,
    minibatch=4096,
    epochs=2,
    gamma=0.995,
    gae_lambda=0.9,
    entropy_weight=0.001,
    entropy_falls=False,
    muon_rate=0.0,
    adam_rate=2e-4,
    critic_rates=(0.04, 0.006),
    critic_first=0.1,
)
CLONING = replace(NATIVE_FINE_TUNING, muon_rate=0.02, adam_rate=2e-3, entropy_weight=0.0)
UNSTICKING = replace(CLONING, muon_rate=0.005, adam_rate=5e-4)
ADAPTING = replace(
    NATIVE_FINE_TUNING, minibatch=2048, epochs=1, gamma=0.99, muon_rate=0.004, adam_rate=5e-4
)
"""Quicker, for the few seconds in which a study fine-tunes on one level."""
FINE_TUNING = Recipe(
    "multi_discrete",
    worlds=256,
    steps=3_000_000,
    learning_rate=2e-4,
    settings={
        "n_steps": 64,
        "batch_size": 4096,
        "n_epochs": 2,
        "gamma": 0.995,
        "gae_lambda": 0.9,
        "ent_coef": 0.001,
    },
)

_OFF_POLICY = {"buffer_size": 300_000, "learning_starts": 10_000, "train_freq": 1, "n_steps": 4}

RECIPES = {
    "ppo": Recipe(
        "multi_discrete",
        worlds=256,
        steps=3_000_000,
        learning_rate=2e-3,
        settings={
            "n_steps": 32,
            "batch_size": 1024,
            "n_epochs": 2,
            "gae_lambda": 0.9,
            "ent_coef": 0.01,
        },
    ),
    "a2c": Recipe(
        "multi_discrete",
        worlds=128,
        steps=4_000_000,
        learning_rate=2e-3,
        settings={
            "n_steps": 8,
            "gae_lambda": 0.9,
            "ent_coef": 0.01,
            "normalize_advantage": True,
            "use_rms_prop": False,
        },
    ),
    "dqn": Recipe(
        "discrete",
        worlds=64,
        steps=1_500_000,
        learning_rate=1e-3,
        settings=_OFF_POLICY
        | {
            "batch_size": 256,
            "gamma": 0.97,
            "target_update_interval": 10_000,
            "exploration_fraction": 0.3,
        },
    ),
    "sac": Recipe(
        "continuous",
        worlds=64,
        steps=1_000_000,
        learning_rate=1e-3,
        settings=_OFF_POLICY | {"batch_size": 256, "gamma": 0.97, "ent_coef": 0.002, "tau": 0.01},
    ),
}

USUAL_STEPS = {algo: recipe.steps for algo, recipe in RECIPES.items()} | {NATIVE: NATIVE_STEPS}
"""For each algorithm."""


def recipe_for(algo: str, *, tuning: bool) -> Recipe:
    """`tuning` is for a run that starts from a trained policy."""
    return FINE_TUNING if tuning else RECIPES[algo]
