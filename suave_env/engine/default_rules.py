"""The rules that the engine writes for a game, from the fields that it declares.

Numba cannot loop over a record's fields, so each is written out as source, a line for each field.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.compiling import rule
from suave_env.engine.config.schema import BaseReward
from suave_env.engine.errors import DeclarationError, GameError
from suave_env.engine.game import Game
from suave_env.engine.outcome import Outcome
from suave_env.engine.pools import wipe
from suave_env.engine.prefetching import prefetch_bytes
from suave_env.engine.records import Field, Pool, dtype_of, fields_of, offset_of
from suave_env.engine.shapes import circle, paint_shapes
from suave_env.engine.world import BaseInfo, BaseWorld, Mark

_MOST_PREFETCHED = 16  # entries of a pool
_PLAYERS_COLOUR = 0x5FF0C8
_COLOURS = (0xFF5A6E, 0xFFC94D, 0x7FA8FF, 0xD78CFF)


class Rules(NamedTuple):
    """A game's rules with the defaults filled in, and with the same parameters for every game."""

    count_down: Callable[[Any], None]
    observe: Callable[[Any, Any, Any, Any], None]
    report: Callable[[Any, Any, Any], float]
    size: Callable[[Any, Any], tuple[float, float]]
    draw: Callable[[Any, Any, Any], None]
    paint: Callable[[Any, Any, Any, Any], None]
    prefetch_pools: Callable[[Any], None]


@cache
def rules_of(game: Game) -> Rules:
    # In a user's game, the counts that the rules below loop up to are checked first.
    guard = [] if game.is_shipped else _check_counts(game.world)
    size = (
        game.size
        if callable(game.size)
        else _written("size(world, params)", [f"return {tuple(map(float, game.size))}"])
    )
    draw = game.draw or _written("draw(world, params, shapes)", _circles(game.world), size=size)
    painting = (
        ["own(world, params, frame)"]
        if game.paint
        else [
            "shapes.count = 0",
            "draw(world, params, shapes)",
            "width, height = size(world, params)",
            "paint_shapes(frame, shapes, width, height)",
        ]
    )
    looking = f"own(world, params, seen{', inputs' * (game.observe.__code__.co_argcount == 4)})"
    return Rules(
        _written("count_down(world)", [*guard, *_for_each(game.world, "world", _count_down)]),
        # Our own games write every entry.
        _written(
            "observe(world, params, seen, inputs)",
            [*guard, *["wipe(seen)"] * (not game.is_shipped), looking],
            own=game.observe,
        ),
        _written("report(world, params, info)", _report(game), own=game.report),
        size,
        draw,
        _written(
            "paint(world, params, frame, shapes)", painting, own=game.paint, draw=draw, size=size
        ),
        _written("prefetch_pools(world)", _prefetching(game.world_record), fetch=prefetch_bytes),
    )


def has_hp(world: type) -> bool:
    player = fields_of(world).get("player")
    return player is not None and player.is_record and "hp" in fields_of(player.type)


def cleared_spans(world: type[BaseWorld], start: int) -> NDArray[np.int64]:
    """The ranges of bytes that a reset zeroes: all but pools and `UNCLEARED` arrays.

    Spare capacity takes no memory as long as nothing writes to it.
    """
    edges = [start, *_uncleared_edges(world, start), start + dtype_of(world).itemsize]
    spans = np.array(edges, np.int64).reshape(-1, 2)
    return np.ascontiguousarray(spans[spans[:, 0] < spans[:, 1]])


@rule
def pay_outcome(world: BaseWorld, weights: BaseReward, info: BaseInfo) -> None:
    """Any loss forfeits the HP that is left: stalling must not pay better than dying."""
    is_won = world.outcome == Outcome.WON
    is_lost = world.outcome != Outcome.RUNNING and not is_won
    info.reward_hurt = weights.hurt * (world.earned.hurt + (info.hp if is_lost else 0)) + 0.0
    info.reward_win = weights.win if is_won else 0.0
    info.reward_loss = weights.loss if is_lost else 0.0


