"""Replays and agents' runs as a Minari dataset, which Minari itself writes."""

import secrets
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium as gym
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.storage.datasets_root_dir import get_dataset_path

from suave_env import __version__
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import shown
from suave_env.engine.outcome import Outcome
from suave_env.envs.replays.files import load_replay
from suave_env.envs.replays.replay import Replay, parting_in
from suave_env.envs.specs import as_json
from suave_env.learning.agents import arguments_for, load_agent
from suave_env.learning.bots import RandomBot
from suave_env.learning.protocol import ask, blaming, worlds_of
from suave_env.registry import id_of, load_game


class Runs(NamedTuple):
    """The episodes of a dataset, which are played as they are written."""

    env: gym.Env[Any, Any]
    description: str
    metadata: list[dict[str, Any]]
    """For each episode its `player`, and whatever else is known before it is played."""
    episodes: Iterator[EpisodeBuffer]


def agent_runs(
    name: str, config: GameConfig, levels: list[int], skill: Any, seeds: Sequence[int]
) -> Runs:
    """Every seed on every level, with the agent's own observations and actions."""
    arguments = arguments_for(name, load_game(config.game))
    env = gym.make(id_of(config.game), level=levels, config=config, skill=skill, **arguments)
    agent = load_agent(name, env)
    if isinstance(agent, RandomBot):
        agent.follow(worlds_of(env))

    def play(level: int, seed: int) -> EpisodeBuffer:
        seen, info = env.reset(seed=seed, options={"level": level})
        observations, actions, rewards, state, ended = [seen], list[Any](), [], None, False
        while not ended:
            action, state = ask(agent, name, seen, state, np.array([not actions]))
            with blaming(name):
                seen, reward, ended, _, info = env.step(action)
            observations.append(seen)
            actions.append(_within(env.action_space, action))
            rewards.append(reward)
        return _episode(seed, {"level": level}, observations, actions, rewards, info["outcome"])

    starts = list(product(levels, seeds))
    metadata = [{"player": name} for _ in starts]
    return Runs(env, f"Runs of the agent {name}.", metadata, (play(*each) for each in starts))


def replay_runs(paths: Sequence[Path], action_type: str, frame_skip: int) -> Runs:
    """Runs with different configs give an environment that draws from a list of them."""
    replays = [load_replay(path) for path in paths]
    env_id = id_of(replays[0].config.game)
    for path, replay in zip(paths, replays, strict=True):
        if (other := id_of(replay.config.game)) != env_id:
            raise ValueError(
                f"a dataset holds one version of one game, but {paths[0]} is of {env_id} "
                f"and {path} is of {other}; export them separately"
            )
        if replay.scene is not None:
            raise ValueError(f"{path} is the scene of a test, and not a run of a level")
    configs = list(dict.fromkeys(replay.config for replay in replays))
    levels = sorted({replay.level for replay in replays})
    env = gym.make(
        env_id,
        level=levels if all(set(levels) <= set(each.levels) for each in configs) else "all",
        config=configs if len(configs) > 1 else configs[0],
        action_type=action_type,
        frame_skip=frame_skip,
    )

    def play(path: Path, replay: Replay) -> EpisodeBuffer:
        if second := replay.parts_at():
            raise ValueError(f"{path} cannot be exported. {parting_in(second)}")
        steps = replay.transitions(action_type, frame_skip)
        observations = [*steps.observations, steps.next_observations[-1]]
        carry = {} if replay.carry is None else {"carry": as_json(replay.carry)}
        options = {"level": replay.level} | carry
        return _episode(
            replay.seed, options, observations, steps.actions, steps.rewards, replay.outcome
        )

    metadata = [
        {"player": each.player, "file": _text(path.name), "config": configs.index(each.config)}
        for path, each in zip(paths, replays, strict=True)
    ]
    is_exact = (action_type, frame_skip) == ("continuous", 1)
    actions = "exactly" if is_exact else "the nearest to"
    description = f"Recorded runs. Each action is {actions} what the player did."
    return Runs(env, description, metadata, map(play, paths, replays))


def dataset_folder(dataset_id: str, *, force: bool) -> Path:
    """Where Minari keeps this dataset. Raises `ValueError` if it may not be written."""
    try:
        parse_dataset_id(dataset_id)
    except (ValueError, TypeError):  # the latter for an id without a version
        raise ValueError(
            f"give a dataset id first, such as suave/mine-v0. Minari refuses {shown(dataset_id)}"
        ) from None
    folder: Path = get_dataset_path(dataset_id)
    if folder.exists() and not (folder / "data").is_dir():
        raise ValueError(f"{folder} exists, and is not a dataset; choose another id")
    if folder.exists() and not force:
        raise ValueError(f"the dataset {dataset_id} exists in {folder}; add --force to replace it")
    return folder


def write_dataset(dataset_id: str, runs: Runs, report: Callable[[float], None]) -> Any:
    """Create or replace a dataset, and return it. After a fault, the earlier one is as it was."""

    def reporting() -> Iterator[EpisodeBuffer]:
        for done, episode in enumerate(runs.episodes, start=1):
            yield episode
            report(done / len(runs.metadata))

    with _replacing(get_dataset_path(dataset_id)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"`\w+` is set to None")  # the author and the like
        dataset = minari.create_dataset_from_buffers(
            dataset_id,
            reporting(),
            env=runs.env,
            algorithm_name=", ".join(dict.fromkeys(each["player"] for each in runs.metadata)),
            description=f"{runs.description} Exported by suave-env {__version__}.",
            jpeg_encoding=False,  # which would change pixel observations
        )
        dataset.storage.update_episode_metadata(runs.metadata)
    return dataset


def _episode(
    seed: int,
    options: Mapping[str, Any],
    observations: Any,
    actions: Any,
    rewards: Any,
    outcome: int,
) -> EpisodeBuffer:
    """As in Minari's own datasets, observations and infos include those of the reset."""
    last = np.arange(len(observations)) == len(observations) - 1
    return EpisodeBuffer(
        seed=seed,
        options=options,
        observations=np.array(observations),
        actions=np.array(actions),
        rewards=np.array(rewards),
        terminations=last[1:] & (outcome != Outcome.RUNNING),
        truncations=last[1:] & (outcome == Outcome.RUNNING),
        infos={"is_success": last & (outcome == Outcome.WON)},
    )


def _within(space: Any, action: Any) -> Any:
    """The action as the environment took it: a user's bot may return a list, or leave the box."""
    if isinstance(space, gym.spaces.Box):
        action = np.clip(action, space.low, space.high)
    return np.array(action, space.dtype)


def _text(name: str) -> str:
    return name.encode(errors="replace").decode()  # a file's name need not be valid Unicode


@contextmanager
def _replacing(folder: Path) -> Iterator[None]:
    earlier = folder.with_name(f".earlier-{secrets.token_hex(4)}")
    with suppress(FileNotFoundError):
        folder.rename(earlier)
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(FileNotFoundError):
            earlier.rename(folder)
        raise
    shutil.rmtree(earlier, ignore_errors=True)
