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
    samples = {key: value for each in dicts for key, value in each.items()}
    masks = np.zeros((len(samples), count), np.bool_)
    if samples:
        masks[:, indices] = [[key in each for each in dicts] for key in samples]
    by_type: dict[type, list[str]] = {}
    for key, value in samples.items():
        by_type.setdefault(type(value), []).append(key)
    columns: dict[str, Any] = {}
    for kind, keys in by_type.items():
        columns.update(zip(keys, _columns(dicts, keys, kind, indices, count), strict=True))
    info = {}
    for key, mask in zip(samples, masks, strict=True):
        info[key], info[f"_{key}"] = columns[key], mask
    return info


def masked(info: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
    """A copy in which the worlds outside `mask` read as zero, and so as absent."""
    return {
        key: masked(value, mask)
        if isinstance(value, dict)
        else np.where(mask, value, np.zeros_like(value))
        for key, value in info.items()
    }


def _columns(
    dicts: Sequence[dict[str, Any]],
    keys: list[str],
    kind: type,
    indices: NDArray[np.int64],
    count: int,
) -> Any:
    """The batched values of keys that share a type. Numbers take one array between them."""
    if kind is dict:
        return [from_dicts([each.get(key, {}) for each in dicts], indices, count) for key in keys]
    if kind is np.ndarray:
        columns = np.full((len(keys), count), None)
        for column, key in zip(columns, keys, strict=True):
            column[indices] = np.fromiter((each.get(key) for each in dicts), object, len(dicts))
    else:
        columns = np.zeros((len(keys), count), kind)
        columns[:, indices] = [[each.get(key, 0) for each in dicts] for key in keys]
    return columns
