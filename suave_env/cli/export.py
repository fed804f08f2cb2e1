"""`suave export`"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.options import (
    AgentName,
    AgentsGame,
    AgentsSkill,
    Changes,
    ConfigFile,
    Force,
    Levels,
    PackName,
    config_from,
    file_from,
    game_from,
    levels_from,
    skill_from,
)
from suave_env.cli.terminal import progress_bar
from suave_env.envs.extras import require
from suave_env.envs.replays.files import SUFFIX
from suave_env.learning import seeds
from suave_env.learning.training.automatic import prepare_agent
from suave_env.registry import load_game

_EPISODES = 10


def export(
    dataset_id: Annotated[
        str, typer.Argument(metavar="DATASET", help="The dataset's id, such as suave/mine-v0.")
    ],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="REPLAY", help="Recorded runs, or folders of them."),
    ] = None,
    agent: AgentName = None,
    game: AgentsGame = None,
    level: Levels = None,
    episodes: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=seeds.MAX_EPISODES,
            metavar="N",
            help=f"The agent's episodes on each level. By default, {_EPISODES}.",
        ),
    ] = None,
    skill: AgentsSkill = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Chooses the agent's episodes. By default, 0.")
    ] = None,
    file: ConfigFile = None,
    pack: PackName = None,
    changes: Changes = None,
    action_type: Annotated[
        str | None,
        typer.Option(
            metavar="TYPE",
            help="For replays: multi_discrete, discrete or continuous. By default, continuous.",
        ),
    ] = None,
    frame_skip: Annotated[
        int | None, typer.Option(metavar="N", help="For replays: ticks in a step. By default, 1.")
    ] = None,
    force: Force = False,
) -> None:
    """Export replays or an agent's runs as a Minari dataset.

    It needs the "minari" extra. Minari keeps datasets in ~/.minari/datasets, or in
    MINARI_DATASETS_PATH. The actions of a replay are exact unless you give --action-type or
    --frame-skip. Then each is the nearest one to what the player did.

    \b
    Examples:
      suave export suave/learned-v0 --agent learned --level 1 --episodes 5
      suave export suave/playtest-v0 playtest --action-type multi_discrete
    """
    for module in ("minari", "h5py"):
        require(module, "minari", "suave export")
    from suave_env.learning import datasets

    if root := os.environ.get("MINARI_DATASETS_PATH"):  # Minari cannot write under a relative one
        os.environ["MINARI_DATASETS_PATH"] = str(Path(root).absolute())
    folder = datasets.dataset_folder(dataset_id, force=force)
    game = game and game_from(game)  # a replay of the user's own game needs it registered
    if bool(paths) == bool(agent):
        raise ValueError("give replays or --agent, but not both")
    if agent:
        if action_type is not None or frame_skip is not None:
            raise ValueError("--action-type and --frame-skip go with replays; an agent has its own")
        file = file_from(file, pack, game)
        config = config_from(game_from(game, [file], changes, [agent]), file, changes)
        chosen, limits = levels_from(level), skill_from(skill)
        levels = list(config.level_order) if isinstance(chosen, str) else chosen
        starts = seeds.for_testing(seeds.checked(seed or 0), episodes or _EPISODES)
        with progress_bar("Preparing") as report:
            prepare_agent(agent, load_game(config.game), report)
        runs = datasets.agent_runs(agent, config, levels, limits, starts)
    elif level or changes or any(each is not None for each in (episodes, skill, seed, file, pack)):
        raise ValueError(
            "--level, --episodes, --skill, --seed, --config, --pack and --set go with --agent"
        )
    else:
        interface = action_type or "continuous", 1 if frame_skip is None else frame_skip
        runs = datasets.replay_runs(_replays_in(paths or []), *interface)
    with progress_bar("Exporting") as report:
        dataset = datasets.write_dataset(dataset_id, runs, report)
    counts = f"episodes: {dataset.total_episodes:,}, steps: {dataset.total_steps:,}"
    print(f"Wrote {dataset_id} in {folder} ({dataset.env_spec.id}, {counts})")
    if (configs := len({each.get("config") for each in runs.metadata})) > 1:
        note = f"the runs have {configs} different configs, so the environment draws from them all"
        print(f"suave: {note}", file=sys.stderr)


def _replays_in(paths: list[Path]) -> list[Path]:
    """Each file once, in the order given."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(path.rglob(f"[!.]*{SUFFIX}")) if path.is_dir() else [path]
        if not inside:
            raise ValueError(f"{path} holds no {SUFFIX} files")
        found |= {each.resolve(): each for each in inside}
    return list(found.values())
