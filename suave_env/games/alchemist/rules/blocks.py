"""Blocks: the player makes them to stand on, and to hide behind."""

import math

from suave_env.games.alchemist.layouts import Params
from suave_env.games.alchemist.rules.damage import heal_player
from suave_env.games.alchemist.rules.movement import spend_mana
from suave_env.games.alchemist.terrain import AIR, BLOCK
from suave_env.games.alchemist.world import HALF_WIDTH, Event, Motion, Player, World
from suave_env.kit import SLACK, emit, rule
from suave_env.parts.tiles import Grid, cell_at, centre_of, tile_of


@rule
def block_place(player: Motion, grid: Grid) -> int:
    """The cell for a new block: the next tile ahead on the ground, or the one below in the air."""
    if not player.grounded:
        return cell_at(grid, player.x, math.ceil(player.y - SLACK) + 0.5)
    return cell_at(grid, player.x + player.facing * (HALF_WIDTH + 1.0 - 1e-6), player.y - 0.5)


@rule
def has_block_left(player: Player, params: Params) -> bool:
    """Whether the player may make another block before landing on real ground."""
    most = params.block.in_a_row[player.upgrades.block]
    return most == 0 or player.blocks_in_row < most


@rule
def make_block(world: World, params: Params) -> bool:
    """Make a block if its cell is plain air, and return whether it was. The oldest may go."""
    cell = block_place(world.player, world.grid)
    upgrades = world.player.upgrades.block
    if tile_of(world.grid, cell) != AIR or not has_block_left(world.player, params):
        return False
    while world.block_count >= params.block.count[upgrades]:
        remove_block(world, 0)
    add_block(world, cell, params.block.life[upgrades])
    spend_mana(world.player)
    world.player.blocks_in_row += 1
    world.stats.powers_used += 1
    x, y = centre_of(world.grid, cell)
    emit(world, Event.BLOCK, x, y, params.block.life[upgrades])
    return True


@rule
def add_block(world: World, cell: int, life: float) -> None:
    block = world.blocks[world.block_count]
    block.cell, block.life, world.grid.cells[cell] = cell, life, BLOCK
    world.block_count += 1


@rule
def damage_block(world: World, cell: int, damage: float, params: Params) -> None:
    """Damage the block in this cell, if there is one. With upgrades, that heals the player."""
    for i in range(world.block_count):
        block = world.blocks[i]
        if block.cell == cell:
            lost, (x, y) = min(damage, block.life), centre_of(world.grid, cell)
            block.life -= lost
            emit(world, Event.CHIP, x, y, damage)
            healing = params.block.healing[world.player.upgrades.block]
            heal_player(world, int(lost * healing + 0.5))


@rule
def wear_blocks(world: World, params: Params) -> None:
    for i in range(world.block_count - 1, -1, -1):
        world.blocks[i].life -= params.block.decay
        if world.blocks[i].life <= SLACK:
            remove_block(world, i)


@rule
def remove_blocks(world: World) -> None:
    while world.block_count > 0:
        remove_block(world, 0)


@rule
def remove_block(world: World, index: int) -> None:
    """Remove a block, and keep the others in order of age."""
    cell = world.blocks[index].cell
    world.grid.cells[cell], (x, y) = AIR, centre_of(world.grid, cell)
    emit(world, Event.CRUMBLE, x, y, 0.0)
    world.block_count -= 1
    for i in range(index, world.block_count):
        world.blocks[i] = world.blocks[i + 1]
