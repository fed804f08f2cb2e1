"""An array of worlds: the state behind a single environment, a batch, and the SB3 adapter."""

import errno
import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from suave_env.engine.config.sections import ConfigKeyError, Section
from suave_env.engine.errors import shown
from suave_env.engine.game import Game
from suave_env.engine.ids import plain_name
from suave_env.engine.loops import Report, Slot, loops_of
from suave_env.engine.outcome import Outcome
from suave_env.engine.records import dtype_of, leaf_names, zeroed
from suave_env.engine.scenes import assign, checked_scene
from suave_env.engine.shapes import FRAME_SIDE, Shapes
from suave_env.envs.actions import Commands, actions_of
from suave_env.envs.arguments import Interface
from suave_env.envs.snapshots import Snapshot
from suave_env.envs.tasks import LevelTable, Stage, Task
from suave_env.envs.threads import ThreadGuard, Threads
from suave_env.envs.world_view import WorldView
from suave_env.registry import load_game

Indices = NDArray[np.int64]

NO_STEP_LIMIT = 1 << 62

_FRAME = (FRAME_SIDE, FRAME_SIDE, 3)


class Outputs:
    """Where a step writes: an observation and a report for each world."""

    def __init__(self, game: Game, count: int, *, pixels: bool) -> None:
        self.records = np.empty(count, dtype_of(game.observation))
        self.reports = np.empty(count, dtype_of(Report, info=game.info))
        self.rows = self.records.view(np.float32).reshape(count, -1)
        self.observations: NDArray[Any] = (
            np.empty((count, *_FRAME), np.uint8) if pixels else self.rows
        )


