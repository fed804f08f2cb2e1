"""Seeded damage to a valid file: to its bytes, or to the data that they stand for."""

import io
import json
import tomllib
import zipfile
from copy import deepcopy

import numpy as np

# fmt: off
ODD_VALUES = [
    None, True, False, 0, -1, 1, 2, 7, 64, 65, 999, 1000, 1001, 10**6, 10**9, 10**15, 2**63,
    2**64 - 1, 10**30, 10**400, 0.5, -0.0, 1e-9, 1e6, 1e308, float("inf"), float("nan"), "", " ",
    "none", "1", "1,5", "é" * 300, "\0", "a\nb", "\ud800", "李", "../x", "0001-01-01T00:00:00",
    "9999-12-31T23:59:59", [], [[]], [1], [2, 1], ["x"], {}, {"x": 1}, {"like": "x"}, {"1": {}},
]
# fmt: on
_ODD_BYTES = [
    *(bytes([each]) for each in b"\0\t\n\r \"'#,-.09:;=@X[\\]{}\xff"),
    *(b"\xef\xbb\xbf", b"e999", b"9" * 30, b'"""', "\N{LEFT DOUBLE QUOTATION MARK}".encode()),
]


def mutated_bytes(raw, chance):
    raw = bytearray(raw)
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, source = (chance.randrange(len(raw) + 1) for _ in range(2))
        length = chance.choice([0, 1, 1, 1, 8, 60])
        patches = chance.choice(_ODD_BYTES), chance.randbytes(length), raw[source:][:length], b""
        raw[at : at + chance.choice([0, 1, length])] = chance.choice(patches)
    return bytes(raw[: chance.randrange(len(raw) + 1)] if chance.random() < 0.05 else raw)


def mutated_data(data, chance):
    data = deepcopy(data)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        if not data:
            break
        (holder, key), (other_holder, other_key) = _place(data, chance), _place(data, chance)
        value, move = holder[key], chance.randrange(8)
        if move == 0:
            del holder[key]
        elif move == 1 and isinstance(holder, dict):
            holder[str(chance.choice([other_key, key.upper(), 0, 3, 1000, ""]))] = deepcopy(value)
        elif move == 2:
            holder[key] = deepcopy(other_holder[other_key])
        elif move < 6 and type(value) in (int, float) and abs(value) < 1e20:
            holder[key] = value * chance.choice([0, 2, 10, 1000]) + chance.choice([0, 1])
        else:
            holder[key] = deepcopy(chance.choice(ODD_VALUES))
    return data


def damaged_json(raw, chance):
    if chance.random() < 0.3:
        return mutated_bytes(raw, chance)
    return json.dumps(mutated_data(json.loads(raw), chance)).encode()


def damaged_zip(raw, chance, *victims, **damage_by_name):
    """Of its own bytes, or of one member: any, unless `victims` names some."""
    if chance.random() < 0.3:
        return mutated_bytes(raw, chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = chance.choice(victims or [*old.namelist(), *damage_by_name])
        for name in old.namelist():
            damage = damage_by_name.get(name, mutated_bytes)
            new.writestr(name, damage(old.read(name), chance) if name == victim else old.read(name))
    return packed.getvalue()


def damaged_about(raw, chance):
    about = damaged_json(np.load(io.BytesIO(raw)).tobytes(), chance)
    np.save(file := io.BytesIO(), np.frombuffer(about, np.uint8))
    return file.getvalue()


def damaged_toml(raw, chance):
    if chance.random() < 0.3:
        return mutated_bytes(raw, chance)
    data = mutated_data(tomllib.loads(raw.decode()), chance)
    lines = (f"{json.dumps(key)} = {_inline(value)}" for key, value in data.items())
    return "\n".join(lines).encode()


def _inline(value):
    """As TOML, which has no null. A library would refuse to write the oddest values."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(k)} = {_inline(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps("" if value is None else value)


def _place(holder, chance):
    """A key and what holds it, most often at a leaf."""
    key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    goes_on = isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.85
    return _place(holder[key], chance) if goes_on else (holder, key)
