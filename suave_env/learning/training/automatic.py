"""Training `learned` for a game that has no policy, once for each version of its rules."""

import shutil
from collections.abc import Callable

from filelock import FileLock

from suave_env.engine.config_io import load
from suave_env.engine.game import Game
from suave_env.engine.storage import write_atomically
from suave_env.envs.single import GameEnv
from suave_env.learning.agents import LEARNED, learned_policy
from suave_env.learning.training.plan import POLICY, Plan
from suave_env.learning.training.recipes import NATIVE


def prepare_agent(name: str, game: Game, report: Callable[[float, str], None]) -> None:
    """Train the agent, if it is `learned` and there is none yet. A stopped training goes on."""
    if name.strip().lower() != LEARNED or (policy := learned_policy(game)).exists():
        return
    GameEnv(game.name, level="all").reset(seed=0)  # a rule that cannot compile is the first news
    from suave_env.learning.training import runs

    config, folder = load(game), policy.with_suffix("")
    plan = Plan(
        game=game.name,
        algo=NATIVE,
        steps=game.training_steps,
        levels=tuple(config.levels),
        skill=(0.0, 1.0),
        agent=None,
        seed=0,
        seeds=1,
        episodes=1,
        config=config.to_dict(),
        curriculum=game.rooms is not None,
    )
    policy.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(policy.with_name(".lock")):  # another process may be training the same
        if not policy.exists():
            if not (folder / plan.checkpoint).exists():
                runs.begin(plan, folder, force=True)
            runs.carry_out(
                plan, folder, lambda share, _: report(share, "training a policy for these rules")
            )
            write_atomically(policy, (folder / POLICY).read_bytes())
            shutil.rmtree(folder, ignore_errors=True)
