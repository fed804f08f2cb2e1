"""Loading configs, with Suave's as the example."""

import copy
import json
import pickle

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suave_env import ConfigError, load_config
from suave_env.registry import GAMES
from suave_env.testing import enemy, scene

EXAMPLE = """
game = "suave"                 # optional; a file for another game is refused

[enemies.turret]               # a new kind
like = "sniper"
hp = 30

[levels.6]                     # a new level
enemies = ["turret", "grunt"]
count = [5, 7]
target = { casual = [0.5, 0.7], masher = [0, 0.2] }

[levels.4.overrides]           # any key, for this level alone
enemies.sniper.dmg = 2
"""


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


def complaint(*arguments):
    with pytest.raises(ConfigError) as caught:
        load_config("suave", *arguments)
    assert isinstance(caught.value, ValueError)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("game", GAMES)
def test_a_config_survives_plain_data_pickle_and_copying(game):
    config = load_config(game)
    assert load_config(game, json.loads(json.dumps(config.to_dict()))) == config
    assert pickle.loads(pickle.dumps(config)) == copy.deepcopy(config) == config
    assert hash(copy.deepcopy(config)) == hash(config)


def test_a_file_holds_only_what_differs(saved):
    expected = load_config("suave").to_dict()
    expected["player"]["hp"] = 20
    assert load_config("suave", saved("[player]\nhp = 20")).to_dict() == expected
    assert load_config("suave", saved("")) == load_config("suave")


def test_overrides_come_after_the_source_and_change_no_other_config(saved):
    source = load_config("suave", saved("[player]\nhp = 20\nspeed = 100"))
    changed = load_config("suave", source, {"player.hp": 30})
    assert (changed.player.hp, changed.player.speed) == (30, 100)
    assert (source.player.hp, load_config("suave").player.hp) == (20, 15)


@pytest.mark.parametrize(
    "changes",
    [
        {"enemies": {"grunt": {"hp": 20}}},
        {"enemies.grunt": {"hp": 20}},
        {"Enemies.GRUNT.Hp": 20},
        {"enemies.grunt.hp": 20.0},
        {"enemies.grunt.hp": np.int64(20)},
        {"enemies.grunt.hp": np.float32(20)},
    ],
)
def test_ways_to_say_the_same_thing(changes):
    config = load_config("suave", changes)
    assert config == load_config("suave", {"enemies.grunt.hp": 20})
    assert type(config.enemies["grunt"].hp) is int


def test_names_in_values_take_any_letter_case():
    changes = {"game": "Suave", "enemies.Turret.like": "SNIPER", "levels.1.enemies": ["TURRET"]}
    assert load_config("SUAVE", changes).levels[1].enemies == ("turret",)


def test_the_manuals_example_plays(saved):
    config = load_config("suave", saved(EXAMPLE))
    assert dict(config.enemies["turret"]) == dict(config.enemies["sniper"]) | {"hp": 30}
    assert dict(config.levels[6].target) == {"casual": (0.5, 0.7), "masher": (0, 0.2)}
    assert load_config("suave", config.to_dict()) == pickle.loads(pickle.dumps(config)) == config
    env = gym.make("Suave-v0", config=config, level=6).unwrapped
    assert env.reset(seed=0)[1]["time_left"] == 120
    spawned = {(each["kind"], each["hp"]) for each in env.describe()["enemies"]}
    assert spawned == {("turret", 30), ("grunt", 10)}


@pytest.mark.parametrize(("level", "dmg"), [(4, 2), (3, 3)])
def test_a_levels_overrides_hold_for_that_level_alone(saved, level, dmg):
    game = scene(config=saved(EXAMPLE), level=level, enemies=[enemy("sniper", dx=300, fire_in=0)])
    assert game.wait(seconds=1).info["hp"] == 15 - dmg


