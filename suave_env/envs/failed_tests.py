"""What the pytest plugin adds to a failed test: the last events, and a command that plays it."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from suave_env.engine.clock import to_seconds
from suave_env.envs.rehearsal import RECENT, Rehearsal
from suave_env.envs.replay_tests import as_seconds, own_game_path
from suave_env.envs.replays.files import SUFFIX, save_replay
from suave_env.envs.replays.recorder import Recorder
from suave_env.envs.replays.replay import TEST, Replay
from suave_env.envs.single import world_view_of
from suave_env.registry import id_of


def explain(name: str, identity: str, folder: Callable[[], Path]) -> Iterator[tuple[str, str]]:
    """A title and a text for each rehearsal that a test played last. Replays go in `folder()`."""
    words = re.sub(r"[^A-Za-z0-9]+", "_", name)[:60]
    for nth, game in enumerate(RECENT):
        digest = hashlib.sha256(ascii((identity, nth)).encode()).hexdigest()[:8]
        try:
            replay = _replay_of(game, TEST + name)
            save_replay(replay, path := folder() / f"{words}-{digest}{SUFFIX}")
            playing = ["To watch it:", f"  {_watch_command(game, path)}"]
        except Exception as error:  # one that left a hook would end the user's whole test run
            playing = [f"It cannot be watched: {error}"]
        view = world_view_of(game.env)
        title = f"{id_of(view.stage.whole_config.game)}, level {view.stage.level}"
        state = f"{title}: {view.outcome.name.lower()} at {to_seconds(view.tick):.2f} s"
        yield state, "\n".join([*_event_lines(game), *playing])


def _event_lines(game: Rehearsal) -> list[str]:
    lines = [
        f"  {to_seconds(tick):6.2f} s  tick {tick:<5} {kind:<12} "
        f"x={x:<8.6g} y={y:<8.6g} amount={amount:g}"
        for kind, tick, x, y, amount in game._history.last_events
    ]
    return ["Last events:", *lines] if lines else ["No events."]


def _replay_of(game: Rehearsal, player: str) -> Replay:
    """Plays the test's commands again, so that a test that passes pays for no recording."""
    history, live = game._history, world_view_of(game.env)
    start = live.stage.whole_config, live.stage.level, history.seed, history.carry, history.scene
    run = Recorder(*start, skill=history.skill)
    for action in history.actions:
        if not run.finished:
            run.step(action)
    again = run.world_view
    if (again.tick, again.checksum(), again.describe()) != (
        live.tick,
        live.checksum(),
        live.describe(),
    ):
        raise ValueError(
            "its seed and commands do not repeat it, "
            "as when a test steps or resets `env` itself, or a rule raises an error"
        )
    if not run.tick:
        run.idle()  # a replay has at least one tick
    return run.replay(player)


def _watch_command(game: Rehearsal, replay: Path) -> str:
    found = shutil.which("suave")  # which is not on the PATH after `.venv/bin/pytest`
    is_ours = found is not None and Path(found).parent == Path(sys.executable).parent
    words = ["suave"] if is_ours else [sys.executable, "-m", "suave_env"]
    words += ["watch", str(replay)]
    if source := own_game_path(world_view_of(game.env).game):
        words += ["--game", str(source)]
    history = game._history
    if 0 < history.first_tick < len(history.actions):
        words += ["--start", as_seconds(history.first_tick)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
