"""The prompts of level 1. Each stays until the player has done what it asks."""

from suave_env.app.drawing.canvas import HEIGHT, WIDTH, Canvas
from suave_env.app.drawing.captions import caption
from suave_env.app.renderer import Prompts
from suave_env.games.suave.rules.sword import swing_damage
from suave_env.games.suave.settings import Params
from suave_env.games.suave.view.looks import ADRENALINE, HEALTH, PLAYER
from suave_env.games.suave.world import World
from suave_env.kit import live

_STEPS_TO_LEARN = 90  # pixels


class Tutorial:
    def __init__(self) -> None:
        self._walked = 0.0

    def follow(self, world: World) -> None:
        self._walked += abs(world.player.moved_x) + abs(world.player.moved_y)

    def draw(self, canvas: Canvas, world: World, params: Params, keys: Prompts) -> None:
        stats, damage = world.stats, swing_damage(world.player, params)
        charged = any(enemy.hp <= damage for enemy in live(world.enemies, world.enemy_count))
        lessons = (
            (self._walked < _STEPS_TO_LEARN, [*keys("move"), "to move"], PLAYER),
            (not stats.swings, [*keys("attack"), "to swing your sword"], PLAYER),
            (
                params.dash.enabled and not stats.dashes,
                [*keys("dash"), "to dash through shots"],
                PLAYER,
            ),
            (
                params.near_miss.enabled and not charged and not stats.kills,
                ["Let shots brush your ring: each near miss makes your sword stronger"],
                ADRENALINE,
            ),
            (
                charged and not stats.kills,
                ["Now strike! An enemy in gold brackets falls in one swing"],
                ADRENALINE,
            ),
            (
                params.parry.enabled and not stats.parries,
                [*keys("attack"), "into a shot to parry it and heal"],
                HEALTH,
            ),
        )
        for pending, parts, colour in lessons:
            if pending:
                caption(canvas, parts, (WIDTH / 2, HEIGHT - 104), 15, colour)
                return