def test_later_overrides_add_to_a_levels_earlier_ones(saved):
    config = load_config("suave", saved(EXAMPLE), {"levels.4.overrides.player.hp": 9})
    played = config.for_level(4)
    assert (played.player.hp, played.enemies["sniper"].dmg) == (9, (2, 2))


def test_like_follows_chains_in_any_order_and_sees_the_same_files_changes():
    kinds = {"c": {"like": "b"}, "b": {"like": "sniper", "hp": 7}, "sniper": {"speed": 99}}
    kind = load_config("suave", {"enemies": kinds}).enemies["c"]
    assert (kind.hp, kind.speed, kind.dmg) == (7, 99, (3, 3))


def test_a_config_cannot_be_changed():
    changes = {"levels.1.enemies": ["grunt"], "levels.1.overrides.enemies.boss.dmg": [1, 2]}
    config = load_config("suave", changes)
    before = copy.deepcopy(config)
    with pytest.raises(ValueError, match="frozen"):
        config.player.hp = 1
    for table in (
        config.enemies,
        config.levels,
        config.levels[1].target,
        config.levels[1].overrides,
    ):
        with pytest.raises(TypeError):
            table["new"] = 1
    for given_list in changes.values():
        given_list.clear()
    config.to_dict()["player"]["hp"] = 1
    assert config == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_files_as_people_save_them(saved, encoding, newline):
    text = '# Café €\n[enemies."Élite"]\nlike = "grunt"\nhp = 15.0\n'.replace("\n", newline)
    assert load_config("suave", saved(text.encode(encoding))).enemies["élite"].hp == 15


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("player.hp = 0", ["player.hp", "0 is not allowed", "from 1 to 100000"]),
        ("player.hp = 1.5", ["player.hp", "1.5", "whole number"]),
        ("player.hp = true", ["player.hp", "True", "whole number"]),
        ('player.hp = "lots"', ["player.hp", "'lots'", "whole number"]),
        ("player.hp = inf", ["player.hp", "inf", "whole number"]),
        ("player.speed = nan", ["player.speed", "nan", "from 0 to 6000"]),
        ("player.speed = -1", ["player.speed", "-1", "from 0 to 6000"]),
        ("player = 3", ["player", "3", "a table"]),
        ("player.sped = 3", ["player.sped", "did you mean 'speed'"]),
        ("plyer.hp = 3", ["plyer", "did you mean 'player'"]),
        ("player.hp = 3\nplayer.HP = 4", ["player.hp", "twice"]),
        ("dash.enabled = 1", ["dash.enabled", "1", "true or false"]),
        ("enemies.snipper.hp = 3", ["enemies.snipper", "did you mean 'sniper'", "like"]),
        ("enemies.snipper.hpp = 3", ["enemies.snipper.hpp", "did you mean 'hp'"]),
        ('enemies.a.like = "snipper"', ["enemies.a.like", "did you mean 'sniper'"]),
        ('enemies.a.liek = "sniper"', ["enemies.a.liek", "did you mean 'like'"]),
        ('enemies.a.like = "b"\nenemies.b.like = "a"', ["like", "copy of itself"]),
        ('enemies."<b>".like = "grunt"', ["<b>", "a name"]),
        ("enemies.grunt.dmg = [1, 3]", ["enemies.grunt.dmg", "[1, 3]", "fire_delay"]),
        ("enemies.boss.fire_delay = 1", ["enemies.boss.dmg", "[1, 5]", "fire_delay"]),
        ("enemies.grunt.fire_delay = 0", ["enemies.grunt.fire_delay", "0 is", "0.01 to 60"]),
        ("enemies.grunt.projectile_speed = 10\nlevels.1.count = 9", ["levels.1.count", "1024"]),
        ("levels.1.count = [5, 3]", ["levels.1.count", "[5, 3]", "low <= high"]),
        ("levels.1.count = [1, 2, 3]", ["levels.1.count", "[1, 2, 3]", "[low, high]"]),
        ("levels.1.count = 65", ["levels.1.count", "65", "1 to 64"]),
        ("levels.1.count = 64\nenemies.grunt.radius = 100", ["levels.1.count", "64", "fit"]),
        ("levels.1.enemies = []", ["levels.1.enemies", "[]", "at least 1"]),
        ('levels.1.enemies = "grunt"', ["levels.1.enemies", "'grunt'", "a list"]),
        ('levels.1.enemies = ["grnt"]', ["levels.1.enemies", "did you mean 'grunt'"]),
        ("levels.6.count = 3", ["levels.6.enemies", "missing"]),
        ('levels.0 = {enemies = ["grunt"], count = 1}', ["levels.0", "1 to 1000"]),
        ("levels.1.target.casul = [0, 1]", ["levels.1.target.casul", "did you mean 'casual'"]),
        ("levels.1.target.casual = [50, 70]", ["levels.1.target.casual", "[50, 70]", "0 to 1"]),
        ("levels.2.overrides.player.hp = 0", ["levels.2.overrides.player.hp", "0 is", "1 to"]),
        ("levels.2.overrides.plyer.hp = 1", ["levels.2.overrides.plyer", "'player'"]),
        ("levels.2.overrides.levels.2.count = 1", ["levels.2.overrides.levels", "cannot"]),
        ("skill.worst.delay = 2", ["skill.worst.delay", "2", "0 to 1"]),
        ('game = "tenebris"', ["game", "'tenebris'", "'suave'"]),
        ("[player\nhp = 3", ["not valid TOML", "line 1"]),
        ("\nplayer.speed = 1,5", ["line 2", "point, not a comma"]),
    ],
)
def test_a_fault_names_the_file_the_key_the_value_and_what_is_allowed(saved, line, parts):
    message = complaint(path := saved(line))
    assert message.startswith(f"{path}: ")
    assert [part for part in parts if part not in message] == [], message


