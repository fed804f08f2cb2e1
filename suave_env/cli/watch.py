"""`suave watch`"""

import sys
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from suave_env.cli.folders import check_writable
from suave_env.cli.options import (
    AgentName,
    AgentsGame,
    AgentsSkill,
    Changes,
    ConfigFile,
    Force,
    PackName,
    config_from,
    file_from,
    game_from,
    skill_from,
)
from suave_env.cli.terminal import progress_bar
from suave_env.envs.replay_tests import check_test_path, replay_beside, write_test
from suave_env.envs.replays.files import SUFFIX, load_replay, save_replay
from suave_env.envs.replays.replay import Replay, parting_in
from suave_env.learning.episodes import Pilot
from suave_env.learning.training.automatic import prepare_agent
from suave_env.registry import GAMES, load_game


def watch(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="REPLAY",
            help="A recorded run (by default, your latest), or a study's episodes.csv.",
        ),
    ] = None,
    agent: AgentName = None,
    row: Annotated[
        int | None, typer.Option(metavar="N", help="Which row of an episodes.csv.")
    ] = None,
    game: AgentsGame = None,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="The agent's level. By default, 1.")
    ] = None,
    skill: AgentsSkill = None,
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The agent's seed. By default, 0.")
    ] = None,
    file: ConfigFile = None,
    pack: PackName = None,
    changes: Changes = None,
    video: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a .gif or .mp4, and open no window.")
    ] = None,
    start: Annotated[float, typer.Option(metavar="S", help="The second at which to start.")] = 0.0,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="How long the video or test lasts. By default, to the end."),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"Write a {SUFFIX} file, and open no window."),
    ] = None,
    as_test: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write a pytest file, with a copy of the replay beside it, and open no window.",
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Watch a replay or an agent, or save it as a video or a test.

    With no replay and no --agent, it shows your latest run, in --game or else in any. An .mp4
    needs the "video" extra. In the window, T saves the moment as a test.

    \b
    Examples:
      suave watch --agent learned --skill casual --level 4
      suave watch --agent scripted --level 4 --video run.gif
      suave watch --agent scripted --as-test test_run.py --start 2 --seconds 1
    """
    from suave_env.app import launch
    from suave_env.app.video import Clip, check_video_path, write_video

    game = game and game_from(
        game
    )  # a replay or a study of the user's own game needs it registered
    file = file_from(file, pack, game)
    if video:
        check_video_path(video)
    elif seconds is not None and not as_test:
        raise ValueError("--seconds goes with --video or --as-test")
    outputs = {"--video": video, "--save": save, "--as-test": as_test}
    if as_test:
        check_test_path(as_test)
        if not path or path.resolve() != replay_beside(as_test).resolve():
            outputs["the test's replay"] = replay_beside(as_test)
    _check_outputs({name: out for name, out in outputs.items() if out}, force)
    if (row is not None) != (path is not None and path.suffix.lower() == ".csv"):
        raise ValueError("a study's episodes.csv and --row N go together")
    if agent and path and row is None:
        raise ValueError("give a replay or --agent, not both")
    if agent and not path:
        config = config_from(game_from(game, [file], changes, [agent]), file, changes)
        limits = skill_from(skill)
        with progress_bar("Preparing") as report:
            prepare_agent(agent, load_game(config.game), report)
        level = config.level_order[0] if level is None else level
        replay = Pilot(agent, config, level, seed or 0, limits).play_out()
    elif any(each is not None for each in (level, skill, seed, file)) or changes:
        raise ValueError("--level, --skill, --seed, --config and --set go with --agent")
    elif path and row is not None:
        replay = _from_study(path, row, agent)
    else:
        replay = load_replay(path or _latest(game))
    clip = Clip(replay, start, seconds)

    print(f"Level {replay.level}, {replay.player}: {replay.result} after {replay.seconds:.1f} s")
    if save:
        save_replay(replay, save)
    if as_test:
        write_test(replay, clip.ticks, as_test)
        print(f"Wrote {as_test} and {replay_beside(as_test)}. Keep the two files together.")
    if (video or as_test) and (second := replay.parts_at()):
        print(f"suave: {parting_in(second)}", file=sys.stderr)
    if video:
        with progress_bar(f"Drawing {video}") as report:
            write_video(clip, video, report)
    elif not save and not as_test:
        launch.run(launch.open_viewer(replay, clip.ticks.start))


def _check_outputs(outputs: dict[str, Path], force: bool) -> None:
    for out in outputs.values():
        check_writable(out.parent)
        if out.exists() and not force:
            raise ValueError(f"{out} exists; add --force to overwrite it")
    for (one, first), (other, second) in combinations(outputs.items(), 2):
        if first.resolve() == second.resolve():
            raise ValueError(f"{one} and {other} name the same file")


def _from_study(table: Path, row: int, agent: str | None) -> Replay:
    from suave_env.balance.rows import replay_row

    replay, as_recorded = replay_row(table, row, agent)
    if not as_recorded:
        print(
            "suave: this ends otherwise than the row says: the agent or a rule has changed",
            file=sys.stderr,
        )
    return replay


def _latest(game: str | None) -> Path:
    from suave_env.app.replay_folder import newest_first

    for path in newest_first(*GAMES if game is None else [load_game(game).name]):
        return path
    raise ValueError("no run is recorded yet: name a replay file, or try --agent scripted")
