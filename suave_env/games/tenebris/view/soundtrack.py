"""Which piece plays when."""

from pathlib import Path

from suave_env.app.album import Album
from suave_env.app.view import Piece
from suave_env.envs.moments import Moment
from suave_env.games.tenebris.world import Room

_ALBUM = Album(Path(__file__).with_name("music"), levels=3)

music = _ALBUM.music


def boss_theme(moment: Moment) -> Piece | None:
    """It goes by the level's boss, not the room, since the Sovereign borrows the others' lairs."""
    if moment.world.room == Room.ARENA:
        return None
    level = moment.stage.level
    return _ALBUM.theme(moment.stage.config.levels[level].boss, level)
