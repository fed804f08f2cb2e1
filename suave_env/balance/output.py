"""The files of a study."""

import json
import math
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

import suave_env
from suave_env.balance.jobs import INNER_COLUMNS, Cell, digest_of
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.storage import FolderTakenError, check_folder, replacing
from suave_env.learning.agents import LEARNED

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
SUMMARY, EPISODES, REPORT, TUNED = "summary.json", "episodes.csv", "report.html", "tuned.toml"
TESTERS = "players.toml"
REPLAYS, WINS, EXPLOITS, COPIES, PARTS = "losses", "wins", "exploits", "retrained", ".parts"

_PLACE = ("end_x", "end_y")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_free(out: Path, *, force: bool) -> None:
    """Without `force`, only the files of a study that never finished may be replaced."""
    check_folder(out)
    in_the_way = (
        [SUMMARY] if (out / PARTS).exists() else [SUMMARY, EPISODES, REPORT, TUNED, TESTERS]
    )
    for name in in_the_way:
        if (out / name).exists() and not force:
            raise FolderTakenError(f"{out / name} exists; add --force to replace it")


def results_in(out: Path) -> list[Path]:
    """The files of an earlier study that must be removed when a new one replaces it.

    `tuned.toml` and `players.toml` are not among them, since other commands now read those.
    """
    folders = REPLAYS, WINS, EXPLOITS
    replays = (path for name in folders for path in (out / name).glob("level-*.replay"))
    return [out / SUMMARY, *replays]


def first_rows(played: Mapping[Cell, "pd.DataFrame"]) -> dict[Cell, int]:
    """The row of `episodes.csv` at which each cell starts."""
    return dict(zip(played, accumulate(map(len, played.values()), initial=0), strict=False))


def write_episodes(played: Mapping[Cell, "pd.DataFrame"], out: Path) -> None:
    keys = dict.fromkeys(key for episodes in played.values() for key in episodes)
    stats = [key for key in keys if key not in (*_PLACE, *INNER_COLUMNS, "skill")]
    firsts = first_rows(played)
    with replacing(out / EPISODES) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if not played:
            file.write("game,level,agent,skill,seed,outcome,seconds,variant,row,reliability\n")
        for cell, episodes in played.items():
            who: dict[str, Any] = {
                "game": cell.config.game,
                "level": cell.level,
                "agent": as_text(cell.player.label),
                "skill": episodes.get("skill", cell.skill),
            }
            first = firsts[cell]
            rows = episodes.reindex(columns=[*who, *stats, *_PLACE], fill_value=0)
            rows = rows.assign(
                **who, variant=as_text(cell.variant), row=range(first, first + len(rows))
            )
            rows["reliability"] = cell.trust.reliability
            rows.to_csv(file, header=first == 0, index=False, lineterminator="\n")


def summary_of(
    study: str,
    config: GameConfig,
    command: str,
    cells: list[Cell],
    results: dict[str, Any],
    out: Path,
) -> str:
    summary = {
        "format": FORMAT,
        "version": suave_env.__version__,
        "study": study,
        "command": command,
        **results,
        "config_hash": digest_of(config.to_dict()),
        "config": config.to_dict(),
        "skills": list({each: None for cell in cells for each in cell.testers or [cell.skill]}),
        "agents": list(
            {json.dumps(each): each for each in (_agent(cell, out) for cell in cells)}.values()
        ),
        "variants": {cell.variant: cell.config.to_dict() for cell in cells},
    }
    return json.dumps(_without_nan(summary), indent=1)


def _agent(cell: Cell, out: Path) -> dict[str, Any]:
    """`file` is set for any network but the game's own. Inside the study, it is relative."""
    player, file = cell.player, None
    if player.file and player.has_network and (player.name != LEARNED or player.is_copy):
        inside = player.file.is_relative_to(out.resolve())
        file = (player.file.relative_to(out.resolve()) if inside else player.file).as_posix()
    return {
        "variant": cell.variant,
        "label": player.label,
        "name": player.name,
        "file": file,
        "sha256": player.digest,
    } | ({"level": player.level} if player.is_copy else {})


def as_text(text: str) -> str:
    """A spreadsheet takes a leading quote to mean that the rest is no formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _without_nan(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _without_nan(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_without_nan(value) for value in data]
    return None if isinstance(data, float) and not math.isfinite(data) else data
