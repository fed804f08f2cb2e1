"""The compiled loops that reset and step an array of worlds, for any game."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.compiling import compile_loop, rule
from suave_env.engine.game import BaseObservation, Game
from suave_env.engine.limits import InputQueue, Limits, deliver, observe_limits, reset_inputs
from suave_env.engine.outcome import Outcome
from suave_env.engine.prefetching import busy_offsets, prefetch
from suave_env.engine.records import Array, Record, dtype_of
from suave_env.engine.rng import Rng, random_bits, random_share, uniform
from suave_env.engine.world import BaseInfo, BaseWorld
from suave_env.parts.raster import clear, strip


class StageRow(Record):
    """One level of one config, in the table that worlds draw from."""

    level: int
    drawn_below: float  # the summed chance of this row and those before it in its task
    worst: Limits
    best: Limits
    params: Record


class Draw(Record):
    """What a world draws its next episode from: a run of the stage table and a range of skill."""

    first_stage: int
    stage_count: int
    skill_low: float
    skill_high: float


class Slot(Record):
    """A world, and what the engine keeps beside it."""

    draw: Draw
    episodes: Rng
    seed: np.uint64  # of this episode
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
    reset_world, tick, observe, report_on = game.reset, game.tick, game.observe, game.report
    paint_world, busy = game.paint, busy_offsets(dtype_of(Slot, world=game.world))

    def reset(indices: Any, slots: Array[Slot], stages: Array[StageRow]) -> None:
        for n in range(len(indices)):
            slot = slots[indices[n]]
            # Three draws whatever the task, so that a change of task leaves the seeds alone.
            slot.stage = _draw_stage(slot, stages)
            skill = uniform(slot.episodes, slot.draw.skill_low, slot.draw.skill_high)
            slot.seed = random_bits(slot.episodes)
            slot.steps = slot.world.tick = slot.world.event_count = 0
            slot.total_reward = 0.0
            slot.running = True
            slot.world.outcome = Outcome.RUNNING
            stage = stages[slot.stage]
            reset_inputs(slot.inputs, stage.worst, stage.best, skill, slot.seed)
            reset_world(slot.world, stage.params, slot.seed)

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
                    prefetch(following, busy, nth, ticks + 1)
                    command = deliver(slot.inputs, commands[i], world.tick)
                    world.tick += 1
                    tick(world, command, stage.params)
                    if world.outcome != Outcome.RUNNING:
                        break
                slot.steps += 1
                slot.running = world.outcome == Outcome.RUNNING and slot.steps < max_steps
            prefetch(following, busy, ticks, ticks + 1)
            observe(world, slot.inputs, stage.params, observations[i])
            observe_limits(slot.inputs, world.tick, observations[i].limits)
            report.reward = report_on(world, stage.params, report.info)
            report.terminated = world.outcome != Outcome.RUNNING
            report.truncated = not slot.running and not report.terminated
            report.info.level = stage.level
            report.info.time_left = world.ticks_left / TICKS_PER_SECOND
            report.info.outcome = world.outcome
            slot.total_reward += report.reward

    def paint(
        indices: Any, slots: Array[Slot], stages: Array[StageRow], limits: Any, frames: Any
    ) -> None:
        """`limits` has a row of each world's observed limits."""
        for n in range(len(indices)):
            i = indices[n]
            slot, frame = slots[i], frames[i]
            clear(frame)
            paint_world(slot.world, stages[slot.stage].params, frame)
            strip(frame, limits[i])

    return Loops(*(compile_loop(loop, game.package) for loop in (reset, step, paint)))