class Worlds:
    def __init__(
        self,
        game: Game,
        interface: Interface,
        tasks: Sequence[Task],
        max_steps: int = NO_STEP_LIMIT,
        threads: int = 1,
    ) -> None:
        """One world for each of `tasks`. None runs until it is reset."""
        self.game, self.interface, self.max_steps = game, interface, max_steps
        self.actions = actions_of(game.controls, interface.action_type)
        self._pixels = interface.obs_type == "pixels"
        self.threads = Threads.for_batch(threads, len(tasks), pixels=self._pixels)
        self.observation_names = () if self._pixels else tuple(leaf_names(game.observation))
        self.everyone = np.arange(len(tasks), dtype=np.int64)
        self.guard = ThreadGuard()
        self._slot_dtype = dtype_of(Slot, world=game.world_record)
        try:
            self.slots = zeroed(len(tasks), self._slot_dtype)
        except OSError:
            raise OSError(errno.ENOMEM, self._too_large()) from None
        self._words = self.slots.view(np.uint64).reshape(len(tasks), -1)
        self._bytes = self._words.view(np.uint8)
        self.loops = loops_of(game)
        self.level_table = LevelTable(game, self.slots, tasks, [task.stages[0] for task in tasks])
        self.started = np.zeros(len(tasks), np.bool_)
        self._no_commands = np.zeros(len(tasks), np.int64)

    def observation_space(self) -> spaces.Space[Any]:
        if self._pixels:
            return spaces.Box(0, 255, _FRAME, np.uint8)
        return spaces.Box(-1.0, 1.0, (len(self.observation_names),), np.float32)

    def outputs(self) -> Outputs:
        try:
            return Outputs(self.game, len(self.slots), pixels=self._pixels)
        except MemoryError:
            raise MemoryError(self._too_large()) from None

    def step(self, indices: Indices, commands: Commands, out: Outputs) -> None:
        """Step those of these worlds that are running. `commands` has an entry for every world."""
        self._run(indices, commands, out, self.interface.frame_skip)

    def look(self, indices: Indices, out: Outputs) -> None:
        self._run(indices, self._no_commands, out, 0)

    def next_episode(self, indices: Indices) -> None:
        """The plain reset that follows an episode's end."""
        self.loops.reset(indices, self.slots, self.level_table.table, self._bytes)

    def reset(self, indices: Indices, seeds: Sequence[int | None], options: dict[str, Any]) -> None:
        """Reset these worlds, with a seed for each. After an error, all is as it was."""
        carry = self.game.checked_carry(options.get("carry"))
        tasks = self.level_table.tasks
        if "level" in options:
            self.set_task(indices, {"level": options["level"]})
        try:
            if "scene" in options:
                self._reset_to_scene(indices, seeds, carry, options["scene"])
            else:
                self._start(indices, seeds, carry)
            self.started[indices] = True
        finally:
            if "level" in options:
                self._rebuild_table(tasks, self._playing())

    def set_task(self, indices: Indices, changes: dict[str, Any]) -> None:
        tasks = list(self.level_table.tasks)
        changed = {old: old.changed(self.game, changes) for old in {tasks[i] for i in indices}}
        for i in indices:
            tasks[i] = changed[self.level_table.tasks[i]]
        self.set_tasks(tasks)

    def set_tasks(self, tasks: Sequence[Task]) -> None:
        """One for each world, from its next reset on."""
        self._rebuild_table(tasks, self._playing())

    def world_view(self, index: int) -> WorldView:
        slots, table = self.slots.view(), self.level_table.table.view()
        slots.flags.writeable = table.flags.writeable = False
        row = slots[index]["stage"]
        return WorldView(
            self.game, self.level_table.stages[row], slots[index], table[row]["params"]
        )

    def ending(self, index: int, *, uniform: bool = False) -> dict[str, Any]:
        """What the last step of an episode adds to `info`.

        If `uniform`, its keys are the same for any world at any step, won or not.
        """
        slot = self.slots[index]
        world, config = slot["world"], self.level_table.stages[slot["stage"]].config
        won = int(world["outcome"]) == Outcome.WON
        stats = self.game.stats(world, config)
        ending = {
            "is_success": won,
            "stats": self.level_table.no_stats | stats if uniform else stats,
        }
        if self.game.carrying and (won or uniform):
            ending["carry"] = self.game.carrying.read(world)
        return ending

    def snapshot(self, index: int) -> Snapshot:
        return Snapshot.of(self.level_table.stages[self.slots["stage"][index]], self._words[index])

    def restore(self, indices: Sequence[int], snapshots: Sequence[Snapshot]) -> None:
        """Put worlds back to snapshots. The task that each draws from at a reset stays as it is."""
        for snapshot in snapshots:
            if not isinstance(snapshot, Snapshot):
                raise ValueError(f"a state must come from clone_state(), not {shown(snapshot)}")
            if (
                plain_name(snapshot.stage.config.game) != self.game.name
                or snapshot.word_count != self._words.shape[1]
            ):
                raise ValueError("this state is from another game or another release")
        playing = self._playing()
        same_stages = all(
            playing[i] is each.stage for i, each in zip(indices, snapshots, strict=True)
        )
        draws, rows = self.slots["draw"].copy(), self.slots["stage"].copy()
        for index, snapshot in zip(indices, snapshots, strict=True):
            snapshot.write_to(self._words[index])
            playing[index] = snapshot.stage
            self.started[index] = True
        if same_stages:  # the quick way, which search takes at every node
            self.slots["draw"], self.slots["stage"] = draws, rows
        else:
            self._rebuild_table(self.level_table.tasks, playing)

    def __reduce__(self) -> tuple[Any, ...]:
        # Arrays are rebuilt rather than copied: Numba is slow to recognise a copied dtype.
        setup = (self.game.name, self.interface, self.level_table.tasks, self.max_steps)
        started = np.flatnonzero(self.started).tolist()
        return _rebuild, (*setup, self.threads, started, [self.snapshot(i) for i in started])

    def _too_large(self) -> str:
        count, seen = len(self.everyone), self.observation_space().sample().nbytes
        size = count * (self._slot_dtype.itemsize + seen) / 1e9
        return f"not enough memory for num_envs={count:,}, which reserves {size:.1f} GB; use fewer"

    def _run(self, indices: Indices, commands: Commands, out: Outputs, ticks: int) -> None:
        self.threads.run(self.run_here, indices, commands, out, ticks)

    def run_here(self, indices: Indices, commands: Commands, out: Outputs, ticks: int) -> None:
        """Play on this thread. A single environment calls it directly, which is quicker."""
        slots, table = self.slots, self.level_table.table
        self.loops.step(
            indices, slots, table, commands, out.records, out.reports, ticks, self.max_steps
        )
        if self._pixels:
            width = out.records.dtype["limits"].itemsize // out.rows.itemsize  # they come first
            limits, scratch = out.rows[:, :width], np.empty(1, dtype_of(Shapes))
            self.loops.paint(indices, slots, table, limits, out.observations, scratch)

    def step_arguments(self, commands: Commands, out: Outputs) -> tuple[Any, ...]:
        """The arguments of the compiled step, after the indices."""
        table, ticks = self.level_table.table, self.interface.frame_skip
        return self.slots, table, commands, out.records, out.reports, ticks, self.max_steps

    def _seed(self, indices: Indices, seeds: Sequence[int | None]) -> None:
        states = self.slots["episodes"]["state"]
        for index, seed in zip(indices.tolist(), seeds, strict=True):
            if seed is not None:
                states[index] = seed % (1 << 64)
            elif not self.started[index]:
                states[index] = secrets.randbits(64)

    def _start(self, indices: Indices, seeds: Sequence[int | None], carry: Section | None) -> None:
        self._seed(indices, seeds)
        self.next_episode(indices)
        if carry is not None and self.game.carrying:
            for index in indices:
                slot = self.slots[index]
                self.game.carrying.give(
                    slot.world, self.level_table.table[slot.stage].params, carry
                )

    def _reset_to_scene(
        self, indices: Indices, seeds: Sequence[int | None], carry: Section | None, given: object
    ) -> None:
        before = [self.snapshot(index) for index in indices]
        started = self.started.copy()
        self._start(indices, seeds, carry)
        try:
            game, table = self.game, self.level_table
            check = cache(
                lambda row: checked_scene(game.scene or game.world, given, table.stages[row].config)
            )
            for index in indices:
                slot = self.slots[index]
                scene, world = check(slot.stage), slot.world
                if game.set_scene:
                    game.set_scene(
                        world,
                        table.table[slot.stage].params,
                        table.stages[slot.stage].config,
                        scene,
                    )
                else:
                    assign(world, scene)
                world.ticks_left = scene.ticks_left or world.ticks_left
        except ConfigKeyError as error:
            self.restore(indices.tolist(), before)
            self.started = started
            raise ValueError(f"scene: {error}") from None

    def _playing(self) -> list[Stage]:
        return [self.level_table.stages[row] for row in self.slots["stage"].tolist()]

    def _rebuild_table(self, tasks: Sequence[Task], playing: Sequence[Stage]) -> None:
        self.level_table = LevelTable(self.game, self.slots, tasks, playing)


def _rebuild(
    game: str,
    interface: Interface,
    tasks: Sequence[Task],
    max_steps: int,
    threads: Threads,
    started: list[int],
    snapshots: list[Snapshot],
) -> Worlds:
    worlds = Worlds(load_game(game), interface, tasks, max_steps)
    worlds.threads = threads
    worlds.restore(started, snapshots)
    return worlds
