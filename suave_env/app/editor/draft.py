"""The config that is being edited, as the keys of a user's file, with undo and redo."""

import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import count
from string import ascii_lowercase
from typing import Any, NamedTuple

from suave_env.app.editor.form import Key, kinds_table, names_in, rooms_key
from suave_env.app.editor.grid import Rows, as_text
from suave_env.engine.config.layers import Tree, flat, merged
from suave_env.engine.config.maps import parse_map
from suave_env.engine.config.schema import GameConfig
from suave_env.engine.config.values import MAX_LEVEL, NAME, NotAllowedError
from suave_env.envs.configs import generate_levels, load_config
from suave_env.registry import find, load_game

UNTITLED = "Untitled"
_MIDDLING = 0.4


class Version(NamedTuple):
    """`keys` is never changed in place, so versions share what they have in common."""

    keys: Tree
    level: int


class Draft:
    def __init__(self, game: str, keys: Tree, level: int) -> None:
        """`game` is a config's `game` key. The maps in `keys` must be inline."""
        self.game_key, self.game, self._defaults = game, load_game(game), load_config(game)
        self._under = self._defaults.to_dict()
        self.rooms_key = rooms_key(self.game)
        self.kinds_table = kinds_table(self._defaults)
        self.now = Version(keys, level)
        self._undone: list[Version] = []
        self._done: list[Version] = []
        self._is_one_step = False
        self._seed, self._generated = random.getrandbits(31), 0

    @classmethod
    def new_pack(cls, game: str) -> "Draft":
        """An empty pack. Add a level before showing it."""
        pack = {"title": UNTITLED, "author": "", "levels": []}
        return cls(game, {"game": find(game).env_id, "pack": pack}, 0)

    @property
    def keys(self) -> Tree:
        return self.now.keys

    @property
    def level(self) -> int:
        return self.now.level

    @property
    def at_level(self) -> Key:
        return "levels", str(self.level)

    @cached_property
    def whole(self) -> Tree:
        """The keys merged over the defaults, with each `like` expanded. It may be invalid."""
        return merged(self._under, self.keys)

    @property
    def levels(self) -> list[int]:
        listed = self.keys.get("pack", {}).get("levels", sorted(map(int, self.whole["levels"])))
        return list(map(int, listed))

    @property
    def rooms(self) -> list[str]:
        names = self.get((*self.at_level, self.rooms_key)) if self.rooms_key else None
        return names_in(names or [])

    @property
    def can_be_shown(self) -> bool:
        """Whether the level, its maps and each `like` exist. An outside edit may remove them."""
        try:
            _ = [self.rows_of(room) for room in self.rooms], self.whole["levels"][str(self.level)]
            return self.level in self.levels
        except (ValueError, TypeError, AttributeError, KeyError):
            return False

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def get(self, key: Key) -> Any:
        """The key's value in this level, or None."""
        return _at(self.whole, self._in_force(key))

    def rows_of(self, room: str) -> Rows:
        return parse_map(self.get(("maps", room))).rows

    def set(self, key: Key, value: Any) -> None:
        """Set a key, or the level's override of it if there is one. None removes the key."""
        self.change({self._in_force(key): value})

    def draw(self, room: str, rows: Rows) -> str:
        """Replace a room's map. Returns its name, which is new if another level shared the map."""
        if rows == self.rows_of(room):
            return room
        others = (own for n, own in self.whole["levels"].items() if int(n) != self.level)
        if any(room in names_in(own.get(self.rooms_key)) for own in others):
            shared, room = room, next(self._free_rooms())
            own = [room if each == shared else each for each in self.rooms]
            self.set((*self.at_level, self.rooms_key), own)
        self.set(("maps", room), as_text(rows))
        return room

    def change(self, values: Mapping[Key, Any], level: int | None = None) -> None:
        keys = self.keys
        for key, value in values.items():
            keys = _with(keys, key, value)
        self.go_to(Version(keys, level or self.level))

    def go_to(self, version: Version) -> None:
        """Until `end_step`, further changes join this one in the history."""
        if version.keys != self.keys:
            if not self._is_one_step:
                self._done.append(self.now)
            self._undone.clear()
            self._is_one_step = True
        self._show(version)

    def show(self, level: int) -> None:
        """Show that level, or else one that exists."""
        existing = (each for each in (level, self.level, *self.levels) if each in self.levels)
        self._show(Version(self.keys, next(existing)))

    def end_step(self) -> None:
        self._is_one_step = False

    def forget_history(self) -> None:
        self._done.clear()

    def undo(self) -> None:
        self._travel(self._done, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._done)

    def override(self, changes: Mapping[str, Any]) -> None:
        """Set dotted keys for this level alone."""
        keys = (tuple(dotted.split(".")) for dotted in changes)
        own = (key if key[0] == "levels" else (*self.at_level, "overrides", *key) for key in keys)
        self.change(dict(zip(own, changes.values(), strict=True)))

    def add_room(self) -> str:
        assert self.game.glyphs
        name = next(self._free_rooms())
        rooms = {(*self.at_level, self.rooms_key): [*self.rooms, name]}
        self.change(rooms | {("maps", name): self.game.glyphs.blank})
        return name

    def order_rooms(self, rooms: list[str]) -> None:
        self.set((*self.at_level, self.rooms_key), rooms)
        self._drop_unused_rooms()

    def add_kind(self, name: str, model: str) -> str:
        """Add an enemy kind that is `like` the `model`, or raise `ValueError`.

        Returns the kind's letter in a game with maps, and otherwise an empty string.
        """
        try:
            name = NAME.func("_".join(name.split()))
        except NotAllowedError as error:
            raise ValueError(f"A kind needs {error}.") from None
        if name in self.whole[self.kinds_table]:
            raise ValueError(f"There is a {name} already.")
        changes: dict[Key, Any] = {(self.kinds_table, name): {"like": model}}
        free = [each for each in (name[0], *ascii_lowercase) if each in ascii_lowercase]
        letter = next((each for each in free if each not in self.whole.get("legend", ())), "")
        if self.rooms_key and not letter:
            raise ValueError("Every letter of the legend stands for a kind already.")
        listed = (*self.at_level, self.kinds_table)
        if self.rooms_key:
            changes["legend", letter] = name
        elif isinstance(self.get(listed), list):
            changes[listed] = [*self.get(listed), name]
        self.change(changes)
        return letter if self.rooms_key else ""

    def add_blank_level(self) -> None:
        first = self._defaults.level_order[0]
        fields = type(self._defaults.levels[first]).model_fields
        own = self._under["levels"][str(first)]
        level = {key: own[key] for key, field in fields.items() if field.is_required()}
        has_blank = bool(self.rooms_key and self.game.glyphs)
        self._add_level(level | {self.rooms_key: []} if has_blank else level, {})
        if has_blank:
            self.add_room()

    def add_generated_level(self) -> None:
        """All generated levels use one seed, because it also fixes the kinds that they share."""
        self._generated += 1
        made = generate_levels(self.game_key, self._generated, self._seed, _MIDDLING)
        self.add_copy(made, self._generated)

    def add_copy(self, config: GameConfig, number: int) -> None:
        """Copy a level from another config, with its kinds, its rules and copies of its maps."""
        tree, used = config.to_dict(), config.for_level(number).used_in(number)
        level = tree.pop("levels")[str(number)]
        level = {key: each for key, each in level.items() if key not in ("par_times", "target")}
        new: dict[Key, Any] = {
            (table, name): tree[table][name]
            for table, names in used.items()
            for name in names
            if name not in self.whole[table] and table != "maps"
        }
        if self.rooms_key:
            names = dict(zip(level[self.rooms_key], self._free_rooms(), strict=False))
            new |= {("maps", own): tree["maps"][name] for name, own in names.items()}
            level[self.rooms_key] = [names[name] for name in level[self.rooms_key]]
        usual, aside = flat(self._under), ("pack", "maps", "legend", self.kinds_table)
        for dotted, value in flat(tree).items():
            key = "overrides", *dotted.split(".")
            if key[1] not in aside and value != usual.get(dotted) and _at(level, key) is None:
                level = _with(level, key, value)
        self._add_level(level, new)

    def order_levels(self, levels: list[int]) -> None:
        """Set the order of a pack's levels. A level that is not listed is removed."""
        gone: dict[Key, Any] = {("levels", str(n)): None for n in self.levels if n not in levels}
        going = {number for _, number in gone}
        for number, own in self.keys.get("levels", {}).items():
            if str(own.get("like")).removesuffix(".0") in going and int(number) in levels:
                gone["levels", number] = self.whole["levels"][number]
        shown = self.level if self.level in levels else levels[0]
        self.change(gone | {("pack", "levels"): levels}, shown)
        self._drop_unused_rooms()

    def _add_level(self, level: Tree, more: Mapping[Key, Any]) -> None:
        """Number it after the shipped levels, or it would be merged with one of them."""
        taken = set(map(int, self.whole["levels"]))
        number = min(max(taken) + 1, MAX_LEVEL)
        number = next(n for n in (number, *range(1, MAX_LEVEL)) if n not in taken)
        listed = {("pack", "levels"): [*self.levels, number]} if "pack" in self.keys else {}
        self.change({**more, **listed, ("levels", str(number)): level}, number)  # type: ignore[dict-item]

    def _free_rooms(self) -> Iterator[str]:
        return (f"room_{n}" for n in count(1) if f"room_{n}" not in self.whole["maps"])

    def _drop_unused_rooms(self) -> None:
        """Remove unused maps that the editor named. A user may be keeping the others for later."""
        values = flat({key: own for key, own in self.whole.items() if key != "maps"}).values()
        used = {name for value in values for name in names_in(value)}
        spare = (name for name in self.keys.get("maps", ()) if name.startswith("room_"))
        self.change({("maps", name): None for name in spare if name not in used})

    def _in_force(self, key: Key) -> Key:
        """The path of the level's override of `key` if it has one, or else `key`."""
        own = (*self.at_level, "overrides", *key)
        is_overridden = not isinstance(_at(self.whole, own), dict | None)
        return own if is_overridden else key

    def _travel(self, source: list[Version], target: list[Version]) -> None:
        self.end_step()
        if source:
            target.append(self.now)
            self._show(source.pop())

    def _show(self, version: Version) -> None:
        if version != self.now:
            self.now = version
            vars(self).pop("whole", None)


def _at(tree: Any, key: Key) -> Any:
    for part in key:
        tree = tree.get(part) if isinstance(tree, dict) else None
    return tree


def _with(tree: Tree, key: Key, value: Any) -> Tree:
    """A copy with one key set. None removes the key, and any table that this leaves empty."""
    name, *rest = key
    if rest:
        value = _with(tree.get(name, {}), tuple(rest), value) or None
    changed = tree | {name: value}
    return {own: each for own, each in changed.items() if each is not None}
