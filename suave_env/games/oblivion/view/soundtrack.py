"""Which piece plays when.

One motif ties the pieces together: the island's call, `5, 1 2 5 6 5 3`, which opens the menu. The
void answers it with the first four notes backwards, `5 2 1 5,`.
"""

from pathlib import Path

from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import WorldView


def _boss_theme(world_view: WorldView) -> str | None:
    return "boss" if boss_has_come(world_view) else None


def boss_has_come(world_view: WorldView) -> bool:
    """It stays so once the boss is dead."""
    stage = world_view.stage
    return stage.config.levels[stage.level].boss != "none" and not world_view.world.boss_waiting


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
