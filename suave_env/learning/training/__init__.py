"""Training with Stable-Baselines3. Only `learner.py` and `trainer.py` need torch."""
