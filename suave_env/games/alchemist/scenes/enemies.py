"""The enemies of a scene, and the goals that go with them."""

from suave_env.engine.scenes import fill_given, on_map, set_hp, ticks_if_given
from suave_env.games.alchemist.config import AlchemistConfig
from suave_env.games.alchemist.layouts import Layout
from suave_env.games.alchemist.params import FLOATS, REIGNS, Params
from suave_env.games.alchemist.rules.foes import add_foe
from suave_env.games.alchemist.rules.king import state_for, take_state
from suave_env.games.alchemist.scenes.keys import EnemyScene, KingScene
from suave_env.games.alchemist.terrain import Mark
from suave_env.games.alchemist.world import NO_GOAL, Foe, World
from suave_env.kit import SLACK, ConfigKeyError, fill, index_in


def meet_all(world: World, layout: Layout, mark: Mark) -> None:
    for goal in range(layout.goal_count):
        if layout.goals[goal].mark == mark:
            world.unmet &= ~(1 << goal)


def restore_goal(world: World, layout: Layout, mark: Mark, x: float, y: float) -> int:
    """The map's goal of this sort at this place, which is then unmet, or `NO_GOAL`."""
    for index in range(layout.goal_count):
        goal = layout.goals[index]
        if (goal.mark, goal.x, goal.y) == (mark, x, y):
            world.unmet |= 1 << index
            return index
    return NO_GOAL


def set_enemies(
    world: World, params: Params, config: AlchemistConfig, enemies: tuple[EnemyScene, ...]
) -> None:
    """A vital enemy counts as one of the map's goals if its home is that one's place."""
    layout = params.layouts[world.segment]
    world.foe_count = world.spawned = 0
    meet_all(world, layout, Mark.ENEMY)
    for index, given in enumerate(enemies):
        key, home = ("enemies", index), given.home or given
        kind = index_in(config.enemies, given.kind, (*key, "kind"))
        traits = params.kinds[kind]
        if given.marching and not layout.has_deer:
            raise ConfigKeyError((*key, "marching"), "this segment has no deer to march on")
        on_map(world.grid, home.x, home.y - SLACK, key)
        if traits.moves != FLOATS:
            on_map(world.grid, given.x, given.y - SLACK, key)
        foe = add_foe(world, kind, given.x, given.y, params)
        _set_enemy(foe, given)
        if traits.vital:
            foe.goal = restore_goal(world, layout, Mark.ENEMY, home.x, home.y)
        if traits.moves == REIGNS:
            take_state(world, state_for(foe, params), traits)


def _set_enemy(foe: Foe, given: EnemyScene) -> None:
    fill(foe, resting=given.resting, marching=given.marching, frozen=given.frozen)
    gait, fires = ticks_if_given(given.changes_in), ticks_if_given(given.fires_in)
    fill_given(foe, facing=given.facing, gait_ticks=gait, fire_ticks=fires)
    set_hp(foe, given.hp)
    if given.home is not None:
        fill(foe.home, x=given.home.x, y=given.home.y)


def set_king(world: World, given: KingScene) -> None:
    fill(world.king, gliding=given.gliding, rushing=given.rushing)
    fill_given(world.king, ticks=ticks_if_given(given.moves_in), side=given.side)
