"""Carrying out a plan in its folder: one run, or several with other seeds."""

import shutil
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from suave_env.engine.storage import check_folder, check_movable, replacing_together
from suave_env.envs.single import GameEnv
from suave_env.learning.agents import load_agent, saved_at
from suave_env.learning.policies import Policy
from suave_env.learning.training import curves
from suave_env.learning.training.plan import CHECKPOINTS, LEARNER, LOGS, MODEL, POLICY, RECORD, Plan
from suave_env.learning.training.recipes import NATIVE
from suave_env.learning.training.trainer import Trainer
from suave_env.registry import load_game

_START = "start.npz"
_REPLACED = "replaced-"
_RESULTS = (
    *(_START, MODEL, LEARNER, POLICY, curves.TABLE, curves.PLOT),
    f"{CHECKPOINTS}/[0-9]*.npz",
    f"{LOGS}/events.out.tfevents.*",
)


def begin(plan: Plan, out: Path, *, force: bool) -> None:
    """Make `out` ready for a new plan. Only `force` replaces an earlier run, and nothing else.

    That run waits in a folder `replaced-N` until the new one has finished.
    """
    start = _starting_policy(plan.agent, plan) if plan.agent else None
    check_folder(out)
    folders = [out, *out.glob("run-[0-9]*")]
    earlier = [path for folder in folders for pattern in _RESULTS for path in folder.glob(pattern)]
    if not (out / RECORD).exists():
        if earlier:
            raise ValueError(f"{earlier[0]} is not from `suave train`; choose another --out")
    elif not force:
        raise ValueError(f"{out} holds a run; add --resume to go on, or --force to start again")
    check_movable([out / RECORD, *earlier])
    with replacing_together(out, [], last=RECORD) as draft:
        plan.save(draft)
        if start:
            start.save(draft / _START)  # so that resuming does not depend on the original
        if earlier:
            _put_by([out / RECORD, *earlier], out)


def carry_out(
    plan: Plan, out: Path, report: Callable[[float, str], None], threads: int = 2
) -> list[list[curves.Point]]:
    """Train whatever is left of the plan. Returns the curve of each run."""

    def report_run(run: int, share: float, note: str) -> None:
        report((run + share) / plan.seeds, f"run {run + 1}, {note}" if plan.seeds > 1 else note)

    start, measure = (
        Policy.load(out / _START) if plan.agent else None,
        load_game(plan.game).progress,
    )
    runs = []
    for run, folder in enumerate(plan.folders(out)):
        runs.append(Trainer(plan, run, folder, partial(report_run, run), threads).train(start))
        curves.write_curves(runs[-1:], folder, measure)
    if plan.seeds > 1:
        curves.write_curves(runs, out, measure)
    for record in out.glob(f"{_REPLACED}[0-9]*/{RECORD}"):
        shutil.rmtree(record.parent, ignore_errors=True)
    return runs


def _put_by(paths: list[Path], out: Path) -> None:
    folders = (out / f"{_REPLACED}{n}" for n in count(1))
    folder = next(each for each in folders if not each.exists())
    places = {path: folder / path.relative_to(out) for path in paths}
    for place in places.values():  # a full disk shows here, before anything has moved
        place.parent.mkdir(parents=True, exist_ok=True)
    for path, place in places.items():
        path.rename(place)


def _starting_policy(name: str, plan: Plan) -> Policy:
    path = saved_at(name, load_game(plan.game))
    if path is None or path.suffix.lower() != ".npz":
        raise ValueError(f"training can start from `learned` or a policy.npz, not from {name}")
    policy = Policy.load(path)
    env = GameEnv(plan.game, level="all", **policy.about.fit.arguments)
    load_agent(name, env)  # refuses another game's
    if plan.algo not in ("ppo", NATIVE) or policy.about.head != "categorical":
        raise ValueError(
            "only ppo and native can go on from a policy, and only from one with listed actions "
            "that ppo, native or a2c made"
        )
    return policy
