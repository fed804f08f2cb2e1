"""Which piece plays when."""

from pathlib import Path

from suave_env.app.view import Piece
from suave_env.envs.moments import Moment
from suave_env.games.tenebris.world import Room

_FOLDER = Path(__file__).with_name("music")
_SCORES = 3


def music(level: int | None) -> Piece:
    """A level past the shipped ones gets a variation on one of their pieces."""
    if level is None:
        return Piece(_FOLDER / "menu.toml")
    variation, score = divmod(level - 1, _SCORES)
    return Piece(_FOLDER / f"{score + 1}.toml", variation)


def boss_theme(moment: Moment) -> Piece | None:
    """It goes by the level's boss, not the room, since the Sovereign borrows the others' lairs."""
    if moment.world.room == Room.ARENA:
        return None
    level = moment.stage.level
    boss = moment.stage.config.levels[level].boss
    return Piece(_FOLDER / f"{boss}.toml", music(level).variation)
