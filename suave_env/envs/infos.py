"""A batch's `info` in Gymnasium's form: an array for each key, and a mask for each under `_key`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from suave_env.engine.records import Records


def from_records(records: Records, mask: NDArray[np.bool_] | None = None) -> dict[str, Any]:
    """An entry for each field. Worlds outside `mask` read as zero."""
    keys = records.dtype.names or ()
    masks = np.ones((len(keys), len(records)), np.bool_)
    if mask is not None:
        masks &= mask
        shown, records = records, np.zeros(len(records), records.dtype)
        records[mask] = shown[mask]
    info = {}
    for key, key_mask in zip(keys, masks, strict=True):
        info[key], info[f"_{key}"] = records[key], key_mask
    return info


def from_dicts(
    dicts: Sequence[dict[str, Any]], indices: NDArray[np.int64], count: int
) -> dict[str, Any]:
    """Batch the dicts of the worlds at `indices`. They need not all have the same keys."""
    info: dict[str, Any] = {}
    for key in {key: None for each in dicts for key in each}:
        values = [each[key] for each in dicts if key in each]
        having = indices if len(values) == len(dicts) else indices[[key in each for each in dicts]]
        if isinstance(values[0], dict):
            info[key] = from_dicts(values, having, count)
        else:
            is_array = isinstance(values[0], np.ndarray)
            info[key] = np.full(count, None) if is_array else np.zeros(count, type(values[0]))
            info[key][having] = np.fromiter(values, object, len(values)) if is_array else values
        info[f"_{key}"] = np.zeros(count, np.bool_)
        info[f"_{key}"][having] = True
    return info
