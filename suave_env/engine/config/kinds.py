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
    """An entry that may start as a copy of a neighbour, with `like = "name"`."""

    merging_keys = ("like",)


class Kinds(Table[str, T]):
    """The type of a table of kinds. A config holds them by name, and rules read them by number."""

    if TYPE_CHECKING:

        def __getitem__(self, key: str | int) -> T: ...


@dataclass(frozen=True)
class AtMost:
    """The capacity of a table: `Annotated[Kinds[EnemyKind], AtMost(64)]`."""

    length: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        (kind,) = get_args(source)
        table = handler.generate_schema(Table[Name, kind])  # type: ignore[valid-type]
        return core_schema.no_info_before_validator_function(partial(self._check, kind), table)

    def _check(self, kind: type[Kind], table: Any) -> Any:
        """Refuse a table with too many kinds, or with a partial one: most often a misspelling."""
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
    """Refuse a name that is not in the table that its setting refers to. Levels are left out."""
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
    """Refuse a kind whose name already means something else, such as another source of damage."""
    for name in names:
        if name in taken:
            raise ConfigKeyError((table, name), "this name is taken; choose another")
