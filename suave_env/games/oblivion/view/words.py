"""What the abilities and upgrades do, each as a title and a line with its numbers."""

from suave_env.app.formatting import spoken
from suave_env.games.oblivion.config import OblivionConfig


def ability_text(config: OblivionConfig, name: str) -> tuple[str, str]:
    own = getattr(config.abilities, name)
    price = f"{own.energy:g} energy, every {own.cooldown:g} s"
    return spoken(name), f"{_effect(config, name)}. {price}."


def upgrade_text(config: OblivionConfig, name: str) -> tuple[str, str]:
    gain = getattr(config.upgrades, name)
    return {
        "power": ("Might", f"Hit {gain:.0%} harder."),
        "rate": ("Haste", f"Attack {gain:.0%} faster."),
        "speed": ("Swiftness", f"Move {gain:.0%} faster."),
        "refill": ("Focus", f"Energy refills {gain:.0%} faster."),
        "hp": ("Vigour", f"Gain {gain:g} HP."),
        "leech": ("Leech", f"Each kill heals {gain:g} HP."),
    }[name]


def _effect(config: OblivionConfig, name: str) -> str:
    abilities = config.abilities
    return {
        "blink": f"Leap {abilities.blink.distance:g} units, over anything",
        "blast": f"Hurl back all near you, at {abilities.blast.power:g}× power",  # noqa: RUF001
        "shield": f"Take no harm for {abilities.shield.duration:g} s",
        "heal": f"Regain {abilities.heal.hp} HP",
    }[name]
