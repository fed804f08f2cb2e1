"""The compiled loops that reset and step an array of worlds, for any game."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import rule
from suave_env.engine.default_rules import cleared_spans, rules_of
from suave_env.engine.game import BaseObservation, Game
from suave_env.engine.limits import InputQueue, deliver, observe_limits, reset_inputs
from suave_env.engine.outcome import Outcome
from suave_env.engine.prefetching import busy_offsets, prefetch
from suave_env.engine.records import Array, Record, dtype_of, offset_of
from suave_env.engine.rng import Rng, random_bits, random_share, seed_rng, uniform
from suave_env.engine.shapes import Shapes, clear, paint_limits
from suave_env.engine.world import BaseInfo, BaseWorld

_WORLDS_RNG = 1 << 30  # clear of the purposes that games count from 0


class StageRow(Record):
    """One level of one config, in the table that worlds draw from."""

    level: int
    drawn_below: float  # the summed chance of this row and those before it in its task
    params: Record


class Draw(Record):
    """What a world draws its next episode from: rows of the stage table, and a range of skill."""

    first_stage: int
    stage_count: int
    skill_low: float
    skill_high: float


class Slot(Record):
    """A world, and what the engine keeps beside it."""

    draw: Draw
    episodes: Rng
    stage: int
    steps: int
    total_reward: float
    running: bool
    inputs: InputQueue
    world: BaseWorld


class Report(Record):
    reward: float
    terminated: bool
    truncated: bool
    info: BaseInfo


class Loops(NamedTuple):
    reset: Callable[..., None]
    step: Callable[..., None]
    paint: Callable[..., None]


@rule
def _draw_stage(slot: Slot, stages: Array[StageRow]) -> int:
    share = random_share(slot.episodes)
    low = slot.draw.first_stage
    high = low + slot.draw.stage_count - 1
    while low < high:
        middle = (low + high) // 2
        if share < stages[middle].drawn_below:
            high = middle
        else:
            low = middle + 1
    return low


@cache
def loops_of(game: Game) -> Loops:
    """The game's loops. Each takes the indices of the slots to work on."""
    # Numba can only close over plain functions.
    reset_world, tick = game.reset, game.tick
    count_down, observe, report_on, _, _, paint_world, prefetch_pools = rules_of(game)
    start = offset_of(dtype_of(Slot, world=game.world_record), "world")
    busy, spans = busy_offsets(game.world_record, start), cleared_spans(game.world_record, start)

    def reset(indices: Any, slots: Array[Slot], stages: Any, memory: Any) -> None:
        """`memory` has a row of bytes for each slot."""
        for n in range(len(indices)):
            slot, row = slots[indices[n]], memory[indices[n]]
            for span in range(len(spans)):
                for byte in range(spans[span, 0], spans[span, 1]):
                    row[np.uint64(byte)] = 0
            # Three draws whatever the task, so that a change of task leaves the seeds alone.
            slot.stage = _draw_stage(slot, stages)
            skill = uniform(slot.episodes, slot.draw.skill_low, slot.draw.skill_high)
            world, params = slot.world, stages[slot.stage].params
            world.seed, world.ticks_left = random_bits(slot.episodes), params.level.time_limit
            slot.steps, slot.total_reward, slot.running = 0, 0.0, True
            seed_rng(world.rng, world.seed, _WORLDS_RNG)
            reset_inputs(slot.inputs, params.skill.worst, params.skill.best, skill, world.seed)
            reset_world(world, params)

    def step(
        indices: Any,
        slots: Array[Slot],
        stages: Array[StageRow],
        commands: Array[int],
        observations: Array[BaseObservation],
        reports: Array[Report],
        ticks: int,
        max_steps: int,
    ) -> None:
        """Play `ticks` ticks of each running world, and look at it. With 0 ticks, only look."""
        for n in range(len(indices)):
            i = indices[n]
            following = slots[indices[min(n + 1, len(indices) - 1)]]
            slot, report = slots[i], reports[i]
            world, stage = slot.world, stages[slot.stage]
            if ticks > 0 and slot.running:
                world.event_count = 0
                for nth in range(ticks):
                    prefetch(following, busy, nth, ticks)
                    command = deliver(slot.inputs, commands[i], world.tick)
                    world.tick += 1
                    world.ticks_left -= 1
                    count_down(world)
                    tick(world, command, stage.params)
                    if world.outcome == Outcome.RUNNING and world.ticks_left <= 0:
                        world.outcome = Outcome.TIMEOUT
                    if world.outcome != Outcome.RUNNING:
                        break
                slot.steps += 1
                slot.running = world.outcome == Outcome.RUNNING and slot.steps < max_steps
            prefetch_pools(following.world)
            if len(observations):
                observe(world, stage.params, observations[i], slot.inputs)
                observe_limits(slot.inputs, world.tick, observations[i].limits)
            report.reward = report_on(world, stage.params, report.info)
            report.terminated = world.outcome != Outcome.RUNNING
            report.truncated = not slot.running and not report.terminated
            report.info.level = stage.level
            report.info.time_left = world.ticks_left / TICKS_PER_SECOND
            report.info.outcome = world.outcome
            slot.total_reward += report.reward

    def paint(
        indices: Any,
        slots: Array[Slot],
        stages: Array[StageRow],
        limits: Any,
        frames: Any,
        scratch: Array[Shapes],
    ) -> None:
        """`limits` has a row of each world's observed limits."""
        for n in range(len(indices)):
            i = indices[n]
            slot, frame = slots[i], frames[i]
            clear(frame)
            paint_world(slot.world, stages[slot.stage].params, frame, scratch[0])
            paint_limits(frame, limits[i])

    return Loops(game.compiled(reset), game.compiled(step), game.compiled(paint))
