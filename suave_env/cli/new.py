"""`suave new`"""

import keyword
import re
import sys
from collections.abc import MutableMapping
from dataclasses import replace
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Annotated, Any

import tomlkit
import typer

import suave_env
from suave_env.cli.folders import check_writable
from suave_env.engine.ids import version_in
from suave_env.engine.storage import write_atomically
from suave_env.engine.text import parse_toml, read_text
from suave_env.registry import GAMES, check_free, find, load_game

_PACKAGE = Path(suave_env.__file__).parent
_TEMPLATES = _PACKAGE / "templates"
_NOT_COPIED = {"view", "__pycache__", "testing.py", "policy.npz", "released", "packs"}


def new(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME", help="The game's name, in lower-case letters, digits and _."
        ),
    ],
    like: Annotated[
        str | None,
        typer.Option(
            metavar="GAME",
            help=f"Copy the rules of {', '.join(GAMES)}, to change them. "
            "A name copies -v0. For newer rules give an id, such as Oblivion-v1.",
        ),
    ] = None,
) -> None:
    """Start a game of your own in this folder.

    The command writes NAME.py, which is a small but complete game, and its tests in test_NAME.py.
    With --like, it writes the package NAME/ instead. That is a copy of a built-in game's rules,
    which is drawn as the original is.

    \b
    Examples:
      suave new demo
      suave new mine --like suave
    """
    env_id = check_free(name)
    if like is None:
        path = f"{name}.py"
        files = {
            path: _template("flier.py", name),
            f"test_{path}": _template("test_flier.py.in", name),
        }
    else:
        path = name
        files = _copy_of(like, name) | {f"test_{name}.py": _template("test_copy.py.in", name)}
    for each in (name, f"{name}.py", f"test_{name}.py"):
        if Path(each).exists():
            raise ValueError(f"{each} exists; choose another name")
    if keyword.iskeyword(name) or name in sys.stdlib_module_names or PathFinder.find_spec(name):
        raise ValueError(f"Python has a module or a keyword named {name}; choose another name")
    check_writable(Path())
    for file, text in files.items():
        write_atomically(Path(file), text.encode())
    if like is not None:
        _copy_policy(like, env_id, Path(name, "policy.npz"))
    print(f"Wrote {path} and test_{name}.py. Next:")
    print(f"  suave play --game {path}\n  suave balance --game {path}\n  pytest test_{name}.py")


def _template(file: str, name: str) -> str:
    return (_TEMPLATES / file).read_text(encoding="utf-8").replace("flier", name)


def _copy_of(game: str, name: str) -> dict[str, str]:
    """The files of a copy: the game's rules and the shared parts that they import."""
    original = load_game(game)
    if not original.is_shipped:
        raise ValueError(f"--like takes one of {', '.join(GAMES)}")
    inside = {path.relative_to(original.folder): path for path in original.folder.rglob("*.*")}
    waiting = [
        (place, path)
        for place, path in inside.items()
        if _NOT_COPIED.isdisjoint(place.parts) and not place.match("v[0-9]*.toml")
    ]
    files = {}
    for place, path in waiting:  # which grows
        text = path.read_text(encoding="utf-8")
        if path == original.defaults:
            text = _with_version(text, original.folder, version_in(find(game).env_id) or 0)
        for part in re.findall(r"suave_env\.parts(?:\.| import )(\w+)", text):
            needed = (Path("parts", f"{each}.py") for each in ("__init__", part))
            waiting += [
                (each, _PACKAGE / each) for each in needed if (each, _PACKAGE / each) not in waiting
            ]
        text = text.replace(f"suave_env.games.{original.name}", name).replace(
            "suave_env.parts", f"{name}.parts"
        )
        files[f"{name}/{place.as_posix()}"] = re.sub(
            rf'^(game = | +name=)"{original.name}"', rf'\1"{name}"', text, flags=re.M
        )
    return files


def _with_version(defaults: str, folder: Path, version: int) -> str:
    """The text of `default.toml` with a version's changes made in it. A copy has no versions."""
    document = tomlkit.parse(defaults)
    for number in range(1, version + 1):
        _merge(document, parse_toml(read_text(folder / f"v{number}.toml")))
    return tomlkit.dumps(document)


def _merge(table: MutableMapping[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and key in table:
            _merge(table[key], value)
        else:
            table[key] = value


def _copy_policy(game: str, env_id: str, path: Path) -> None:
    from suave_env.learning.agents import learned_policy
    from suave_env.learning.policies import Policy

    policy = Policy.load(learned_policy(load_game(game)))
    fit = policy.about.fit.model_copy(update={"env_id": env_id})
    replace(policy, about=policy.about.model_copy(update={"fit": fit})).save(path)
