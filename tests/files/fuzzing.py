"""What a damaged file may lead to. `FUZZ=100` tries 100 times as many, and `FUZZ_SEED=1` others."""

import json
import os
import traceback

import gymnasium as gym
from files.sampled import put
from playing import play

import suave_env
from suave_env import load_config
from suave_env.app.screens.menus import MenuScreen
from suave_env.app.screens.play import PlayScreen
from suave_env.app.stores import StoredFile
from suave_env.registry import id_of

TIMES = int(os.environ.get("FUZZ", "1"))


def outcomes(rounds, attempt, refusal=ValueError):
    """Each attempt must work, or be refused by us in a line. Returns how many worked."""
    worked = 0
    for _ in range(rounds * TIMES):
        try:
            use = attempt()
        except refusal as error:
            if not is_plain(error):
                raise
        else:
            worked += 1
            if callable(use):
                use()
    return worked


def is_plain(error):
    *_, last = traceback.extract_tb(error.__traceback__)
    is_ours = last.filename.startswith(suave_env.__path__[0]) and last.line.startswith("raise")
    return is_ours and str(error).isprintable() and len(str(error)) < 1000


def play_config(config):
    assert load_config(config.game, json.loads(json.dumps(config.to_dict()))) == config
    env = gym.make(id_of(config.game), config=config, level=max(config.levels))
    assert env.reset(seed=0)[0] in env.observation_space
    play(env, 3)


def until_readable(path, form, damaged):
    """Write damaged files until the app takes one. It must report each other one, and keep it."""
    for _ in range(200):
        put(path, content := damaged())
        StoredFile(path, form, (notices := []).append).read()
        if not notices:
            return
        assert [notice.isprintable() and len(notice) < 1000 for notice in notices] == [True]
        [kept] = path.parent.glob(f"{path.name}*")
        assert kept.read_bytes() == content
        kept.unlink()
    raise AssertionError("every one was refused")


def follow(game, route):
    """Returns whether the route led to its end."""
    game.app.home()
    for label in route:
        labels = game.labels if isinstance(game.screen, MenuScreen) else []
        if not any(each.startswith(label) for each in labels):
            return False
        if label:
            game.select(label)
        game.tap("return")
    if isinstance(game.screen, PlayScreen):
        game.tap("escape")
    return True
