"""What the picture needs to know of a level's kinds and waves.

A user's copy of the game is drawn by this view too, and may be from before patterns and waves. So
only this module reads those keys and fields without knowing that they are there.
"""

from functools import lru_cache
from typing import NamedTuple

from suave_env.games.suave.settings import NO_PHASE, Config, Pattern
from suave_env.games.suave.view.looks import Look, enemy_look
from suave_env.games.suave.world import Enemy, World


class Role(NamedTuple):
    name: str
    look: Look
    pattern: Pattern | None
    """None for one aimed shot."""
    armoured: bool
    later_phases: int
    is_boss: bool
    """Whether it has phases, or is one."""


class Cast(NamedTuple):
    roles: tuple[Role, ...]
    """By the number of the kind."""
    waves: tuple[tuple[str, ...], ...]
    """The kinds that each lists."""


@lru_cache(maxsize=16)
def cast_of(config: Config) -> Cast:
    """`config` is that of one level."""
    following = {name: getattr(own, "next_phase", NO_PHASE) for name, own in config.enemies.items()}
    roles = []
    for name, kind in config.enemies.items():
        pattern = kind.pattern if hasattr(kind, "pattern") and not kind.pattern.is_plain else None
        later = len(config.phases_after(kind)) if following[name] != NO_PHASE else 0
        is_boss = later > 0 or name in set(following.values()) - {NO_PHASE}
        armoured = getattr(kind, "armour", 0) > 0
        roles.append(Role(name, enemy_look(name), pattern, armoured, later, is_boss))
    waves = config.level, *getattr(config.level, "later_waves", ())
    return Cast(tuple(roles), tuple(wave.enemies for wave in waves))


def wave_of(world: World) -> int:
    return int(getattr(world, "wave", 1))


def is_arriving(enemy: Enemy) -> bool:
    return getattr(enemy, "arrives_in_ticks", 0) > 0
