"""The stored form of a replay: one JSON object, compressed with gzip. `docs/files.md` lists it."""

import gzip
import json
import math
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from suave_env.engine.clock import TICKS_PER_SECOND
from suave_env.engine.commands import FULL_TILT, Command, pack, unpack
from suave_env.engine.config.layers import to_tree
from suave_env.engine.config.schema import GameConfig, LevelNumber
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Seed, Stats, Switch
from suave_env.engine.config_io import build
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.storage import NewerFormatError, parse_stored, write_atomically
from suave_env.engine.text import MB, read_bytes
from suave_env.envs.actions import Commands
from suave_env.envs.replays.replay import Playback, Replay
from suave_env.registry import load_game

FORMAT = 2
SUFFIX = ".replay"
MAX_BYTES = 16 * MB
MAX_TICKS = 3600 * TICKS_PER_SECOND

_GZIP = 16 + zlib.MAX_WBITS
_LONGEST_PLAYER = 1000


class _Result(Section):
    outcome: Literal["running", "won", "died", "timeout", "failed"]
    stats: Stats


class _Stored(Section):
    game: str
    config: dict[str, Any]
    level: LevelNumber
    seed: Seed
    carry: dict[str, Any] | None
    player: str
    assisted: Switch
    result: _Result
    checksums: Annotated[tuple[str, ...], Field(fail_fast=True)]
    commands: dict[str, Any]
    scene: dict[str, Any] | None = None


def save_replay(replay: Replay, path: Path) -> None:
    columns: Any = unpack(replay._commands)  # type: ignore[arg-type]
    stored: dict[str, Any] = {
        "format": 1,  # which every release reads
        "game": replay.game,
        "config": replay.config.to_dict(),
        "level": replay.level,
        "seed": replay.seed % (1 << 64),
        "carry": replay.carry,
        "player": replay.player,
        "assisted": replay.assisted,
        "result": {"outcome": replay.outcome.name.lower(), "stats": replay.stats},
        "checksums": replay.checksums,
        "commands": {name: column.tolist() for name, column in columns._asdict().items()},
    }
    if replay.scene is not None:
        stored |= {"format": FORMAT, "scene": replay.scene}
    text = json.dumps(stored, separators=(",", ":"))
    write_atomically(path, gzip.compress(text.encode(), compresslevel=4, mtime=0))


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Open a recorded run.

    Args:
        path: A `.replay` file. For a game of your own, call `register_game` first.

    Returns:
        The run, with its config, its result and the commands of every tick.

    Raises:
        ValueError: The file is missing, damaged or from a newer release.
    """
    try:
        return parse_replay(read_bytes(Path(path), MAX_BYTES))
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}") from None
    except ValueError as error:
        kind = NewerFormatError if isinstance(error, NewerFormatError) else ValueError
        raise kind(f"{path} cannot be opened as a replay: {error}") from None


def parse_replay(content: bytes) -> Replay:
    return _checked(_Stored.checked(parse_stored(_unpacked(content), FORMAT)))


def _unpacked(content: bytes) -> str:
    unpacker = zlib.decompressobj(_GZIP)
    with suppress(zlib.error):
        text = unpacker.decompress(content, MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_BYTES // MB} MB")
        if unpacker.eof:
            return text.decode(errors="replace")
    raise ValueError("it is cut short, damaged, or another kind of file")


@lru_cache(maxsize=32)
def _config_of(game: Game, text: str) -> GameConfig:
    """Most replays share their config with others, and to check it takes longer than the rest."""
    return build(game, {}, [("its config", json.loads(text))])


def _checked(stored: _Stored) -> Replay:
    game = load_game(stored.game)
    config = _config_of(game, json.dumps(stored.config))
    if stored.level not in config.levels:
        raise ValueError(f"its config has no level {stored.level}")
    carry = stored.carry and to_tree(stored.carry)
    game.checked_carry(carry)
    commands = _checked_commands(stored.commands, game)
    if len(stored.checksums) != math.ceil(len(commands) / TICKS_PER_SECOND):
        raise ValueError("it does not have one checksum for each second")
    replay = Replay(
        config=config,
        level=stored.level,
        seed=stored.seed,
        carry=carry,
        player="".join(filter(str.isprintable, stored.player[:_LONGEST_PLAYER])),
        assisted=stored.assisted,
        outcome=Outcome[stored.result.outcome.upper()],
        stats=stored.result.stats,
        checksums=stored.checksums,
        _commands=commands,
        scene=stored.scene,
    )
    if replay.scene is not None:
        Playback(replay)  # only a reset can tell whether a scene fits its level
    return replay


def _checked_commands(stored: dict[str, Any], game: Game) -> Commands:
    columns = []
    for name in Command._fields:
        column = stored.get(name)
        is_stick = name != "buttons"
        allowed = (
            range(-FULL_TILT, FULL_TILT + 1) if is_stick else range(1 << len(game.controls.buttons))
        )
        if not isinstance(column, list) or not 1 <= len(column) <= MAX_TICKS:
            raise ValueError(f"commands.{name} must be a list of 1 to {MAX_TICKS} ticks")
        if set(map(type, column)) != {int} or not all(end(column) in allowed for end in (min, max)):
            raise ValueError(
                f"commands.{name} must be whole numbers, {allowed[0]} to {allowed[-1]}"
            )
        columns.append(np.array(column, np.int64))
    if len({len(column) for column in columns}) > 1:
        raise ValueError("the lists under commands differ in length")
    return np.asarray(pack(Command(*columns)))  # type: ignore[arg-type]
