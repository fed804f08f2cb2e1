"""Which piece plays when.

The alchemist's motif, `1 5 4 3 4 6 5`, opens the menu and returns in every level. The demon king is
the same man, so his is the same tune with its leap fallen short: `1 b5 4 3 4 6 5`. The wife's,
`3' 2' 1' 5 6`, is heard in the story and in the ending.
"""

from pathlib import Path
from typing import cast

from suave_env.app.soundtrack import Soundtrack
from suave_env.envs.world_view import WorldView
from suave_env.games.alchemist.settings import Config


def _boss_theme(world_view: WorldView) -> str | None:
    """It goes by the map, so that it plays on once the king is dead."""
    config, level = cast(Config, world_view.stage.config), world_view.stage.level
    drawn = "".join(config.maps[config.levels[level].segments[world_view.world.segment]].rows)
    kinds = (config.enemies[name] for letter, name in config.legend.items() if letter in drawn)
    return "king" if any(kind.is_king for kind in kinds) else None


SOUNDTRACK = Soundtrack(Path(__file__).parent, _boss_theme)
STORY, ENDING = SOUNDTRACK.piece("story"), SOUNDTRACK.piece("ending")
