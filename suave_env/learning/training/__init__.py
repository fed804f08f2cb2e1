"""Training with Stable-Baselines3. Only `learner.py` and `session.py` need torch."""
