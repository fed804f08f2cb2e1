"""Which piece plays when."""

from pathlib import Path

from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import WorldView
from suave_env.games.tenebris.world import Room


def _boss_theme(world_view: WorldView) -> str | None:
    """It goes by the level's boss, not the room, since the Sovereign borrows the others' lairs."""
    if world_view.world.room == Room.ARENA:
        return None
    boss: str = world_view.stage.config.levels[world_view.stage.level].boss
    return boss


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
