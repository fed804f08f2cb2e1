"""`suave train`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from suave_env.cli.folders import check_writable
from suave_env.cli.options import (
    SKILLS,
    AgentsGame,
    Changes,
    ConfigFile,
    Force,
    Hidden,
    Levels,
    PackName,
    config_from,
    file_from,
    game_from,
    levels_from,
    skill_from,
)
from suave_env.cli.terminal import print_table, progress_bar
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import quoted
from suave_env.engine.storage import locked
from suave_env.envs.arguments import check_choice
from suave_env.envs.extras import require
from suave_env.envs.single import GameEnv
from suave_env.envs.tasks import Task
from suave_env.learning.protocol import matching_entries, worlds_of
from suave_env.learning.training.automatic import prepare_agent
from suave_env.learning.training.plan import Plan
from suave_env.learning.training.recipes import (
    CURRICULUM_STEPS,
    GENERATED_LEVELS,
    NATIVE,
    USUAL_STEPS,
)
from suave_env.registry import load_game

if TYPE_CHECKING:
    from suave_env.learning.training.curves import Point

_MOST_TEST_EPISODES = 2000

NEW_RUN: dict[str, Any] = {"algo": "ppo", "seed": 0, "seeds": 1, "episodes": 200, "agent": None}
"""Its defaults. The options have none, since a resumed run keeps its own."""


def train(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")],
    algo: Annotated[
        str | None, typer.Option(metavar="NAME", help="ppo (the default), native, a2c, dqn or sac.")
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(metavar="N", help="How long to train. Each algorithm has its own default."),
    ] = None,
    game: AgentsGame = None,
    levels: Levels = None,
    skills: Annotated[
        list[str] | None,
        typer.Option(
            "--skill", metavar="SKILL", help=f"Human limits: {SKILLS}. Twice gives a range."
        ),
    ] = None,
    file: ConfigFile = None,
    pack: PackName = None,
    benchmark: Annotated[
        bool, typer.Option("--benchmark", help="Train on the benchmark's set of training levels.")
    ] = False,
    changes: Changes = None,
    hide: Hidden = None,
    curriculum: Annotated[
        bool | None,
        typer.Option(
            help="Also practise easy generated levels, and each room that has been reached. By "
            "default, it is on when native learns a game of several rooms from nothing.",
        ),
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fine-tune `learned`, or a policy.npz.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes every draw. By default, 0.")
    ] = None,
    seeds: Annotated[
        int | None,
        typer.Option(metavar="N", help="Make N runs, and report their mean and interval."),
    ] = None,
    episodes: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="How many for each level in the last test. By default, 200, or 2,000 in all if "
            "that is fewer.",
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the last checkpoint.")
    ] = False,
    force: Force = False,
) -> None:
    """Train an agent.

    It writes policy.npz and the learning curves, and tests the agent on seeds that it never trained
    on. `native` is the quickest. The others are Stable-Baselines3's: they also write model.zip, and
    need the "train" extra.

    \b
    Examples:
      suave train --algo native --out run
      suave train --out run --resume --steps 5000000
    """
    if resume and force:
        raise ValueError("give --resume or --force, not both")
    check_writable(out)
    file = file_from(file, pack, game)
    earlier = Plan.load(out) if resume else None
    again = ["suave", "train", *(["--game", game] if game else []), "--out", out, "--resume"]
    named = earlier.game if earlier and not game else game_from(game, [file], changes, [agent])
    game = load_game(named).name
    version = earlier.game_config().game if earlier and named == game == earlier.game else named
    if benchmark:
        config = _benchmark_config(version, file, changes)
    elif earlier and not file and not changes:
        config = earlier.game_config()
    else:
        config = config_from(version, file, changes)
    task = Task(load_game(game), levels_from(levels), config, _skill_range(skills), named)
    asked: dict[str, Any] = {
        "game": game,
        "algo": algo and algo.lower(),
        "steps": steps,
        "levels": sorted({stage.level for stage in task.stages}) if levels or not earlier else None,
        "agent": agent,
        "seed": seed,
        "seeds": seeds,
        "episodes": episodes,
        "config": config.to_dict(),
        "curriculum": curriculum,
        "generated_levels": 0 if benchmark else None,
        "hide": hide,
    }
    asked = {key: value for key, value in asked.items() if value is not None}
    asked |= {"skill": task.skill} if skills or not earlier else {}
    plan = _resumed(earlier, asked) if earlier else _new(asked)
    for module in () if plan.algo == NATIVE else ("stable_baselines3", "tensorboard"):
        require(module, "train", "suave train, unless with --algo native,")
    with locked(out):
        if earlier and earlier != Plan.load(out):
            raise ValueError(f"another run has just replaced the one in {out}")
        _run(plan, out, quoted(*again), resume=resume, force=force)


def _benchmark_config(game: str, file: Path | None, changes: list[str] | None) -> GameConfig:
    from suave_env.benchmark import load_levels

    if file:
        raise ValueError("--benchmark has levels of its own; leave out --config and --pack")
    return config_from(game, load_levels(game, "train"), changes)


def _skill_range(skills: list[str] | None) -> Any:
    ends = [skill_from(text) for text in skills or [None]]  # type: ignore[list-item]
    if len(ends) > 2:
        raise ValueError("give --skill once, or twice for the low and high end of a range")
    return ends if len(ends) == 2 else ends[0]


def _new(asked: dict[str, Any]) -> Plan:
    chosen = NEW_RUN | asked
    check_choice("algorithm", chosen["algo"], USUAL_STEPS)
    game, is_own = load_game(chosen["game"]), chosen["algo"] == NATIVE and not chosen["agent"]
    if not is_own and (chosen.get("hide") or chosen.get("curriculum")):
        raise ValueError("--hide and --curriculum need --algo native, and no --agent")
    if "hide" in chosen:
        matching_entries(chosen["hide"], worlds_of(GameEnv(game.name, level="all")))
    curriculum = chosen.get("curriculum", is_own and game.rooms is not None)
    usual = {
        "curriculum": curriculum,
        "generated_levels": GENERATED_LEVELS if curriculum and game.generate else 0,
        "steps": CURRICULUM_STEPS if curriculum else USUAL_STEPS[chosen["algo"]],
        "episodes": min(chosen["episodes"], max(1, _MOST_TEST_EPISODES // len(chosen["levels"]))),
    }
    return Plan.checked(chosen | usual | asked)


def _resumed(earlier: Plan, asked: dict[str, Any]) -> Plan:
    check_choice("algorithm", earlier.algo, USUAL_STEPS)
    plan = Plan.checked(dict(earlier) | asked)
    if _rules_of(plan) == _rules_of(earlier):  # a later release writes them with more keys
        plan = plan.model_copy(update={"config": earlier.config})
    if plan.steps < earlier.steps:
        raise ValueError(f"--steps is the run's total, so it must be at least {earlier.steps:,}")
    for key, value in plan:
        if value != getattr(earlier, key) and key != "steps":
            raise ValueError(f"--resume cannot change the run's {key}, only raise its --steps")
    return plan


def _rules_of(plan: Plan) -> dict[int, Any]:
    config = plan.game_config()
    return {level: config.in_play(level) for level in config.levels}


def _run(plan: Plan, out: Path, again: str, *, resume: bool, force: bool) -> None:
    from suave_env.learning.training import runs

    if not resume:
        with progress_bar("Preparing") as report:
            prepare_agent(plan.agent or "", load_game(plan.game), report)
        runs.begin(plan, out, force=force)
    elif plan != Plan.load(out):
        plan.save(out)
    try:
        with progress_bar(plan.algo.upper()) as report:
            results = runs.carry_out(plan, out, report)
    except KeyboardInterrupt:
        print(f"Stopped. To go on: {again}", file=sys.stderr)
        raise
    _print(results, plan)
    made = "The policy" if plan.algo == NATIVE else "The model, the policy"
    print(f"{made} and the curves are in {out}")


def _print(runs: "list[list[Point]]", plan: Plan) -> None:
    from suave_env.learning.intervals import win_interval
    from suave_env.learning.training.curves import curve_of, in_words, summarised

    last = curve_of([summarised(points[-len(plan.levels) :]) for points in runs])
    episodes = last["episodes"].max()
    across = f"across {plan.seeds} runs" if plan.seeds > 1 else f"{episodes:,} episodes"
    rows = [
        (
            row["level"] or "all",
            f"{row['win_rate']:.1%}",
            win_interval(row),
            f"{row['mean_return']:.2f}",
            f"{row['progress']:.1f}",
        )
        for row in last.to_dict("records")
    ]
    measure = in_words(load_game(plan.game).progress)
    print_table(["Level", "Wins", f"95% interval, {across}", "Mean return", measure], rows)
