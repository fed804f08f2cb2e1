"""Cells and jobs, a study's units of work. A job's result depends only on its fields."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from suave_env.balance.players import Player
from suave_env.balance.provenance import LIBRARIES, code_of, noting_reads
from suave_env.balance.trust import UNDOUBTED, Trust
from suave_env.engine.clock import to_seconds
from suave_env.engine.config.schema import LABELS, GameConfig
from suave_env.engine.outcome import Outcome
from suave_env.engine.params import params_digest
from suave_env.engine.progression import CarryKeys
from suave_env.envs.replays.replay import Replay
from suave_env.envs.world_view import WorldView
from suave_env.learning.episodes import Pilot, play_episodes
from suave_env.registry import is_game, load_game

Columns = dict[str, list[Any]]

EPISODES_PER_JOB = 400

CARRY_ON, REACHED, MAP = INNER_COLUMNS = "_carry_on", "_reached", "_map"
"""Extra columns of a job with carries: the carry at the end, the last checkpoint and the map."""


@dataclass(frozen=True, eq=False)
class Cell:
    """One player on one level of one variant of the config."""

    variant: str
    config: GameConfig
    level: int
    player: Player
    skill: float | None
    trust: Trust = UNDOUBTED
    testers: tuple[float, ...] = ()
    """If given, the episodes are played at each of these skills in turn. `skill` is their mean."""
    retries: bool = False
    """Whether a loss is followed by another try, from the last checkpoint."""

    def skill_for(self, seed: int) -> float | None:
        return self.testers[seed % len(self.testers)] if self.testers else self.skill

    def pilot(self, seed: int) -> Pilot:
        with self.player.here() as agent:
            return Pilot(agent, self.config, self.level, seed, self.skill)

    def replay(self, seed: int) -> Replay:
        """Play one episode again, and record it."""
        return replace(self.pilot(seed).play_out(), player=self.player.label)

    def jobs(
        self, seeds: Sequence[int], carries: Sequence[CarryKeys | None] | None = None
    ) -> list["Job"]:
        """Split the episodes into jobs. With a carry for each seed, they add `INNER_COLUMNS`."""
        config, game = self.config.for_level(self.level), load_game(self.config.game)
        made_of = code_of(game), "" if game.is_shipped else params_digest(config, self.level)
        by_skill: dict[float | None, list[int]] = {}
        for index, seed in enumerate(seeds):
            by_skill.setdefault(self.skill_for(seed), []).append(index)
        return [
            Job(
                config,
                self.level,
                self.player,
                skill,
                tuple(seeds[index] for index in part),
                tuple(carries[index] for index in part) if carries else (),
                *made_of,
            )
            for skill, own in by_skill.items()
            for part in (
                own[i : i + EPISODES_PER_JOB] for i in range(0, len(own), EPISODES_PER_JOB)
            )
        ]


@dataclass(frozen=True)
class Job:
    config: GameConfig
    level: int
    player: Player
    skill: float | None
    seeds: tuple[int, ...]
    carries: tuple[CarryKeys | None, ...]
    code: list[str]
    params: str

    @property
    def key(self) -> str:
        """The cache key: a digest of everything known to affect the result."""
        player, rules = (self.player.name, self.player.digests), self.config.to_dict()
        for key in LABELS:
            rules["levels"][str(self.level)].pop(key, None)
        facts = [
            self.code,
            self.params,
            LIBRARIES,
            json.dumps(rules),  # as text, since the order of its tables counts
            self.level,
            player,
            self.skill,
            self.seeds,
            self.carries,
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
        ends = play_episodes(name, job.config, job.level, job.skill, job.seeds, job.carries)
        rows = [
            _row(job.seeds[n], end) | (_carry_columns(job.carries[n], end) if job.carries else {})
            for n, end in enumerate(ends)
        ]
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


def _carry_columns(carry: CarryKeys | None, end: WorldView) -> dict[str, Any]:
    game, world = end.game, end.world
    reached, carry_on = game.progression.last_checkpoint(world)
    if end.outcome is Outcome.WON:
        carry_on = game.carrying.read(world) if game.carrying else None
    return {
        "carry": json.dumps(carry) if carry else "",
        CARRY_ON: json.dumps(carry_on),
        REACHED: reached,
        MAP: game.rooms.name(end.stage.config, int(game.rooms.index(world))) if game.rooms else "",
    }
