"""Maps, as a designer writes them."""

import gzip
import json
import pickle

import pytest

from suave_env import ConfigError, load_config, load_replay
from suave_env.cli.main import main
from suave_env.envs.replays.files import save_replay
from suave_env.envs.replays.recorder import Recorder
from suave_env.testing import Rehearsal

GOOD = "#####\n#@.X#\n#####\n"
ONE_ARENA = '[maps]\nmine = "rooms/mine.txt"\n[levels.1]\narenas = ["mine"]\n'


@pytest.fixture
def written(tmp_path):
    """The path of a config whose first level is this map, in a file of a folder beside it."""

    def written(drawn, encoding="utf-8", keys=ONE_ARENA):
        (tmp_path / "rooms").mkdir(exist_ok=True)
        (tmp_path / "rooms" / "mine.txt").write_bytes(drawn.encode(encoding))
        (tmp_path / "mine.toml").write_text(keys)
        return tmp_path / "mine.toml"

    return written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(written, encoding, newline):
    drawn = "; café\n\n  ##### \n\t#@.X# ; the way out\n\n#####".replace("\n", newline)
    assert str(load_config("tenebris", written(drawn, encoding)).maps["mine"]) == GOOD


@pytest.mark.parametrize(
    ("drawn", "complaint"),
    [
        ("; a note\n\n@..\n  .$X\n", r", line 4, column 4: '\$' is no tile"),
        ("@..\n..\n..X\n", ", line 2, column 3: this row has 2 tiles"),
        ("@X#p", ", line 1, column 4: the hero has no route to a monster"),
        ("@X=?", ", line 1, column 4: the hero has no route to a monster"),
        ("@^X", ", line 1, column 3: the hero has no route to the exit"),
        ("@#\n#X", ", line 2, column 2: the hero has no route to the exit"),
        ("@X~2", ", line 1, column 4: the hero has no route to a weapon"),
        ("@X@", ", line 1, column 3: one @ too many"),
        ("@XB", ", line 1, column 3: one B too many"),
        ("..X", ": .* needs the hero's start"),
        ("@..", ": .* needs the exit"),
        ("; nothing", ": the map is empty"),
        ("@X" + "." * 63, ", line 1, column 65: .* 64 by 64"),
        ("@\nX\n" + ".\n" * 63, ", line 65, column 1: .* 64 by 64"),
        ("@X" + "p" * 62 + "\nppp" + "." * 61, ", line 2, column 3: 65 monsters"),
        ("@X" + "*" * 62 + "\n***" + "." * 61, ", line 2, column 3: 65 pickups"),
    ],
)
def test_a_fault_names_the_file_and_the_place(written, drawn, complaint):
    with pytest.raises(ConfigError, match=rf"mine\.toml: maps\.mine: .*mine\.txt{complaint}"):
        load_config("tenebris", written(drawn))


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"maps.mine": "nowhere.txt"}, r"nowhere\.txt cannot be read"),
        ({"maps.mine": 3}, "a map of several lines"),
        ({"maps.mine": GOOD, "levels.1.arenas": ["mime"]}, "mine"),
        ({"levels.1": {"arenas": [], "boss": "none"}}, "an arena or a boss"),
        ({"maps.mine": "@B\n", "archon.map": "mine"}, "needs a bulb"),
        ({"maps.mine": "@#B\n", "emissary.map": "mine"}, "no line of fire"),
        ({"legend.z": "zombie"}, "zombie"),
    ],
)
def test_a_bad_key_is_refused(keys, complaint):
    with pytest.raises(ConfigError, match=complaint):
        load_config("tenebris", keys)


def test_a_route_may_lead_through_what_breaks(written):
    assert load_config("tenebris", written("@C%EpX")).maps["mine"].width == 6


def test_the_largest_map_plays(written):
    drawn = "\n".join(["@" + "." * 63, *["." * 64] * 61, "p" * 64, "*" * 63 + "X"])
    assert Rehearsal("tenebris", config=written(drawn)).wait(seconds=1).info["enemies_left"] == 64


def test_an_inline_map_with_a_new_kind(written):
    keys = '[monsters.ogre]\nlike = "warden"\n[legend]\nz = "ogre"\n'
    keys += ONE_ARENA.replace('"rooms/mine.txt"', '"""\n  @zX\n  """')
    world = Rehearsal("tenebris", config=written("", keys=keys)).describe()
    assert [(each["kind"], each["hp"]) for each in world["monsters"]] == [("ogre", 75)]


OVERRIDDEN = """
[maps]
mine = "@X\\n"
[levels]
1.arenas = ["mine"]
2.arenas = ["mine"]
2.overrides.maps.mine = "rooms/mine.txt"
"""


def test_a_level_overrides_a_map_for_itself_alone(written):
    config = pickle.loads(pickle.dumps(load_config("tenebris", written(GOOD, keys=OVERRIDDEN))))
    worlds = [Rehearsal("tenebris", config=config, level=level).describe() for level in (1, 2)]
    assert [world["tiles"] for world in worlds] == [[".."], ["#####", "#...#", "#####"]]


def test_a_fault_in_a_levels_own_map_names_its_file(written):
    with pytest.raises(ConfigError, match=r"mine\.txt, line 1, column 3: the hero has no route"):
        load_config("tenebris", written("@#X", keys=OVERRIDDEN))


def test_what_suave_config_prints_loads_without_the_map_files(written, tmp_path, capsys):
    path = written(GOOD, keys=OVERRIDDEN)
    config = load_config("tenebris", path)
    with pytest.raises(SystemExit, match="0"):
        main(["config", "--game", "tenebris", str(path)])
    (tmp_path / "rooms" / "mine.txt").unlink()
    path.write_text(capsys.readouterr().out)
    printed = load_config("tenebris", path)
    assert all(printed.for_level(level) == config.for_level(level) for level in config.levels)


def test_a_stored_replay_never_opens_a_map_file(written, tmp_path):
    recorder, path = Recorder(load_config("tenebris", written(GOOD)), 1, 0), tmp_path / "a.replay"
    recorder.step([0] * 10)
    save_replay(recorder.replay("human"), path)
    drawn = (tmp_path / "rooms" / "mine.txt").rename(tmp_path / "moved.txt")
    assert load_replay(path).parts_at() is None

    stored = json.loads(gzip.decompress(path.read_bytes()))
    stored["config"]["maps"]["mine"] = str(drawn)
    path.write_bytes(gzip.compress(json.dumps(stored).encode()))
    with pytest.raises(ValueError, match=r"maps\.mine: .*(is no tile|larger than)"):
        load_replay(path)
