"""Where the player could get to on a map, erring on the generous side.

He is a point that turns at once, never runs out of mana, and may end his rise at any height. A
set of places is an integer with one bit for each, so that a shift moves them all.
"""

import math

UNITS = 10
"""To a tile. In one step he runs one unit."""
OVERHANG = 3
"""Half his width: he stands while this far past an edge."""


class Reach:
    def __init__(self, drawn, config, powers):
        self._drawn, self._powers = drawn, powers
        self._row = (drawn.width + 1) * UNITS
        glyphs = {glyph for _, glyph in drawn}
        closed = set("#%~" if "shot" in powers else "#%~D")
        borne_by = set("#%=") | (glyphs - set("#%~:") if "block" in powers else set())
        self._open = self._area(glyphs - closed)
        tops = self._area(borne_by, rows=1) >> self._row & self._open
        self._floors = self._spread(tops, OVERHANG)
        self._time_the_jump(config)
        self._reached = self._search(self._area("@") & self._floors)

    def comes_near(self, glyphs):
        """To within two tiles, by any open path."""
        near = self._area(glyphs)
        for _ in range(2 * UNITS):
            near = self._spread(near | (near << self._row | near >> self._row) & self._open)
        return near & self._reached != 0

    def _area(self, glyphs, rows=UNITS):
        """The top `rows` of each tile with one of these glyphs."""
        area = 0
        for y, line in enumerate(self._drawn.rows):
            strip = sum(
                (2**UNITS - 1) << x * UNITS for x, each in enumerate(line) if each in glyphs
            )
            area |= sum(strip << row * self._row for row in range(rows)) << y * UNITS * self._row
        return area

    def _time_the_jump(self, config):
        """The units by which he rises in each step of a jump, and drops in each of a fall."""
        jump, step = config.jump, 1 / (UNITS * config.run.speed)
        rising = math.ceil(jump.rise_time / step)
        top = (jump.height + jump.ledge_help) * UNITS
        heights = [math.ceil(top * (1 - (1 - each / rising) ** 2)) for each in range(rising + 1)]
        late = [0] * (math.ceil(jump.coyote / step) + 1)
        self._rises = late + [heights[each + 1] - heights[each] for each in range(rising)]
        gravity = 2 * jump.height / jump.rise_time**2 * jump.fall_weight
        self._drops, speed, depth = [], 0, 0
        while depth < self._drawn.height * UNITS:
            before, depth = depth, depth + speed * step * UNITS
            speed = min(speed + gravity * step, jump.top_fall_speed)
            self._drops.append(int(depth) - int(before))

    def _search(self, fresh):
        reached = stood = 0
        while fresh:
            fresh = self._spread_within(fresh, self._floors)
            stood |= fresh
            reached |= self._leap(fresh)
            fresh = reached & self._floors & ~stood
        return reached

    def _leap(self, air):
        """With the dash he flies level for as far as he likes, however often he has dashed."""
        for rise in self._rises:
            for _ in range(rise):
                air |= air >> self._row & self._open
            air = self._spread(air)
        passed = air
        for drop in self._drops:
            air = self._spread(air)
            for _ in range(drop):
                passed, air = passed | air, air << self._row & self._open
        return self._spread_within(passed, self._open) if "dash" in self._powers else passed

    def _spread(self, places, units=1):
        for _ in range(units):
            places |= (places << 1 | places >> 1) & self._open
        return places

    def _spread_within(self, places, bounds):
        while (wider := places | (places << 1 | places >> 1) & bounds) != places:
            places = wider
        return places
