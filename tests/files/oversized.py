"""Files past the limits. Each entry has its reader, what writes it, and words of the refusal."""

import gzip
import io
import json
import zipfile
import zlib

from files.sampled import SAMPLES
from numpy.lib import format as npy

MB = 1 << 20
ROOM = "\n".join(["@" + "." * 62 + "X", *["." * 64] * 63])
FIELD = "\n".join([*["." * 64] * 62, "@" + "." * 62 + "X", "#" * 64])


def lines(pattern, count, first=""):
    return "\n".join([first, *(pattern.replace("%", str(n)) for n in range(1, count + 1))])


def deflated_zeros():
    """They unpack to 3 GB. A flushed block stands alone, so one can be repeated."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return (packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)) * 3072 + packer.flush()


def zipped(members, **claims):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        for key, value in claims.items():
            setattr(archive.filelist[-1], key, value)
    return packed.getvalue()


def bomb(name, size=3072 * MB):
    return zipped({name: deflated_zeros()}, compress_type=zipfile.ZIP_DEFLATED, file_size=size)


def huge_shape():
    header = {"descr": "<f4", "fortran_order": False, "shape": (10**6, 10**6)}
    npy.write_array_header_1_0(file := io.BytesIO(), header)
    return zipped({"weights_0.npy": file.getvalue()})


def replay_with(change):
    stored = json.loads(gzip.decompress((SAMPLES / "bot.replay").read_bytes()))
    change(stored)
    return gzip.compress(json.dumps(stored).encode(), 1)


def draft_with(after):
    return json.dumps(json.loads((SAMPLES / "draft.json").read_bytes()) | {"after": after})


def many_maps(drawn, overrides):
    """With `map.txt` beside it."""
    levels = lines(f"levels.%.like = 1\nlevels.%.overrides.{overrides}", 500).split("\n", 2)[2]
    return {"map.txt": drawn, "": lines('maps.m% = "map.txt"', 150, levels)}


def study(summary=None, table=None):
    return {
        "summary.json": summary or (SAMPLES / "summary.json").read_bytes(),
        "": table or (SAMPLES / "episodes.csv").read_bytes(),
    }


CASES = {
    "huge.toml": ("suave", lambda: 3000 * MB, "limit of 1 MB"),
    "lists.toml": ("suave", lambda: "a = " + "[" * 500_000, "limit of 12"),
    "tables.toml": ("suave", lambda: "a = " + "{a=" * 300_000, "limit of 12"),
    "key.toml": ("suave", lambda: '"#"' + ".a" * 400_000 + " = 1", "limit of 12"),
    "keys.toml": ("suave", lambda: lines("k%" + ".a" * 190 + " = 1", 2500), "limit of 12"),
    "digits.toml": ("suave", lambda: "player.hp = " + "9" * 900_000, "too many digits"),
    "hex.toml": ("suave", lambda: "player.hp = 0x" + "f" * 900_000, "a huge number"),
    "levels.toml": ("suave", lambda: lines("levels.1%.like = 1", 3000), "limit is 1000"),
    "copies.toml": (
        "suave",
        lambda: lines("levels.1%.like = 1", 5000, lines("levels.1.overrides.k% = 1", 5000)),
        "limit of 50,000",
    ),
    "overrides.toml": (
        "suave",
        lambda: lines("levels.1%.like = 1", 99, lines("levels.1.overrides.k% = 1", 200)),
        "limit of 10,000",
    ),
    "chain.toml": ("oblivion", lambda: lines('enemies.k%.like = "golem"', 9000), "limit of 50,000"),
    "files.toml": (
        "tenebris",
        lambda: {"map.txt": ";" * (MB - 1), "": lines('maps.m% = "map.txt"', 150)},
        "limit of 2 MB",
    ),
    "maps.toml": ("tenebris", lambda: lines('maps.m% = "map.txt"', 9000), "limit is 600"),
    "legends.toml": ("tenebris", lambda: many_maps(ROOM, 'legend.z = "peon"'), "1,000,000 tiles"),
    "vital.toml": (
        "alchemist",
        lambda: many_maps(FIELD, "enemies.walker.vital = true"),
        "1,000,000 tiles",
    ),
    "tall.toml": ("alchemist", lambda: "maps.m = '''" + ".\n" * 400_000 + "'''", "64 by 64"),
    "huge.replay": ("replay", lambda: 3000 * MB, "limit of 16 MB"),
    "bomb.replay": ("replay", lambda: gzip.compress(b"")[:10] + deflated_zeros(), "limit of 16 MB"),
    "deep.replay": ("replay", lambda: gzip.compress(b"[" * 900_000), "limit of 12"),
    "lists.replay": ("replay", lambda: gzip.compress(b"[]," * 5 * MB, 1), "limit of 1,000,000"),
    "config.replay": (
        "replay",
        lambda: replay_with(lambda each: each["config"].update(dict.fromkeys(range(90_000), 1))),
        "limit of 50,000",
    ),
    "carry.replay": (
        "replay",
        lambda: replay_with(lambda each: each.update(carry=dict.fromkeys(range(90_000), 1))),
        "limit of 50,000",
    ),
    "huge.npz": ("agent", lambda: 3000 * MB, "limit of 64 MB"),
    "bomb.npz": ("agent", lambda: bomb("about.npy"), "limit of 64 MB"),
    "lying.npz": ("agent", lambda: bomb("about.npy", 100), "damaged"),
    "shape.npz": ("agent", huge_shape, "damaged"),
    "members.npz": ("agent", lambda: zipped(dict.fromkeys(map(str, range(1001)), b"")), "1000"),
    "huge.zip": ("agent", lambda: 3000 * MB, "limit of 512 MB"),
    "bomb.zip": ("agent", lambda: bomb("policy.pth"), "limit of 512 MB"),
    "record.zip": ("agent", lambda: bomb("data", 500 * MB), "limit of 64 MB"),
    "lying.zip": ("agent", lambda: bomb("data", 100), "damaged"),
    "run.json": ("run", lambda: 3000 * MB, "limit of 16 MB"),
    "summary.csv": ("study", lambda: study(summary=3000 * MB), "limit of 64 MB"),
    "line.csv": ("study", lambda: study(table=3000 * MB), "limit of 1 MB"),
    "pack.toml": ("pack", lambda: 3000 * MB, "limit of 1 MB"),
    "players.toml": ("testers", lambda: 3000 * MB, "limit of 1 MB"),
    "crowd.toml": (
        "testers",
        lambda: lines('[[players]]\nname = "%"\nskill = 1', 501, 'format = 1\ngame = "suave"'),
        "at most 500",
    ),
    "draft.json": ("draft", lambda: 3000 * MB, "limit of 1 MB"),
    "nested.json": ("draft", lambda: draft_with("[" * 400_000), "no level that can be edited"),
    "huge.json": ("save", lambda: 3000 * MB, "limit of 1 MB"),
    "deep.json": ("save", lambda: '{"format": 1, "best":' + '{"a":' * 500 + "1" + "}" * 501, "12"),
    "digits.json": ("save", lambda: '{"format": ' + "1" * 900_000 + "}", "too many digits"),
    "wins.json": (
        "save",
        lambda: json.dumps({"format": 1, "best": {n: {"x": 1} for n in range(45_000)}}),
        "limit is 1000",
    ),
}


def write(path):
    """A number stands for that many zeros, which take no room on disk."""
    made = CASES[path.name][1]()
    path.parent.mkdir()
    for name, content in (made if isinstance(made, dict) else {"": made}).items():
        with path.with_name(name or path.name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content.encode() if isinstance(content, str) else content)
    return path
