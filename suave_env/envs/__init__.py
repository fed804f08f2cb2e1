"""The games as environments: single, batched, and for Stable-Baselines3."""
