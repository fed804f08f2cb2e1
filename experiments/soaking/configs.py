"""Random valid configs and carries, drawn from the keys that a game declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import PlainValidator
from pydantic.fields import FieldInfo

from soaking.maps import MAP_DRAWERS
from soaking.values import allowed_by, draw_count, draw_value
from suave_env import load_config
from suave_env.engine.config.kinds import Kinds
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.sections import ConfigKeyError, Key, Section
from suave_env.engine.config.values import Check, Table
from suave_env.registry import load_game

S = TypeVar("S", bound=Section)

LEVEL = 1

_WILDNESS = (0.02, 0.1, 0.3, 1.0)
_PLAN_WILDNESS = 0.4
_NOT_RULES = ("game", "pack", "title", "par_times", "target", "overrides")
_NEW_KINDS = (0, 0, 0, 1, 3, 64)
_REDRAWS = 100


@cache
def _starting_point(env_id: str, pack: Path | None) -> dict[str, Any]:
    """The defaults or a shipped pack, which has keys that they leave empty."""
    tree = load_config(env_id, pack).to_dict()
    tree.pop("pack", None)
    return tree


class Drawer:
    """It changes each key with a chance of its own wildness, and counts what the game refuses."""

    def __init__(self, env_id: str, random: Random, packs: Iterable[Path] = ()) -> None:
        self.refused = 0
        self._game, self._random = load_game(env_id), random
        self._wildness = random.choice(_WILDNESS)
        self._defaults = _starting_point(env_id, random.choice([None, *packs]))
        self._names: dict[str, list[str]] = {}
        self._sections: dict[Key, dict[str, Any]] = {}
        self._drawn_from: dict[Key, tuple[Any, Any]] = {}

    def config(self) -> GameConfig:
        usual = self._defaults | {"levels": {str(LEVEL): self._mixed_level()}}
        return self._valid(self._game.config, lambda: self._with_new_kinds(usual))

    def carry(self) -> dict[str, Any] | None:
        if self._game.carrying is None or self._random.random() < 0.5:
            return None
        form = self._game.carrying.form
        return self._valid(form, form().model_dump).model_dump()

    def _valid(self, form: type[S], usual: Callable[[], dict[str, Any]]) -> S:
        """A key that is refused is drawn again, so that the others keep their extremes."""
        while True:
            self._drawn_from.clear()
            tree = self._vary(form, usual(), ())
            for _ in range(_REDRAWS):
                try:
                    return form.checked(tree)
                except ConfigKeyError as error:
                    self.refused += 1
                    tree = self._redrawn(tree, tuple(map(str, error.key)))

    def _redrawn(self, tree: Any, key: Key, at: Key = ()) -> Any:
        inner = key[: len(at) + 1]
        if inner != at and inner in self._drawn_from and isinstance(tree, dict):
            return tree | {inner[-1]: self._redrawn(tree[inner[-1]], key, inner)}
        return self._vary(*self._drawn_from[at], at)

    def _mixed_level(self) -> dict[str, Any]:
        """Each key has any of its values in the shipped levels, so that a boss is not rare."""
        shipped = list(self._defaults["levels"].values())
        keys = [key for key in shipped[0] if key not in _NOT_RULES]
        values = {key: {repr(each[key]): each[key] for each in shipped} for key in keys}
        return {key: self._random.choice(list(own.values())) for key, own in values.items()}

    def _with_new_kinds(self, usual: dict[str, Any]) -> dict[str, Any]:
        tree = dict(usual)
        for name, field in self._game.config.model_fields.items():
            if get_origin(field.annotation) in (Table, Kinds) and name not in ("levels", "legend"):
                entries = tree[name] = dict(tree[name])
                for nth in range(0 if name == "maps" else self._random.choice(_NEW_KINDS)):
                    entries[f"new_{name}_{nth}"] = self._random.choice(list(entries.values()))
                self._names[name] = self._cut_to_limit(tree, name)
        return tree

    def _cut_to_limit(self, tree: dict[str, Any], table: str) -> list[str]:
        entries = tree[table]
        while len(entries) > len(self._defaults[table]) + 3:
            try:
                self._game.config.checked(self._defaults | {table: entries})
                break
            except ConfigKeyError:
                entries.popitem()
        return list(entries)

    def _vary(self, hint: Any, usual: Any, key: Key) -> Any:
        self._drawn_from[key] = hint, usual
        kind, notes = _unwrapped(hint)
        for note in notes:
            if isinstance(note, Check) and note.lengths and not note.dump:
                each = Annotated[Any, replace(note, lengths=None)]
                return self._vary_list(each, *note.lengths, usual, key)
            if isinstance(note, Check | PlainValidator):
                return self._vary_value(note.func, usual, key) if self._changes(key) else usual
        if get_origin(kind) in (Table, Kinds):
            names, each = (None, *get_args(kind))[-2:]
            return self._vary_table(names, each, usual, key)
        if get_origin(kind) is tuple:
            shortest = max(getattr(note, "min_length", 0) for note in notes)
            longest = max(getattr(note, "max_length", 0) for note in notes)
            return self._vary_list(get_args(kind)[0], shortest, longest, usual, key)
        return self._vary_section(kind, usual, key)

    def _vary_section(self, form: type[Section], usual: Mapping[str, Any], key: Key) -> Any:
        drawn = self._sections[key] = dict(usual)
        for name, field in form.model_fields.items():
            if (name := field.alias or name) not in _NOT_RULES:
                drawn[name] = self._vary(field.rebuild_annotation(), usual[name], (*key, name))
        return drawn

    def _vary_table(self, names: Any, each: Any, usual: Mapping[str, Any], key: Key) -> Any:
        if not usual and isinstance(each, type) and issubclass(each, Section):
            return {}
        if not usual:  # such a table has a few set names, and any may be given
            allowed = allowed_by(_unwrapped(names)[1][0].func, {})
            usual = {draw_value(allowed, None, self._random): 0 for _ in range(4)}
        return {name: self._vary(each, value, (*key, name)) for name, value in usual.items()}

    def _vary_list(self, each: Any, shortest: int, longest: int, usual: Any, key: Key) -> list[Any]:
        if self._changes(key):
            # Only a list of kinds starts empty.
            drawn_from = usual or self._names[_unwrapped(each)[1][0].names.table]
            usual = self._random.choices(drawn_from, k=draw_count(shortest, longest, self._random))
        return [self._vary(each, value, (*key, nth)) for nth, value in enumerate(usual)]

    def _vary_value(self, validator: Any, usual: Any, key: Key) -> Any:
        if key[0] == "maps":
            return MAP_DRAWERS[self._game.name](
                usual, "".join(self._defaults["legend"]), self._random
            )
        allowed = allowed_by(validator, self._sections.get(key[:-1], {}))
        if not allowed.startswith("a name"):
            return draw_value(allowed, usual, self._random)
        for table, names in self._names.items():
            if usual in names and table != "maps":  # a map suits only its own kind of room
                return self._random.choice(names)
        return usual

    def _changes(self, key: Key) -> bool:
        """Maps change often, and so do a level's keys, which can bring its late phases forward."""
        is_plan = key[0] in ("levels", "maps") and key[-1] != "time_limit"
        return self._random.random() < max(self._wildness, _PLAN_WILDNESS if is_plan else 0.0)


def _unwrapped(hint: Any) -> tuple[Any, list[Any]]:
    """A type without `| None`, and what it is annotated with."""
    if get_origin(hint) in (Union, UnionType):
        hint = get_args(hint)[0]
    if get_origin(hint) is not Annotated:
        return hint, []
    kind, *notes = get_args(hint)
    limits = [each for note in notes if isinstance(note, FieldInfo) for each in note.metadata]
    return kind, notes + limits
