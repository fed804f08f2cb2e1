"""`players.toml`: the skills that `calibrate` found, which `--skill` takes."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import Field

from suave_env.engine.config.layers import to_tree
from suave_env.engine.config.sections import Section
from suave_env.engine.config.values import Name, Share, Switch, is_list
from suave_env.engine.storage import checked_format
from suave_env.engine.text import parse_toml, read_text

FORMAT = 1
MAX_TESTERS = 500

_HEADING = """\
# The skill under which the model plays most like each tester. Give this file to --skill.
# A tester whom the model does not fit is left out of studies, unless you set fits = true.
"""


class Tester(Section):
    name: str
    skill: Share
    fits: Switch = True


class Testers(Section):
    game: Name
    players: Annotated[tuple[Tester, ...], Field(min_length=1, max_length=MAX_TESTERS)]

    @property
    def fitting(self) -> list[Tester]:
        return [each for each in self.players if each.fits]


def is_testers_file(skill: object) -> bool:
    return isinstance(skill, os.PathLike) or str(skill).lower().endswith(".toml")


def read_testers(path: Path, game: str) -> Testers:
    """A fault raises `ValueError` with the file and the cause."""
    try:
        tree = checked_format(to_tree(parse_toml(read_text(path))), FORMAT)
        if is_list(entries := tree.get("players")):
            tree["players"] = [to_tree(e) if isinstance(e, Mapping) else e for e in entries or ()]
        testers = Testers.checked(tree)
        if testers.game != game:
            raise ValueError(f"its skills were measured in {testers.game}, and not in {game}")
        if not testers.fitting:
            raise ValueError(
                "the model fits none of its players; set fits = true to use one anyway"
            )
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{path} cannot be used as --skill: {error}") from None
    return testers


def testers_text(game: str, rows: Iterable[Mapping[str, Any]]) -> str:
    players = [{"name": row["player"], "skill": row["skill"], "fits": row["fits"]} for row in rows]
    return _HEADING + tomlkit.dumps({"format": FORMAT, "game": game, "players": players})
