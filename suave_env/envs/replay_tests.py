"""Writing a stretch of a replay as a pytest file, which asserts what the rules do in it today."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from importlib import metadata
from itertools import count, product
from pathlib import Path
from types import ModuleType
from typing import Any

from suave_env.engine.clock import to_seconds
from suave_env.engine.game import Game
from suave_env.engine.storage import replacing
from suave_env.engine.user_code import file_of
from suave_env.envs.rehearsal import Rehearsal, Result, rehearse_replay
from suave_env.envs.replays.files import SUFFIX, save_replay
from suave_env.envs.replays.replay import Replay
from suave_env.registry import ENTRY_POINTS, id_of, load_game

_KINDS_OF_EVENT = 4
_SAID_OTHERWISE = ("level", "time_left", "outcome", "is_success", "stats", "carry")

# Only numbers and checked names go into it, and no title or player's name from the replay.
_TEST = '''\
"""A recorded run of {env_id}, level {level}, from {start} s to {end} s."""

from pathlib import Path

from pytest import approx

from suave_env import {imports}
from suave_env.testing import from_replay

{setup}


def test_level_{level}_from_tick_{tick}():
    game = from_replay(REPLAY, seconds={start})

    # The player's own commands. To try others, use game.act or game.wait.
    result = game.play_recorded(seconds={length})

{assertions}
'''


def check_test_path(path: Path) -> None:
    if path.suffix != ".py" or "." in path.stem:  # pytest takes a dot for a package
        raise ValueError(f"{path}: a test's name must end in .py, and have no other dot")


def replay_beside(test: Path) -> Path:
    return test.with_suffix(SUFFIX)


def free_test_path(folder: Path, replay: Replay, tick: int) -> Path:
    stem = f"test_{replay.game}_level_{replay.level}_tick_{tick}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.py" for n in count(1))
    return next(each for each in paths if not each.exists() and not replay_beside(each).exists())


def write_test(replay: Replay, ticks: range, path: Path) -> None:
    """Write the test, and beside it the copy of the replay that it reads."""
    game = rehearse_replay(replay, ticks.start)
    result = game.play_recorded(ticks=len(ticks))
    imports, setup = ["Outcome"], [f'REPLAY = Path(__file__).with_suffix("{SUFFIX}")']
    if source := own_game_path(load_game(replay.game)):
        imports.append("register_game")
        setup.append(f"register_game(Path(__file__).parent / {_relative(source, path.parent)})")
    text = _TEST.format(
        env_id=id_of(replay.config.game),
        level=replay.level,
        tick=ticks.start,
        start=as_seconds(ticks.start),
        end=as_seconds(ticks.stop),
        length=as_seconds(len(ticks)),
        imports=", ".join(imports),
        setup="\n".join(setup),
        assertions="\n".join(f"    assert {each}" for each in _facts(game, result)),
    )
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
        save_replay(replay, replay_beside(path))


def as_seconds(ticks: int) -> str:
    """Two decimals are enough for the number to round to the same tick."""
    return f"{round(to_seconds(ticks), 2):g}"


def own_game_path(game: Game) -> Path | None:
    """What `--game` and `register_game` take for a game, unless it is known without a path."""
    if game.is_shipped or game.name in metadata.entry_points(group=ENTRY_POINTS).names:
        return None
    # A module is listed once it has run, so the one that makes the game precedes its importers.
    for name, module in list(sys.modules.items()):
        if isinstance(module, ModuleType) and vars(module).get("GAME") is game:
            file = file_of(module)
            if file and (file.stem == "__init__" or name.endswith(".game")):
                return file.resolve().parent
            if file and "." not in name:
                return file.resolve()
    raise ValueError(f"{game.name} is not the GAME of any file, so no command can find it")


def _facts(game: Rehearsal, result: Result) -> Iterator[str]:
    yield f'result.info["outcome"] == Outcome.{result.info["outcome"].name}'
    for key, value in result.info.items():
        if key not in _SAID_OTHERWISE and not key.startswith("reward_"):
            yield f"result.info[{_quoted(key)}] == {_expected(value)}"
    yield f"result.reward == {_expected(result.reward)}"
    rarest = Counter(event.kind for event in result.events).most_common()[-_KINDS_OF_EVENT:]
    for kind, times in sorted(rarest):
        yield f"len(result.of_kind({_quoted(kind)})) == {times}"
    scene = game.describe()
    for name, axis in product(("player", "hero"), "xy"):
        if isinstance(body := scene.get(name), dict) and axis in body:
            yield f'game.describe()["{name}"]["{axis}"] == {_expected(body[axis])}'


def _expected(value: Any) -> str:
    if not isinstance(value, float):
        return repr(value)
    return f"approx({round(value, 3) + 0.0!r}, abs=0.001)"


def _relative(path: Path, folder: Path) -> str:
    folder = folder.resolve()
    same_drive = path.drive == folder.drive
    return _quoted(Path(os.path.relpath(path, folder) if same_drive else path).as_posix())


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else ascii(text)
