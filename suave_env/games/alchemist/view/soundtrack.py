"""Which piece plays when.

The alchemist's motif, `1 5 4 3 4 6 5`, opens the menu and returns in every level. The demon king is
the same man, so his is the same tune with its leap fallen short: `1 b5 4 3 4 6 5`. The wife's,
`3' 2' 1' 5 6`, is heard in the story and in the ending.
"""

from pathlib import Path
from typing import cast

from suave_env.app.album import Album
from suave_env.app.view import Piece
from suave_env.envs.moments import Moment
from suave_env.games.alchemist.config import AlchemistConfig

_ALBUM = Album(Path(__file__).with_name("music"), levels=4)

STORY = Piece(_ALBUM.folder / "story.toml")
ENDING = Piece(_ALBUM.folder / "ending.toml")

music = _ALBUM.music


def boss_theme(moment: Moment) -> Piece | None:
    """It goes by the map, so that it plays on once the king is dead."""
    config, level = cast(AlchemistConfig, moment.stage.config), moment.stage.level
    drawn = "".join(config.maps[config.levels[level].segments[moment.world.segment]].rows)
    kinds = (config.enemies[name] for letter, name in config.legend.items() if letter in drawn)
    return _ALBUM.theme("king", level) if any(kind.moves == "reigns" for kind in kinds) else None
