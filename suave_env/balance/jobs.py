"""A study's unit of work: some episodes of one cell. Its result depends on nothing else."""

import hashlib
import json
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from suave_env.balance.players import Player
from suave_env.balance.provenance import LIBRARIES, code_of, noting_reads
from suave_env.balance.trust import UNDOUBTED, Trust
from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.outcome import Outcome
from suave_env.engine.params import params_digest
from suave_env.envs.world_view import WorldView
from suave_env.learning.episodes import play_episodes
from suave_env.registry import is_game, load_game

Columns = dict[str, list[Any]]

EPISODES_PER_JOB = 400


@dataclass(frozen=True, eq=False)
class Cell:
    """One player on one level of one variant of the config."""

    variant: str
    config: GameConfig
    level: int
    player: Player
    skill: float | None
    trust: Trust = UNDOUBTED

    def jobs(self, seeds: range) -> list["Job"]:
        config = self.config.for_level(self.level)
        parts = (seeds[i : i + EPISODES_PER_JOB] for i in range(0, len(seeds), EPISODES_PER_JOB))
        game = load_game(config.game)
        made_of = code_of(game), "" if game.is_shipped else params_digest(config, self.level)
        return [Job(config, self.level, self.player, self.skill, part, *made_of) for part in parts]


@dataclass(frozen=True)
class Job:
    config: GameConfig
    level: int
    player: Player
    skill: float | None
    seeds: range
    code: list[str]
    params: str

    @property
    def key(self) -> str:
        """The same for two jobs only if their results are, as far as is known before they play."""
        player, rules = (self.player.name, self.player.digests), self.config.to_dict()
        rules["levels"][str(self.level)].pop("target", None)
        facts = [
            self.code,
            self.params,
            LIBRARIES,
            json.dumps(rules),  # as text, since the order of its tables counts
            self.level,
            player,
            self.skill,
            repr(self.seeds),
        ]
        return digest_of(facts)


def run_job(job: Job) -> Columns:
    if not is_game(job.config.game):
        raise ValueError(f"a worker does not have the game {job.config.game}; install it there")
    if job.code != code_of(load_game(job.config.game)):
        raise ValueError(
            "a worker has other code than this study; install the same package, and restart it"
        )
    player = job.player
    with player.here() as name, noting_reads() if player.runs_user_code else nullcontext():
        ends = play_episodes(name, job.config, job.level, job.skill, job.seeds)
        rows = [_row(seed, end) for seed, end in zip(job.seeds, ends, strict=True)]
    player.check_modules()
    return {key: [row[key] for row in rows] for key in rows[0]}


def digest_of(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _row(seed: int, end: WorldView) -> dict[str, Any]:
    (hp, x, y), (width, height) = end.player, end.size
    return {
        "seed": seed,
        "outcome": end.outcome.name.lower(),
        "seconds": round(to_seconds(end.tick), 3),
        "steps": int(end.slot["steps"]),
        "return": round(end.total_reward, 6),
        "hp": int(end.outcome is not Outcome.DIED) if hp is None else hp,
        **end.stats(),
        "end_x": round(x / width, 4),
        "end_y": round(min(1.0, y / height), 4),
    }
