"""Training, with the native learner or with Stable-Baselines3. Only `sb3.py` needs torch."""
