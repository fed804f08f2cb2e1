"""Compile every game's rules as the tests use them, each game in a process of its own."""

import os
from concurrent.futures import ThreadPoolExecutor

from playing import run_python

from suave_env.registry import GAMES

EVERY_LOOP = """
import sys
import gymnasium as gym
import suave_env

gym.make(sys.argv[1], obs_type="pixels").reset()
env = gym.make(sys.argv[1])
suave_env.load_agent("scripted", env).predict(env.reset()[0])
"""


def compile_games():
    def compile_game(entry):
        run_python(EVERY_LOOP, entry.env_id, NUMBA_BOUNDSCHECK=1)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_game, GAMES.values()))


if __name__ == "__main__":
    compile_games()
