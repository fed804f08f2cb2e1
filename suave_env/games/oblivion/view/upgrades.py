"""What each upgrade's card says, and what the attack upgrades look like in a fight."""

import math
import random
from dataclasses import dataclass
from itertools import pairwise

from suave_env.app.drawing.colours import WHITE, mix
from suave_env.app.drawing.geometry import Point, around, bearing, between
from suave_env.app.drawing.particles import Particle
from suave_env.app.drawing.raster import FEET, Raster
from suave_env.app.drawing.sprites import INK, pointing
from suave_env.games.oblivion.rules.player import worth_of
from suave_env.games.oblivion.settings import BASIC_UPGRADES, Config
from suave_env.games.oblivion.view.looks import ART, UPGRADE_COLOURS
from suave_env.games.oblivion.view.shapes import draw_shadow

_KINK_EVERY, _KINK = 9, 5  # pixels
_FLICKERS = 3  # in a lightning's life


def upgrade_text(config: Config, name: str, held: int = 0) -> tuple[str, str]:
    """An upgrade's title and text. An attack upgrade gives its total after one more pick."""
    own = config.upgrades
    gain = own.gain_of(name) * (
        1 if name in BASIC_UPGRADES else worth_of(held + 1, own.later_picks)
    )
    running = f", and hit {own.momentum:.0%} harder on the move" if own.momentum else ""
    cooling = f", and abilities cool down {own.cooldown:.0%} faster" if own.cooldown else ""
    draining = f", as does each {own.leech_every} HP off a boss" if own.leech_every else ""
    return {
        "power": ("Might", f"Hit {gain:.0%} harder."),
        "rate": ("Haste", f"Attack {gain:.0%} faster."),
        "speed": ("Swiftness", f"Move {gain:.0%} faster{running}."),
        "refill": ("Focus", f"Energy refills {gain:.0%} faster{cooling}."),
        "hp": ("Vigour", f"Gain {gain:g} HP."),
        "leech": ("Leech", f"Each kill heals {gain:g} HP{draining}."),
        "fork": ("Shards", f"Attacks throw a shard to either side, for {gain:.0%} damage each."),
        "echo": ("Echo", f"Each attack comes a second time, for {gain:.0%} damage."),
        "seek": ("Wisp", f"Attacks free a wisp that hunts a foe, for {gain:.0%} damage."),
        "smite": (
            "Smite",
            f"One attack in {own.smite.every} hits {gain:.0%} harder, and breaks wind-ups.",
        ),
        "burn": ("Ember", f"Hits set foes on fire, for {gain:.0%} more damage."),
        "frost": ("Frost", f"Hits chill: foes take {gain:.0%} longer to walk and strike again."),
        "burst": ("Nova", f"Hits explode, for {gain:.0%} damage to every foe in the blast."),
        "chain": (
            "Storm",
            f"Hits call lightning, for {gain:.0%} damage. It jumps to {own.chain.jumps} more foes.",
        ),
    }[name]


@dataclass
class Lightning(Particle):
    """A bolt of lightning from `at` to `end`."""

    end: Point

    def draw(self, raster: Raster, progress: float) -> None:
        rng = random.Random(hash((self.at, self.end, int(progress * _FLICKERS))))
        count = max(2, round(math.dist(self.at, self.end) / _KINK_EVERY))
        across = bearing(self.at, self.end) + math.pi / 2
        kinks = [
            around(between(self.at, self.end, nth / count), rng.uniform(-_KINK, _KINK), across)
            for nth in range(1, count)
        ]
        for width, colour in ((4, INK), (3, self.colour), (1, WHITE))[progress > 0.6 :]:
            for start, end in pairwise([self.at, *kinks, self.end]):
                raster.line(start, end, width - (progress > 0.6), colour)


def draw_shard(raster: Raster, at: Point, heading: float) -> None:
    draw_shadow(raster, (at[0], at[1] + 8), 3)
    raster.line(around(at, -16, heading), at, 1, UPGRADE_COLOURS["fork"])
    raster.stamp(pointing(ART("shard"), heading), at)


def draw_wisp(raster: Raster, at: Point, heading: float, now: float) -> None:
    colour = UPGRADE_COLOURS["seek"]
    draw_shadow(raster, (at[0], at[1] + 8), 3)
    tail = [
        (around(around(at, -3 * n, heading), n / 2 * math.sin(now * 24 - n), heading + 1.6), n)
        for n in range(5, 0, -1)
    ]
    for grow, paint in ((1, mix(colour, INK, 0.7)), (0, colour)):
        for place, n in tail:
            raster.disc(place, 3.5 - n / 2 + grow, paint)
    raster.stamp(ART("wisp"), at)


def draw_halo(raster: Raster, at: Point, now: float) -> None:
    """Draw the star behind a shot that smites."""
    for size, colour in ((13, INK), (12, UPGRADE_COLOURS["smite"]), (8, WHITE)):
        tips = [around(at, size * (1 - n % 2 / 2), n * math.pi / 6 + now * 12) for n in range(12)]
        raster.polygon(tips, colour)


def draw_flames(raster: Raster, at: Point, radius: float, now: float) -> None:
    for nth, (across, up) in enumerate(((-0.7, 0.1), (0.1, 0.9), (0.7, -0.1))):
        place = at[0] + across * radius, at[1] - up * radius
        raster.stamp(ART("flame", now * 10 + nth), place, FEET)


def draw_rime(raster: Raster, at: Point, radius: float) -> None:
    for nth, across in enumerate((-0.9, 0.9, -0.2, 0.4)):
        place = at[0] + across * radius, at[1] + radius * (0.6 + nth // 2 * 0.2) + 1
        raster.stamp(ART("rime", nth // 2), place, FEET)
