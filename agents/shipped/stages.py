"""Training in stages, with the native learner. A stopped run goes on from its last finished stage.

Each episode draws a config of one level, and a skill. These scripts make the package's own
policies, and so may use more than its public interface.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import gymnasium as gym
from configs import Tree

import suave_env
from suave_env import Outcome
from suave_env.engine.config_io import WHOLE
from suave_env.envs.world_view import WorldView
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.cloning import Chaperoned, clone
from suave_env.learning.training.ppo import PPO
from suave_env.learning.training.recipes import CLONING, NATIVE_FINE_TUNING, UNSTICKING, Settings
from suave_env.registry import find

WORLDS = Settings().worlds
UNLIMITED_WORLDS = 48
CONFIGS = 180
STEPS_PER_DRAW = 2_000_000
KEPT_SHARE = 1 / 3

IMPROVING = replace(
    NATIVE_FINE_TUNING,
    rollout_steps=128,
    epochs=1,
    entropy_weight=0.003,
    muon_rate=0.004,
    adam_rate=5e-4,
    critic_rates=(0.02, 0.003),
    critic_first=0.02,
)
TEACHING = replace(UNSTICKING, muon_rate=0.01, adam_rate=0.001)

Teacher = Callable[[Any, list[str]], Any]
"""It takes a policy and the names of the observation."""


@dataclass(frozen=True)
class Run:
    game: str
    draw_config: Callable[[random.Random], Tree]
    args: argparse.Namespace
    learner: type[PPO] = PPO

    def saved_by(self, stage: str) -> Path:
        return Path(self.args.out, stage, "policy.npz")

    def configs(self, chance: random.Random, count: int) -> list[Any]:
        drawn = ({WHOLE: self.draw_config(chance)} for _ in range(count))
        return [suave_env.load_config(self.game, each) for each in drawn]

    def new_worlds(
        self, configs: list[Any] | None = None, unlimited: int = UNLIMITED_WORLDS
    ) -> Any:
        """`unlimited` of them have no human limits."""
        env_id = find(self.game).env_id
        envs = gym.make_vec(env_id, WORLDS, level="all", skill=(0, 1), config=configs)
        worlds = worlds_of(envs)
        worlds.set_task(worlds.everyone[:: WORLDS // unlimited], {"skill": None})
        return envs

    def new_ppo(self, envs: Any, settings: Settings, stage: str, after: Path | None) -> PPO:
        seed = random.Random(f"{self.args.seed} {stage}").getrandbits(40)
        start = Policy.load(after) if after else None
        return self.learner(worlds_of(envs), settings, seed, start, self.args.threads)

    def finish(self, ppo: PPO, stage: str) -> Path:
        for path in (self.args.out / "policy.npz", self.saved_by(stage)):
            ppo.policy().save(path)
        return self.saved_by(stage)

    def cloned(self, steps: int, hidden: tuple[int, ...] = Settings().hidden) -> Path:
        """A start for games whose levels are too long to stumble through: a clone of `scripted`."""
        if self.saved_by("clone").exists():
            return self.saved_by("clone")
        envs = self.new_worlds(self.configs(random.Random(self.args.seed), self.args.configs))
        pupil = self.new_ppo(
            envs, replace(CLONING, entropy_weight=0.1, hidden=hidden), "clone", None
        )
        clone(pupil, suave_env.load_agent("scripted", envs), round(steps * self.args.share))
        return self.finish(pupil, "clone")

    def improved(
        self,
        after: Path | None,
        steps: int,
        settings: Settings,
        stage: str = "ppo",
        unlimited: int = UNLIMITED_WORLDS,
    ) -> Path:
        """Now and then, this keeps the configs that teach most, and draws the rest anew."""
        if self.saved_by(stage).exists():
            return self.saved_by(stage)
        ppo = self.new_ppo(self.new_worlds(None, unlimited), settings, stage, after)
        chance, total = random.Random(f"{self.args.seed} {stage}"), round(steps * self.args.share)
        endings: defaultdict[int, Counter[Outcome]] = defaultdict(Counter)

        def note(end: WorldView) -> None:
            endings[id(end.stage.whole_config)][end.outcome] += 1

        kept: list[Any] = []
        while ppo.steps < total:
            endings.clear()
            configs = kept + self.configs(chance, self.args.configs - len(kept))
            ppo.worlds.set_task(ppo.worlds.everyone, {"config": configs})
            due = min(total, ppo.steps + STEPS_PER_DRAW)
            while ppo.steps < due:
                ppo.improve(ppo.steps / total, note)
            ppo.policy().save(self.args.out / stage / "checkpoints" / f"{ppo.steps}.npz")
            fresh = sum((endings[id(each)] for each in configs[len(kept) :]), Counter[Outcome]())
            wins, timeouts = (
                fresh[way] / max(1, fresh.total()) for way in (Outcome.WON, Outcome.TIMEOUT)
            )
            shares = f"{wins:.0%} wins and {timeouts:.1%} timeouts"
            print(f"{stage}: {ppo.steps:,} steps; on new configs, {shares}", flush=True)
            ranked = sorted(
                configs[len(kept) :], key=lambda each: -_learnability(endings[id(each)])
            )
            kept = ranked[: int(KEPT_SHARE * len(configs))]
        return self.finish(ppo, stage)

    def taught(self, after: Path, steps: int, teacher: Teacher, model: Path) -> Path:
        """A clone of a `teacher` that wraps the policy in `model`."""

        def wrapped(pupil: PPO, envs: Any) -> Any:
            return teacher(suave_env.load_agent(model, envs), list(pupil.worlds.observation_names))

        return self._recloned("taught", after, steps, TEACHING, wrapped)

    def unstuck(self, after: Path, steps: int, teacher: Teacher) -> Path:
        """A clone of a `teacher` that wraps the policy, but of `scripted` wherever it is stuck."""

        def chaperoned(pupil: PPO, envs: Any) -> Chaperoned:
            policy, helper = (suave_env.load_agent(name, envs) for name in (after, "scripted"))
            return Chaperoned(pupil, teacher(policy, list(pupil.worlds.observation_names)), helper)

        return self._recloned("unstuck", after, steps, UNSTICKING, chaperoned)

    def _recloned(
        self,
        stage: str,
        after: Path,
        steps: int,
        settings: Settings,
        teach: Callable[[PPO, Any], Any],
    ) -> Path:
        if self.saved_by(stage).exists():
            return self.saved_by(stage)
        configs = self.configs(random.Random(self.args.seed + 1), 4 * self.args.configs)
        envs = self.new_worlds(configs, unlimited=WORLDS // 2)
        pupil = self.new_ppo(envs, settings, stage, after)
        clone(pupil, teach(pupil, envs), round(steps * self.args.share))
        return self.finish(pupil, stage)


def _learnability(endings: Counter[Outcome]) -> float:
    """Highest for a level that is won half the time, and more if the losses are stalls."""
    won, stalled = (
        endings[way] / max(1, endings.total()) for way in (Outcome.WON, Outcome.TIMEOUT)
    )
    return won * (1 - won + 4 * stalled)


def start(
    description: str | None,
    game: str,
    draw_config: Callable[[random.Random], Tree],
    learner: type[PPO] = PPO,
) -> Run:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--start", type=Path, help="a policy to improve, in place of the first stage"
    )
    parser.add_argument("--share", type=float, default=1.0, help="of each stage's steps")
    parser.add_argument("--configs", type=int, default=CONFIGS, help="to draw from at a time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path(f"run-{game}"))
    return Run(game, draw_config, parser.parse_args(), learner)
