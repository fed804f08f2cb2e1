"""Which piece plays when.

One motif ties the pieces together: the island's call, `5, 1 2 5 6 5 3`, which opens the menu. The
void answers it with the first four notes backwards, `5 2 1 5,`.
"""

from pathlib import Path

from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.moments import Moment


def _boss_theme(moment: Moment) -> str | None:
    return "boss" if boss_has_come(moment) else None


def boss_has_come(moment: Moment) -> bool:
    """It stays so once the boss is dead."""
    stage = moment.stage
    return stage.config.levels[stage.level].boss != "none" and not moment.world.boss_waiting


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
