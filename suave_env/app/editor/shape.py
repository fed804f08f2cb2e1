"""Whether stored keys have the types that the editor's controls expect.

A draft may be an invalid config, such as one whose map has no exit. But the controls only write
values of the right type and range, so a draft that holds any other has been damaged.
"""

from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from suave_env.app.editor.draft import Draft
from suave_env.engine.config.layers import Tree, merged
from suave_env.engine.config.schema import GameConfig

_PLAIN_TYPES = {"string": str, "boolean": bool, "null": type(None)}


def is_well_formed(draft: Draft) -> bool:
    """It may raise `ValueError`, `TypeError` or `AttributeError` in place of returning False."""
    schema, whole = _schema_of(draft.game.config), draft.whole
    overridden = (merged(whole, level.get("overrides", {})) for level in whole["levels"].values())
    return (
        all(_fits(tree, schema, schema["$defs"]) for tree in (whole, *overridden))
        and all(number.isdecimal() for number in whole["levels"])
        and all(isinstance(drawn, str) for drawn in whole.get("maps", {}).values())
        and all(Draft(draft.game_key, draft.keys, each).can_be_shown for each in draft.levels)
    )


class _WithoutDefaults(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> None:
        """Some are not JSON, and none is needed."""


@cache
def _schema_of(config: type[GameConfig]) -> Tree:
    return config.model_json_schema(schema_generator=_WithoutDefaults)


def _fits(value: Any, schema: Tree, definitions: Tree) -> bool:
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return any(_fits(value, each, definitions) for each in schema["anyOf"])
    match schema.get("type", "string" if "enum" in schema else None):
        case None:
            return True
        case "integer" | "number":
            low, high = schema.get("minimum", value), schema.get("maximum", value)
            return type(value) in (int, float) and low <= value <= high
        case "array":
            lengths = schema.get("minItems"), schema.get("maxItems")
            return (
                isinstance(value, list)
                and (lengths[0] != lengths[1] or lengths[0] in (None, len(value)))
                and all(_fits(each, schema.get("items", {}), definitions) for each in value)
            )
        case "object":
            is_whole = isinstance(value, dict) and value.keys() >= set(schema.get("required", ()))
            return is_whole and all(
                (own := _of_key(schema, key)) is not None and _fits(each, own, definitions)
                for key, each in value.items()
            )
        case plain:
            return isinstance(value, _PLAIN_TYPES[plain])


def _of_key(table: Tree, key: str) -> Any:
    """The schema of one of a table's keys, or None if it has no such key."""
    if "properties" in table:
        return table["properties"].get(key)
    each = table.get("additionalProperties")
    return each if isinstance(each, dict) else {}
