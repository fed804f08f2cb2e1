"""What rooms, bosses and difficulties are called, and what each room asks of the player."""

from suave_env.app.formatting import spoken
from suave_env.games.tenebris.terrain import Room
from suave_env.games.tenebris.view.render_state import TenebrisRenderState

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


def boss_name(state: TenebrisRenderState) -> str:
    """Of the boss whose HP counts in this room."""
    return BOSS_NAMES.get(state.room.name.lower(), BOSS_NAMES["sovereign"])


def room_name(state: TenebrisRenderState) -> str:
    if state.room is Room.ARENA:
        return f"The {spoken(state.config.levels[state.level].arenas[state.world.arena], 18)}"
    if state.room >= Room.LABYRINTH:
        return f"The {spoken(state.room.name)}"
    is_echo = state.room != state.params.level.boss.id
    return f"Echo of the {spoken(state.room.name)}" if is_echo else boss_name(state)


def goal(state: TenebrisRenderState) -> str:
    if state.room is Room.ARENA:
        arenas = state.params.level.arenas.length
        return f"{state.theme.name}, arena {state.world.arena + 1} of {arenas}"
    return _GOALS[state.room]


def difficulty_name(key: str) -> str:
    return spoken(key, 16)
