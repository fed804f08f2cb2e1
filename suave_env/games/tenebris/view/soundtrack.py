"""Which piece plays when."""

from pathlib import Path

from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.moments import Moment
from suave_env.games.tenebris.world import Room


def _boss_theme(moment: Moment) -> str | None:
    """It goes by the level's boss, not the room, since the Sovereign borrows the others' lairs."""
    if moment.world.room == Room.ARENA:
        return None
    boss: str = moment.stage.config.levels[moment.stage.level].boss
    return boss


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
