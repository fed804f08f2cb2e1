"""Finding an agent by its name."""

import hashlib
import os
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from suave_env.engine.compiling import ENGINE_DIGEST
from suave_env.engine.config_io import ConfigSource, game_named_in, load
from suave_env.engine.errors import unknown
from suave_env.engine.game import Game
from suave_env.engine.params import params_digest
from suave_env.engine.records import leaf_names
from suave_env.engine.storage import data_folder
from suave_env.envs.arguments import checked_seed
from suave_env.learning import mindless
from suave_env.learning.bots import RandomBot, RuleBot, bot_names
from suave_env.learning.models import SavedModel
from suave_env.learning.normalization import as_trained, normalizes
from suave_env.learning.policies import Policy, PolicyAgent
from suave_env.learning.protocol import Agent, worlds_of
from suave_env.learning.user_bots import load_user_bot
from suave_env.registry import DEFAULT_GAME, UNNAMED_GAME, find, given_game, id_of, is_game

LEARNED = "learned"


def load_agent(name: str | os.PathLike[str], env: Any, *, seed: int | None = None) -> Agent:
    """Load an agent that plays in `env`.

    Args:
        name: `"learned"` for the game's own policy, a bot's name such as `"scripted"`, the path of
            a `policy.npz` or a `model.zip`, or a class of your own as `"my_bot.py:Bot"`. Loading a
            `model.zip` runs its author's code, so load only files that you trust.
        env: A single environment or a batch.
        seed: Fixes the choices that the agent makes at random.

    Raises:
        ValueError: There is no such agent, or it needs other observations or actions.
    """
    name, worlds, seed = os.fspath(name), worlds_of(env), checked_seed(seed)
    if path := saved_at(name, worlds.game):
        _check_trained(name, path)
        if path.suffix.lower() == ".npz":
            agent: Agent = PolicyAgent(Policy.load(path), name, worlds, seed)
        else:
            agent = as_trained(SavedModel(path).load(worlds, seed=seed), path, env)
    elif mindless.is_named(name):
        agent = mindless.MindlessBot(mindless.Strategy.named(name, worlds.game), worlds)
    elif ":" in name:
        return load_user_bot(name, env)[0]
    elif (bot := name.strip().lower()) in bot_names(worlds.game):
        agent = RandomBot(worlds, seed) if bot == "random" else RuleBot(bot, worlds)
    elif (Path(name) / "policy.npz").is_file():
        raise ValueError(f"{name} is a folder; did you mean {Path(name) / 'policy.npz'}?")
    else:
        problem = unknown("agent", name, [LEARNED, *bot_names(worlds.game)])
        raise ValueError(f"{problem}, a policy.npz, a model.zip, or my_bot.py:Bot")
    for kind, own in (
        ("observation", worlds.observation_space()),
        ("action", worlds.actions.space()),
    ):
        space = getattr(env, f"single_{kind}_space", None) or getattr(env, f"{kind}_space")
        if space != own:
            raise ValueError(f"{name} needs the game's own {kind}s, but a wrapper gives {space}")
    if isinstance(agent, PolicyAgent | RuleBot) and normalizes(env):
        raise ValueError(f"{name} needs the game's own observations, but VecNormalize changes them")
    return agent


def arguments_for(name: str, game: Game) -> dict[str, Any]:
    """The arguments of `gym.make` that an agent asks for."""
    if not (path := saved_at(name, game)):
        return dict(mindless.ARGUMENTS) if mindless.is_named(name) else {}
    _check_trained(name, path)
    is_exported = path.suffix.lower() == ".npz"
    return Policy.load(path).about.fit.arguments if is_exported else SavedModel(path).arguments


def trained_on(name: str) -> str | None:
    """The id that a user's saved agent records."""
    if not (path := _own_file(name)):
        return None
    fit = Policy.load(path).about.fit if path.suffix.lower() == ".npz" else SavedModel(path).fit
    return fit.env_id if fit else None


def game_for(game: str | None, configs: Iterable[ConfigSource], agents: Iterable[Any] = ()) -> str:
    """The game that is named, or else the one that a config is for or an agent was trained on."""
    if game is not None and game is not UNNAMED_GAME:
        game = given_game(game)
        if id_of(game) != (plain := find(game).env_id):
            raise ValueError(f"the agent decides the actions and observations: give --game {plain}")
        return game
    saved = (os.fspath(each) for each in agents if isinstance(each, str | os.PathLike))
    named = chain(map(game_named_in, configs), map(trained_on, saved))
    return next((name for name in named if name and is_game(name)), DEFAULT_GAME)


def saved_at(name: str, game: Game) -> Path | None:
    """The file that holds an agent's network, if it has one."""
    return learned_policy(game) if name.strip().lower() == LEARNED else _own_file(name)


def learned_policy(game: Game) -> Path:
    """The game's own policy, or else the place of the one that the lab trains for these rules."""
    if game.policy and (game.is_shipped or _fits(game.policy, game)):
        return game.policy
    config = load(game)
    params = [params_digest(config, level) for level in config.levels]
    made_from = ENGINE_DIGEST, game.digest, game.training_steps, config.to_dict(), params
    key = hashlib.sha256(repr(made_from).encode()).hexdigest()[:16]
    return data_folder() / game.name / "policies" / f"{key}.npz"


def _fits(policy: Path, game: Game) -> bool:
    return Policy.load(policy).about.fit.observation_names == tuple(leaf_names(game.observation))


def _check_trained(name: str, path: Path) -> None:
    if name.strip().lower() == LEARNED and not path.exists():
        raise ValueError(
            "no policy is trained for these rules yet; any study trains one and keeps it"
        )


def _own_file(name: str) -> Path | None:
    return Path(name) if name.lower().endswith((".npz", ".zip")) else None
