"""Rendering goes on after other code shuts pygame down, as Gymnasium's own environments do."""

import pytest
from playing import run_python

from suave_env.registry import GAMES

pytestmark = pytest.mark.slow

SCRIPT = """
    import sys
    from unittest.mock import Mock
    import gymnasium as gym
    import suave_env.app
    import pygame

    def close_cart_pole():
        with gym.make("CartPole-v1", render_mode="human") as other:
            other.reset(seed=0)

    def quit_and_start_again():
        pygame.quit()
        close_cart_pole()
        pygame.init()

    opened = pygame.Window = Mock(wraps=pygame.Window)
    modes = ("human", "human", "rgb_array")
    *shown, drawn = envs = [gym.make(sys.argv[1], render_mode=mode) for mode in modes]
    for env in envs:
        env.reset(seed=0)
    frame = drawn.render()
    for shut_down in (close_cart_pole, pygame.quit, pygame.display.quit, quit_and_start_again):
        shut_down()
        assert (drawn.render() == frame).all()
        for env in shown * 2:
            env.step(env.action_space.sample())
        print(opened.call_count)
    pygame.quit()
    screen = pygame.Window("another's")
    for env in envs:
        env.close()
    screen.get_surface()
"""


@pytest.mark.parametrize("env_id", [entry.env_id for entry in GAMES.values()])
def test_windows_reopen_and_frames_stay_the_same(env_id):
    assert run_python(SCRIPT, env_id).split() == ["4", "6", "8", "10"]
