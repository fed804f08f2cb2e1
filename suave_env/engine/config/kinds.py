"""Tables of named kinds, such as enemies, and the settings that refer to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

from pydantic_core import core_schema

from suave_env.engine.config.sections import ConfigKeyError, Key, Settings, index_in
from suave_env.engine.config.values import Check, Name, Table, as_list
from suave_env.engine.errors import unknown

T = TypeVar("T")


class Kind(Settings):
    """The base class for one entry of a `Kinds` table, such as a type of enemy.

    In a config file, a new entry can start as a copy of another with `like = "name"`.
    """

    merging_keys = ("like",)


class Kinds(Table[str, T]):
    """The type of a setting that holds named entries, such as a game's types of enemy.

    Python code looks an entry up by name. Rules look it up by its position in the table, which is
    what a `name_in` setting or field gives them. The table needs an `AtMost`.

    ```py
    class Config(kit.GameConfig[Level]):
        enemies: Annotated[kit.Kinds[EnemyKind], kit.AtMost(64)]
    ```
    """

    if TYPE_CHECKING:

        def __getitem__(self, key: str | int) -> T: ...


@dataclass(frozen=True)
class AtMost:
    """The most entries that a `Kinds` table may have: `Annotated[Kinds[EnemyKind], AtMost(64)]`."""

    length: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        (kind,) = get_args(source)
        table = handler.generate_schema(Table[Name, kind])  # type: ignore[valid-type]
        return core_schema.no_info_before_validator_function(partial(self._check, kind), table)

    def _check(self, kind: type[Kind], table: Any) -> Any:
        """Refuse too many kinds, or a kind with missing keys, which is usually a misspelt name."""
        if not isinstance(table, dict):
            return table
        if len(table) > self.length:
            raise ConfigKeyError((), f"{len(table)} kinds; the limit is {self.length}")
        keys = kind.model_fields.keys()
        needed = {key for key in keys if kind.model_fields[key].is_required()}
        odd = [
            name
            for name, own in table.items()
            if isinstance(own, dict) and own.keys() < keys and needed - own.keys()
        ]
        if odd:
            guess = unknown("kind", odd[0], (name for name in table if name not in odd))
            copy = f'like = "{next(iter(table))}"'
            advice = f"A new kind needs every key, or {copy} to start from another"
            raise ConfigKeyError((odd[0],), f"{guess}. {advice}")
        return table


def check_references(settings: Settings, config: Settings, at: Key = ()) -> None:
    """Refuse a `name_in` setting whose name is not in its table. Levels are checked elsewhere."""
    for name, field in type(settings).model_fields.items():
        value, key = getattr(settings, name), (*at, field.alias or name)
        names = next((each.names for each in field.metadata if isinstance(each, Check)), None)
        if names and names.table:
            for each in as_list(value):
                index_in(filter(None, [*names.valid_in(config), names.none]), each, key, names.what)
        elif isinstance(value, Settings):
            check_references(value, config, key)
        elif get_origin(field.annotation) is Kinds:
            for kind, own in value.items():
                check_references(own, config, (*key, kind))


def refuse_taken(names: Iterable[str], table: str, *taken: str) -> None:
    """Raise `ConfigKeyError` if a kind has a name that the game reserves.

    Args:
        names: The names in the table.
        table: The table's key, for the message.
        *taken: The reserved names, such as the other sources of damage.
    """
    for name in names:
        if name in taken:
            raise ConfigKeyError((table, name), "this name is taken; choose another")
