"""What the lab does when it doubts its player: fine-tune a copy, or search for one win.

Both take a fixed number of steps, so their results depend on the seed alone, and are cached.
"""

import base64
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from suave_env.balance import diagnostics
from suave_env.balance.jobs import Cell, Columns, digest_of
from suave_env.balance.lab import Lab, Series
from suave_env.balance.output import COPIES
from suave_env.balance.players import Player
from suave_env.engine.user_code import Source
from suave_env.envs.batch import GameBatch
from suave_env.learning import seeds
from suave_env.learning.agents import arguments_for, load_agent
from suave_env.learning.go_explore import Attempt, GoExplore
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.plan import POLICY
from suave_env.learning.training.recipes import ADAPTING, UNSTICKING, Settings
from suave_env.registry import load_game

CLONING_STEPS, PRACTICE_STEPS, SEARCH_STEPS = 300_000, 1_000_000, 1_500_000
_STEPS_PER_SECOND_OF_A_LEVEL = 40_000
_UNLIMITED_EVERY = 3  # of the worlds


def clone_bot(lab: Lab, cell: Cell, bot: str) -> Player:
    """A copy of the player that has learnt the bot's moves for the places where it is stuck."""

    def learn(ppo: Any, agent: str, envs: GameBatch, report: Callable[[float], None]) -> None:
        from suave_env.learning.training.cloning import Chaperoned, clone

        teacher = Chaperoned(ppo, load_agent(agent, envs), load_agent(bot, envs))
        clone(ppo, teacher, _bounded(cell, CLONING_STEPS), report)

    return _copy(lab, cell, ["coached", bot, CLONING_STEPS], UNSTICKING, learn)


def fine_tune(lab: Lab, cell: Cell) -> Player:
    """A copy of the player after some PPO on this level alone."""

    def learn(ppo: Any, agent: str, envs: GameBatch, report: Callable[[float], None]) -> None:
        while (done := ppo.steps / _bounded(cell, PRACTICE_STEPS)) < 1:
            ppo.improve(done)
            report(done)

    return _copy(lab, cell, ["practised", PRACTICE_STEPS], ADAPTING, learn)


def search_for_win(lab: Lab, cell: Cell) -> tuple[int, Attempt]:
    """The seed that was searched, and the first win or else the try that got furthest."""
    seed, bots = lab.seeds(1, Series.CHECKS)[0], list(lab.request.game.bots)

    def search() -> Columns:
        with cell.player.here() as agent:
            explorer = GoExplore([agent, *bots[:1]], cell.config, cell.level, seed)
        report = partial(_report, lab, f"searching level {cell.level} for a win")
        actions, is_win = explorer.run(_bounded(cell, SEARCH_STEPS), report)
        return {"actions": actions, "is_win": [is_win]}

    found = lab.remembered(_key(lab, cell, ["searched", SEARCH_STEPS]), search)
    return seed, Attempt(found["actions"], *found["is_win"])


def _copy(
    lab: Lab, cell: Cell, how: list[object], settings: Settings, learn: Callable[..., None]
) -> Player:
    """Train a copy, or take it from the cache. The caller saves its file if it is used."""

    def train() -> Columns:
        from suave_env.learning.training.ppo import PPO

        request = lab.request
        with cell.player.here() as agent, tempfile.TemporaryDirectory() as folder:
            task: Any = {"level": cell.level, "config": cell.config, "skill": (0, 1)}
            fit = arguments_for(agent, request.game)
            envs = GameBatch(request.game.name, settings.worlds, **task, **fit)
            worlds, seed = worlds_of(envs), seeds.for_training(request.seed, 0, 0)
            worlds.set_task(worlds.everyone[::_UNLIMITED_EVERY], {"skill": None})
            ppo = PPO(worlds, settings, seed, Policy.load(Path(agent)), request.threads or 2)
            learn(ppo, agent, envs, partial(_report, lab, f"fine-tuning on level {cell.level}"))
            ppo.policy().save(file := Path(folder, POLICY))
            return {"policy": [base64.b64encode(file.read_bytes()).decode()]}

    (packed,) = lab.remembered(key := _key(lab, cell, how), train)["policy"]
    file = lab.folder.resolve() / COPIES / f"level-{cell.level}-{key[:8]}" / POLICY
    return replace(cell.player, files=(Source(file, base64.b64decode(packed)),), level=cell.level)


def _key(lab: Lab, cell: Cell, how: list[object]) -> str:
    (job,) = diagnostics.unlimited(cell).jobs(lab.seeds(1, Series.CHECKS))
    return digest_of([job.key, how, lab.request.game.training_steps])


def _bounded(cell: Cell, steps: int) -> int:
    """Limit the steps by the level's length, and by the game's own training budget."""
    in_proportion = round(_STEPS_PER_SECOND_OF_A_LEVEL * cell.config.levels[cell.level].time_limit)
    return min(steps, in_proportion, load_game(cell.config.game).training_steps)


def _report(lab: Lab, note: str, share: float) -> None:
    lab.request.progress(share, note)
