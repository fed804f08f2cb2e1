"""The options that several commands share."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from suave_env.engine.config.layers import to_tree
from suave_env.engine.config.schema import TIERS, GameConfig
from suave_env.engine.errors import ConfigError, likely_cause, shown
from suave_env.engine.text import parse_toml, read_text
from suave_env.registry import DEFAULT_GAME, GAMES, UNNAMED_GAME, given_game, load_game

GAME_NAMES = f"{', '.join(GAMES)}, or your own game's file or folder."
AGENT_NAMES = "learned, a bot such as scripted, a policy.npz, a model.zip or my_bot.py:Bot"
SKILLS = f"0 to 1, {', '.join(TIERS)} or none"


def _if_given(context: typer.Context, game: str) -> str:
    source = context.get_parameter_source("game")
    return UNNAMED_GAME if source and source.name == "DEFAULT" else game


GameName = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"{GAME_NAMES} By default, the game that the config names, or else {DEFAULT_GAME}.",
        callback=_if_given,
        show_default=False,
    ),
]
AgentsGame = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"{GAME_NAMES} By default, the game that the config or the saved agent names, "
        f"or else {DEFAULT_GAME}.",
    ),
]
AgentName = Annotated[str | None, typer.Option(metavar="NAME", help=f"Who plays: {AGENT_NAMES}.")]
AgentsSkill = Annotated[
    str | None,
    typer.Option("--skill", metavar="SKILL", help=f"The agent's human limits: {SKILLS}."),
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same episodes.")]
ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="A TOML file with the settings to change."),
]
PackName = Annotated[
    str | None,
    typer.Option(
        "--pack", metavar="NAME", help="A level pack's name or file, in place of --config."
    ),
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one config key. Can be repeated."),
]
Levels = Annotated[
    list[str] | None,
    typer.Option(
        "--level",
        metavar="N",
        help="A level's number, or all. Can be repeated. By default, every level that applies.",
    ),
]
Hidden = Annotated[
    list[str] | None,
    typer.Option(
        "--hide",
        metavar="NAMES",
        help="Entries of the observation to hide from the agent, such as way.*. Can be repeated.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite earlier results.")]


def game_from(
    game: str | None,
    files: Sequence[Path | None] = (),
    changes: list[str] | None = None,
    agents: Sequence[str | None] = (),
) -> str:
    """The game that is named: by --game, or else by --set, a config file or a saved agent."""
    from suave_env.envs.packs import game_of, packs_of
    from suave_env.learning.agents import game_for

    installed = ({"game": game_of(file)} for file in files if file and file in packs_of("*"))
    return game_for(game, [dict(map(_parse_change, changes or [])), *files, *installed], agents)


def file_from(file: Path | None, pack: str | None, game: str | None) -> Path | None:
    """The file that --config or --pack gives. The caller loads and validates it."""
    if pack is None:
        return file
    if file:
        raise ValueError("give --config or --pack, not both")
    from suave_env.envs.packs import find_pack, load_pack

    named = None if game is None or game is UNNAMED_GAME else given_game(game)
    if not _has_pack_table(path := find_pack(pack, named)):
        load_pack(path, named)  # raises the error that says what is wrong
    return path


def _has_pack_table(path: Path) -> bool:
    try:
        return "pack" in to_tree(parse_toml(read_text(path)))
    except (OSError, ValueError):
        return False


def levels_from(texts: list[str] | None) -> list[int] | str:
    if not texts or "all" in (text.lower() for text in texts):
        return "all"
    if odd := [text for text in texts if not text.strip().isdecimal() or len(text) > 9]:
        raise ValueError(f"--level must be a number or all, not {shown(odd[0])}")
    return list(dict.fromkeys(map(int, texts)))


def skill_from(text: str | None) -> float | str | None:
    """A number, or else a name, which the environment checks."""
    try:
        return None if text is None else float(text)
    except ValueError:
        if slip := likely_cause(text or ""):
            raise ValueError(f"--skill must be {SKILLS}, not {shown(text)}{slip}") from None
        return text


def config_from(game: str, file: Path | GameConfig | None, changes: list[str] | None) -> GameConfig:
    from suave_env.engine.config_io import load

    overrides = dict(map(_parse_change, changes or []))
    return load(load_game(game), file, overrides or None, named=game, called="--set")


def _parse_change(change: str) -> tuple[str, Any]:
    key, equals, value = change.partition("=")
    if not equals or not key.strip():
        raise ConfigError(f"--set needs KEY=VALUE, such as player.hp=20, not {shown(change)}")
    return key.strip().lower(), _parse_value(value.strip())


def _parse_value(text: str) -> Any:
    """A TOML value. Since shells eat quotes, names need none."""
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [_parse_value(item.strip()) for item in text[1:-1].split(",")]
        return text
