"""The upgrades that a win earns, read from the config, and a card for each power."""

from typing import Any, NamedTuple

from suave_env.app.drawing.canvas import CENTRE, WIDTH, Canvas
from suave_env.app.drawing.colours import TEXT, WHITE, dim, mix
from suave_env.app.drawing.particles import ease_out
from suave_env.app.drawing.raster import show_sprite
from suave_env.app.drawing.sprites import silhouette
from suave_env.games.alchemist.settings import Config
from suave_env.games.alchemist.view.figures import figure
from suave_env.games.alchemist.view.keys import ACTION_NAMES
from suave_env.games.alchemist.view.looks import AQUA, GOLD
from suave_env.games.alchemist.view.screens.brass import draw_plate

_WORDS = {
    "shot": {
        "range": ("Flies farther", "{old:g} → {new:g} tiles"),
        "damage": ("Hits harder", "{old:g} → {new:g} damage"),
        "count": ("More projectiles", "{old:g} → {new:g} at once"),
    },
    "block": {
        "life": ("Lasts longer", "{old:g} → {new:g} life"),
        "healing": ("Heals you", "{new:g} HP for each point it takes"),
        "count": ("More blocks", "{old:g} → {new:g} at once"),
    },
    "dash": {
        "untouchable": ("Untouchable", "Nothing hits you in a dash"),
        "damage": ("Hurts enemies", "{new:g} damage to all in its path"),
        "cooldown": ("Ready sooner", "{old:g} → {new:g} seconds"),
    },
}
_CARD_WIDTH, _CARD_HEIGHT, _PITCH = 340, 270, 370
_ZOOM = 3


class Reward(NamedTuple):
    power: str
    gain: str
    detail: str


def rewards_of(won: int, following: int, config: Config) -> tuple[Reward, ...]:
    """For each power, the first of its numbers that changes."""
    plan, rules = config.levels[won], config.for_level(following)
    found = []
    for power, had in plan.carry.upgrades:
        for key, (gain, detail) in _WORDS.get(power, {}).items():
            values: Any = getattr(getattr(rules, power), key)
            old, new = values[had], values[max(had, plan.earns)]
            if old != new:
                found.append(Reward(power, gain, detail.format(old=old, new=new)))
                break
    return tuple(found)


def draw_rewards(canvas: Canvas, rewards: tuple[Reward, ...], seconds: float) -> None:
    """They drop in, one after another."""
    for index, reward in enumerate(rewards):
        x = WIDTH / 2 + _PITCH * (index - (len(rewards) - 1) / 2)
        fallen = ease_out(min(1.0, max(0.0, 2 * seconds - 0.4 * index)))
        card = canvas.moved(x, round(-_CARD_HEIGHT + (_CARD_HEIGHT + 50) * fallen))
        draw_plate(card, (-_CARD_WIDTH / 2, 0, _CARD_WIDTH, _CARD_HEIGHT))
        card.text(ACTION_NAMES[reward.power].upper(), (0, 36), 12, GOLD, CENTRE, 1)
        _draw_power(card.moved(0, 112), reward.power, seconds)
        card.text(reward.gain, (0, 194), 18, AQUA, CENTRE)
        card.text(reward.detail, (0, 232), 12, TEXT, CENTRE)


def _draw_power(canvas: Canvas, power: str, seconds: float) -> None:
    player = figure("alchemist", seconds)
    canvas.glow((0, 0), 90, dim(AQUA, 0.22))
    if power == "shot":
        x = 2 * round(40 * (seconds % 1))
        for back, side in ((20, 4), (12, 8), (0, 12)):
            canvas.box(x - back - side / 2, -side / 2, side, side, mix(AQUA, WHITE, side / 24))
    elif power == "block":
        show_sprite(canvas, figure("block", seconds), (42, 8), _ZOOM)
    else:
        for back in (3, 2, 1):
            show_sprite(
                canvas, silhouette(player, AQUA, 200 - 50 * back), (44 - 30 * back, 0), _ZOOM
            )
    show_sprite(canvas, player, (44 if power == "dash" else -46, 0), _ZOOM)
