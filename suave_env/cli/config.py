"""`suave config`"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_jsonable_python

from suave_env.cli.options import (
    Changes,
    ConfigFile,
    GameName,
    PackName,
    config_from,
    file_from,
    game_from,
)
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config_io import as_toml
from suave_env.engine.errors import legible
from suave_env.registry import DEFAULT_GAME

_LONGEST_WARNING = 400


class _Schema(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return to_jsonable_python(dft, fallback=dict)  # for a `Table`


def config(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The TOML file to check.")
    ] = None,
    game: GameName = DEFAULT_GAME,
    same_file: ConfigFile = None,
    pack: PackName = None,
    changes: Changes = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print each key's type and range, as a JSON Schema.")
    ] = False,
) -> None:
    """Check a config, and print the whole result as TOML.

    The output is the game's defaults with your changes applied, so it lists every key that --config
    and --set can change. The command warns about anything that is valid but looks like a mistake,
    such as a map with no route to its exit.

    \b
    Examples:
      suave config
      suave config my_levels.toml --set player.hp=20
    """
    if file and same_file:
        raise ValueError("give the file once, with or without --config")
    file = file_from(file or same_file, pack, game)
    loaded = config_from(game_from(game, [file], changes), file, changes)
    text = (
        f"{json.dumps(loaded.model_json_schema(schema_generator=_Schema), indent=1)}\n"
        if schema
        else as_toml(loaded.to_dict())
    )
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # as TOML must be
    print(text, end="")
    for warning in _warnings(loaded):
        print(f"suave: warning: {legible(warning, _LONGEST_WARNING)}", file=sys.stderr)


def _warnings(whole: GameConfig) -> Iterator[str]:
    for level in whole.levels:
        yield from (
            f"level {level}: {each}" for each in whole.for_level(level).find_warnings(level)
        )
