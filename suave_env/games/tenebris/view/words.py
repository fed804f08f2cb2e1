"""What rooms, bosses and difficulties are called, and what each room asks of the hero."""

from suave_env.app.wording import spoken
from suave_env.games.tenebris.view.sight import Sight
from suave_env.games.tenebris.world import Room

BOSS_NAMES = {
    "emissary": "Black Sun Emissary",
    "archon": "Abyssal Archon",
    "sovereign": "Nightmare Sovereign",
}
_GOALS = {
    Room.EMISSARY: "Fire upward, and keep off the lit tiles",
    Room.ARCHON: "Break the bulbs that feed its shield",
    Room.DUEL: "Only the real one casts a shadow",
    Room.LABYRINTH: "Reach the exit",
    Room.STORM: "Survive until it blows over",
    Room.GAUNTLET: "Kill everything",
}


def boss_name(sight: Sight) -> str:
    """Of the boss whose HP counts in this room."""
    return BOSS_NAMES.get(sight.room.name.lower(), BOSS_NAMES["sovereign"])


def room_name(sight: Sight) -> str:
    if sight.room is Room.ARENA:
        return f"The {spoken(sight.config.levels[sight.level].arenas[sight.world.arena], 18)}"
    if sight.room >= Room.LABYRINTH:
        return f"The {spoken(sight.room.name)}"
    is_echo = sight.room != sight.params.boss_room
    return f"Echo of the {spoken(sight.room.name)}" if is_echo else boss_name(sight)


def goal(sight: Sight) -> str:
    if sight.room is Room.ARENA:
        return f"{sight.theme.name}, arena {sight.world.arena + 1} of {sight.params.arena_count}"
    return _GOALS[sight.room]


def difficulty_name(key: str) -> str:
    return spoken(key, 16)
