"""Would players adapt? Fine-tuning the policy on each variant."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from suave_env.balance.diagnostics import diagnose
from suave_env.balance.jobs import Cell, digest_of
from suave_env.balance.lab import Lab
from suave_env.balance.output import COPIES
from suave_env.balance.players import Player
from suave_env.balance.provenance import LIBRARIES, code_of
from suave_env.balance.report.words import grouped
from suave_env.balance.trust import RETRAINED, Trust, is_trusted
from suave_env.learning.training.plan import POLICY, Plan
from suave_env.learning.training.recipes import NATIVE

T = TypeVar("T")


def retrained(lab: Lab, cells: Sequence[Cell]) -> dict[Cell, Cell]:
    """Map each cell that a network plays to a copy that has trained for `retrain` more steps."""
    if not lab.request.retrain:
        return {}
    networks = (cell for cell in cells if cell.player.has_network)
    if not (groups := grouped(networks, lambda cell: (cell.variant, cell.player))):
        raise ValueError("--retrain needs `learned` or a policy.npz among the agents")
    twins: dict[Cell, Cell] = {}
    for group in groups.values():
        player = _fine_tuned(lab, group)
        twins |= {cell: _checked_again(lab, replace(cell, player=player)) for cell in group}
    return twins


def retrained_keys(lab: Lab, by_cell: Mapping[Cell, T]) -> dict[Cell, T]:
    """The entries to add to a mapping for the cells' retrained copies."""
    return {copy: by_cell[cell] for cell, copy in retrained(lab, list(by_cell)).items()}


def _checked_again(lab: Lab, twin: Cell) -> Cell:
    """The retrained policy may play well where the original did not."""
    if is_trusted(twin.trust.reliability) or not diagnose(lab, twin).plays_well:
        return twin
    return replace(twin, trust=Trust(RETRAINED))


def _fine_tuned(lab: Lab, cells: list[Cell]) -> Player:
    from suave_env.learning.training import runs

    request, first = lab.request, cells[0]
    skills = [cell.skill for cell in cells if cell.skill is not None]
    plan = Plan(
        game=request.game.name,
        algo=NATIVE,
        steps=request.retrain,
        levels=tuple(sorted({cell.level for cell in cells})),
        skill=(min(skills), max(skills)) if skills else None,
        agent=str(first.player.file) if first.player.is_copy else first.player.name,
        seed=request.seed,
        seeds=1,
        episodes=1,  # the study does the testing
        config=first.config.to_dict(),
    )
    made_by = [plan.model_dump(), first.player.digest, code_of(request.game), LIBRARIES]
    folder = lab.folder / COPIES / digest_of(made_by)[:12]
    if not (folder / plan.checkpoint).exists():
        runs.begin(plan, folder, force=True)
    runs.carry_out(plan, folder, partial(_report, lab, first.variant), request.threads or 2)
    player = Player.named(str(folder / POLICY), request.game)
    label = f"{first.player.label} retrained"
    return replace(player, label=label, retrained=True, level=first.player.level)


def _report(lab: Lab, variant: str, share: float, _: str) -> None:
    lab.request.progress(share, f"retraining on {variant}")
