"""`check_game`: what must hold of any game, tried with random play and the game's own bots."""

import copy
import json
import os
import tempfile
import warnings
from pathlib import Path
from typing import Any, cast

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence

from suave_env.engine.config_io import load
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import Pool, fields_of
from suave_env.engine.stats import values_in
from suave_env.envs.replays.files import load_replay, save_replay
from suave_env.learning.agents import load_agent
from suave_env.learning.episodes import Pilot, unchanged_params
from suave_env.learning.protocol import worlds_of
from suave_env.registry import VARIANTS, find, given_game, load_game

_WORLDS, _SOAK_STEPS, _STEPS = 32, 1000, 150
_STALE = "does a rule read an entry of a pool, or of an UNCLEARED array, that it never set?"


def check_game(game: Game | str | os.PathLike[str]) -> None:
    """Check that a game is a sound environment.

    This runs Gymnasium's checker, and checks that seeds, snapshots, scenes and replays repeat
    exactly. It also plays every level for a while, with random actions and with each bot.

    Args:
        game: A `kit.Game`, the path of its file or folder, or the name of a registered game.

    Raises:
        AssertionError: A check failed. The message says what is wrong.
        ValueError: The game's own code has a fault.
    """
    rules = load_game(given_game(game))
    entry = find(rules.name)
    for agent in ("random", *rules.bots):
        envs = gym.make_vec(entry.env_id, _WORLDS, level="all", skill=(0.5, 1))
        with unchanged_params(worlds_of(envs)):
            _soak(envs, agent)
    for level in load(rules).levels:
        _check_repeats(entry.env_id, level)
    for variant in VARIANTS:
        with warnings.catch_warnings(action="error"):
            check_env(gym.make(entry.id_with(variant)).unwrapped, skip_render_check=True)
    with gym.make(entry.env_id, level="all", render_mode="rgb_array") as env:
        env.reset(seed=0)
        _expect(np.asarray(env.render()).any(), "the picture is all black")
    with tempfile.TemporaryDirectory() as folder:
        config, path = load(rules), Path(folder, "random.replay")
        save_replay(Pilot("random", config, min(config.levels), seed=0).play_out(), path)
        _expect(load_replay(path).parts_at() is None, "a replay does not play as it was recorded")


def _soak(envs: Any, name: str) -> None:
    agent, worlds = load_agent(name, envs, seed=0), worlds_of(envs)
    seen, info = envs.reset(seed=0)
    fields = fields_of(cast(type, worlds.game.world)).values()
    pools = [mark for field in fields for mark in field.marks if isinstance(mark, Pool)]
    for step in range(_SOAK_STEPS):
        for world, entry in np.argwhere(~(np.abs(seen) <= 1))[:1]:
            entry_name, value = worlds.observation_names[entry], seen[world, entry]
            raise AssertionError(
                f"the observation's {entry_name} is {value}; "
                "keep it from -1 to 1, as kit.softsign does"
            )
        seen, rewards, _, _, info = envs.step(agent.predict(seen)[0])
        _expect(np.isfinite(rewards).all(), "a reward is NaN or infinite")
        _expect(np.isin(info["outcome"], list(Outcome)).all(), "world.outcome is no Outcome")
        for pool in pools:
            counts = worlds.slots["world"][pool.count]
            _expect(
                counts.min() >= 0 and counts.max() <= pool.length,
                f"{pool.count} left 0 to {pool.length}",
            )
        now = worlds.world_view(step % _WORLDS)
        now.events()
        if step % 20 == 0:
            numbers = np.fromiter(values_in(now.world, now.game.world), float)
            _expect(np.isfinite(numbers).all(), "a number in the world is NaN or infinite")


def _check_repeats(env_id: str, level: int) -> None:
    used, fresh = gym.make(env_id, level="all").unwrapped, gym.make(env_id, level=level).unwrapped
    envs = gym.make_vec(env_id, 1, level=level)
    start: dict[str, Any] = {"seed": level, "options": {"level": level}}
    for seed in range(3):
        _play(used, used.reset(seed=seed))
    played = _play(fresh, fresh.reset(**start))
    _expect(
        _same(_play(used, used.reset(**start)), played),
        f"on level {level}, one seed gives two episodes: {_STALE}",
    )
    _expect(
        _same(envs.reset(seed=level)[0][0], played[0][0]),
        "a batch differs from a single environment",
    )
    fresh.reset(**start)
    if not fresh.step(fresh.action_space.sample())[2]:
        _expect(
            _same(_play(copy.deepcopy(fresh), None), _play(fresh, None)), "a copy plays differently"
        )
    fresh.reset(**start)
    scene = json.loads(json.dumps(fresh.describe()))  # type: ignore[attr-defined]
    try:
        fresh.reset(seed=level, options={"scene": scene})
    except ValueError as error:
        problem = f"the start of level {level} is outside the range of a field: {error}"
        raise AssertionError(problem) from None


def _play(env: Any, first: Any) -> list[Any]:
    env.action_space.seed(0)
    results = [first, env.step(env.action_space.sample())]
    while len(results) < _STEPS and not results[-1][2]:
        results.append(env.step(env.action_space.sample()))
    return [*results, env.describe()]


def _same(one: Any, other: Any) -> bool:
    return data_equivalence(one, other, exact=True)


def _expect(holds: Any, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)