def test_a_fault_is_put_down_to_the_layer_that_made_it(saved):
    assert complaint(saved("player.hp = 9"), {"player.speed": -1}).startswith("overrides: ")
    assert "mine.toml" in complaint(saved("player.hp = 0"), {"player.speed": 1})


def test_a_file_that_cannot_be_read(tmp_path):
    assert "absent.toml: cannot be read" in complaint(tmp_path / "absent.toml")
    assert "cannot be read" in complaint(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"#" * (2**20 + 1), "limit of 1 MB"),
        ("a" + ".a" * 50_000 + " = 1", "limit of 12"),
        ("a = " + "[" * 50_000, "limit of 12"),
        ("player.hp = " + "9" * 5000, "TOML"),
        ("".join(f'enemies.k{i}.like = "grunt"\n' for i in range(60)), "limit is 64"),
    ],
    ids=["binary", "huge", "long key", "deep list", "long number", "many kinds"],
)
def test_past_the_limits_comes_one_short_refusal(saved, content, cause):
    message = complaint(saved(content))
    assert cause in message
    assert len(message) < 500


def test_an_unknown_game_names_the_nearest():
    with pytest.raises(ValueError, match="did you mean 'suave'"):
        load_config("sauve")


def dotted_keys(tree, prefix=""):
    for name, value in tree.items():
        yield prefix + name
        if isinstance(value, dict):
            yield from dotted_keys(value, f"{prefix}{name}.")


KEYS = [*dotted_keys(load_config("suave").to_dict()), "enemies.new.like", "levels.1.overrides"]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(["", "levels.1.overrides."]), st.sampled_from(KEYS), ANYTHING)
def test_any_value_at_any_key_either_plays_or_is_refused_plainly(prefix, key, value):
    try:
        config = load_config("suave", {prefix + key: value})
    except ConfigError as error:
        message = str(error)
    else:
        env = gym.make("Suave-v0", config=config)
        assert env.reset(seed=0)[0] in env.observation_space
        assert load_config("suave", config.to_dict()) == config
        return
    assert message.startswith("config: ")