def _report(game: Game) -> list[str]:
    terms = [term for term in fields_of(game.reward) if term not in BaseReward.model_fields]
    paid, size = [f"info.reward_{term}" for term in terms], game.reward.sum_in_groups_of
    groups = (f" + ({' + '.join(paid[n : n + size])})" for n in range(0, len(paid), size))
    hp = "world.player.hp" if has_hp(game.world) else "int(world.outcome != Outcome.DIED)"
    return [
        *["wipe(info)"] * (not game.is_shipped),
        f"info.hp = {hp}",
        # Adding zero turns -0.0 into 0.0.
        *(
            f"info.reward_{term} = params.reward.{term} * world.earned.{term} + 0.0"
            for term in terms
        ),
        "pay_outcome(world, params.reward, info)",
        *["own(world, params, info)"] * bool(game.report),
        "wipe(world.earned)",
        f"return info.reward_hurt + info.reward_win + info.reward_loss{''.join(groups)}",
    ]


def _check_counts(world: type[BaseWorld]) -> list[str]:
    def check(path: str, record: type) -> Iterator[str]:
        for name, field in fields_of(record).items():
            if pool := field.mark(Pool):
                problem = f"{pool.count} is outside this pool's capacity of {pool.length}"
                raising = f"raise GameError({str(DeclarationError(record, name, problem))!r})"
                yield f"if not 0 <= {path}.{pool.count} <= {pool.length}: {raising}"

    def inside(path: str, field: Field) -> list[str]:
        return list(check(path, field.type)) if field.is_record else []

    return [*check("world", world), *_for_each(world, "world", inside)]


def _prefetching(world: type) -> list[str]:
    layout, lines = dtype_of(world), list[str]()
    for name, field in fields_of(world).items():
        if pool := field.mark(Pool):
            size = f"{layout[name].base.itemsize} * min(world.{pool.count}, {_MOST_PREFETCHED})"
            lines.append(f"fetch(world, {offset_of(layout, name)}, {size})")
    return lines


def _count_down(path: str, field: Field) -> list[str]:
    return [f"{path} = max(0, {path} - 1)"] if Mark.COUNTS_DOWN in field.marks else []


def _circles(world: type[BaseWorld]) -> list[str]:
    colours = cycle(_COLOURS)

    def draw(path: str, field: Field) -> list[str]:
        own = fields_of(field.type) if field.is_record else {}
        if not {"x", "y"} <= own.keys():
            return []
        radius = f"{path}.radius" if "radius" in own else "size(world, params)[1] / 50"
        colour = _PLAYERS_COLOUR if path == "world.player" else next(colours)
        return [f"circle(shapes, {path}.x, {path}.y, {radius}, {colour})"]

    return list(_for_each(world, "world", draw))


def _for_each(record: type, path: str, write: Callable[[str, Field], list[str]]) -> Iterator[str]:
    """The lines that `write` gives for each field at any depth, with a loop for each array."""
    for name, field in fields_of(record).items():
        if Mark.UNCLEARED in field.marks:
            continue
        index = f"i{path.count('[')}"
        entry, own = (
            (field.item, f"{path}.{name}[{index}]") if field.item else (field, f"{path}.{name}")
        )
        lines = [
            *write(own, entry),
            *(_for_each(entry.type, own, write) if entry.is_record else ()),
        ]
        if lines and field.item:
            pool = field.mark(Pool)
            yield f"for {index} in range({f'{path}.{pool.count}' if pool else len(field.labels)}):"
        yield from (f"    {line}" if field.item else line for line in lines)


def _uncleared_edges(record: type, start: int) -> Iterator[int]:
    layout: Any = dtype_of(record).fields
    for name, field in fields_of(record).items():
        dtype, offset = layout[name][0], start + layout[name][1]
        entry = field.item or field
        if field.mark(Pool) or Mark.UNCLEARED in field.marks:
            yield from (offset, offset + dtype.itemsize)
        elif entry.is_record:
            for place in range(offset, offset + dtype.itemsize, max(1, dtype.base.itemsize)):
                yield from _uncleared_edges(entry.type, place)


def _written(signature: str, lines: list[str], **names: Any) -> Any:
    ours = {
        each.__name__: each
        for each in (GameError, Outcome, circle, paint_shapes, pay_outcome, wipe)
    }
    scope, written = ours | names | {"__name__": __name__}, dict[str, Any]()
    exec("\n    ".join([f"def {signature}:", *(lines or ["pass"])]), scope, written)
    return rule(written[signature.partition("(")[0]])
