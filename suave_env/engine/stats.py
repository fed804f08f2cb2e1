"""Reading an episode's totals, and the values that a checksum covers, from any world."""

from collections.abc import Iterator
from typing import Any

from suave_env.engine.config.schema import GameConfig
from suave_env.engine.errors import DeclarationError
from suave_env.engine.params import from_rules
from suave_env.engine.records import Field, Pool, fields_of, live
from suave_env.engine.scenes import name_of
from suave_env.engine.world import Mark, Sources

Stats = dict[str, int | float]


class StatsReader:
    """Reads an episode's statistics: each field of `world.stats`, and `damage_from_<source>`."""

    def __init__(self, world: type) -> None:
        own = fields_of(world)
        fields = fields_of(own["stats"].type) if "stats" in own else {}
        for name, field in fields.items():
            if field.item or field.is_record:
                raise DeclarationError(own["stats"].type, name, "a statistic must be one number")
        by_key = {name_of(name, field): field for name, field in fields.items()}
        self.keys = list(by_key)
        self._to_round = {key: f for key, f in by_key.items() if f.marks or f.type is float}
        self._sources = own["damage_from"].mark(Sources) if "damage_from" in own else None

    def __call__(self, world: Any, config: GameConfig) -> Stats:
        stats = dict(zip(self.keys, world["stats"].item(), strict=True)) if self.keys else {}
        for key, field in self._to_round.items():
            stats[key] = round(from_rules(field, stats[key], config), 3)
        if sources := self.sources(config):
            lost = world["damage_from"].tolist()
            stats |= {f"damage_from_{name}": lost[entry] for entry, (name, _) in sources.items()}
        return stats

    def sources(self, config: GameConfig) -> dict[int, tuple[str, bool]]:
        """For each entry of `world.damage_from` in use, its name and whether that is a kind's."""
        if not (own := self._sources):
            return {}
        kinds = {entry: (name, True) for entry, name in enumerate(getattr(config, own.table))}
        return kinds | {n: (name, False) for n, name in enumerate(own.others, own.most_kinds)}


def values_in(record: Any, declared: type) -> Iterator[float]:
    """Every number of a world that is in play: no events, and no spare capacity of a pool."""
    for name, field in fields_of(declared).items():
        if Mark.UNCLEARED not in field.marks and name not in ("event_count", "earned"):
            pool = field.mark(Pool)
            yield from _values(
                field, live(record[name], record[pool.count]) if pool else record[name]
            )


def _values(field: Field, value: Any) -> Iterator[float]:
    if field.item:
        for each in value:
            yield from _values(field.item, each)
    elif field.is_record:
        yield from values_in(value, field.type)
    else:
        yield value
