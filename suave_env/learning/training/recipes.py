"""For each algorithm: the action type it needs, and settings that learn."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Recipe:
    action_type: str
    worlds: int
    steps: int
    learning_rate: float
    """At the start. It falls in a line to the end of the run."""
    settings: dict[str, Any]


HIDDEN_LAYERS = [128, 128]

FINE_TUNING = Recipe(
    "multi_discrete",
    worlds=256,
    steps=3_000_000,
    learning_rate=2e-4,
    # Large batches and little exploration: the settings for a new policy would undo a good one.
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


def recipe_for(algo: str, *, tuning: bool) -> Recipe:
    """`tuning` is for a run that starts from a trained policy."""
    return FINE_TUNING if tuning else RECIPES[algo]
