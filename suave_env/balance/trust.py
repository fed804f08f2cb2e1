"""How far the lab trusts its own player on one variant of one level."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from suave_env.envs.replays.replay import Replay

GOOD, RETRAINED, POOR, NO_WIN_FOUND = _BEST_FIRST = "good", "retrained", "poor", "no_win_found"


@dataclass(frozen=True, eq=False)
class Trust:
    reliability: str = GOOD
    signs: tuple[str, ...] = ()
    """Why the lab doubted the game's policy, each as a clause."""
    left: tuple[str, ...] = ()
    """The signs that remain after any fine-tuning."""
    is_fine_tuning_tried: bool = False
    replay: Replay | None = None
    """A win, or else the try that got furthest."""
    furthest: Any = None
    """The `TracedEpisodes` of that try."""


UNDOUBTED = Trust()


def is_trusted(reliability: str) -> bool:
    return reliability in (GOOD, RETRAINED)


def worst(reliabilities: Iterable[str]) -> str:
    return max(reliabilities, key=_BEST_FIRST.index)
