"""Scenes, and `describe`, which gives them back."""

import json

import pytest
from games.tenebris.staging import BOSS_ROOMS, make, scene, shoot
from rehearsing import NORTH

from suave_env.games.tenebris.testing import monster

SPOT = {"x": 2.5, "y": 2.5}


def rounded(world):
    return json.loads(json.dumps(world), parse_float=lambda text: round(float(text), 7))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arena", *BOSS_ROOMS])
def test_a_description_sets_the_same_scene(name):
    env, other = (make("X..E..r\n.@..=.p\n2..^..h\n", 3, frame_skip=12) for _ in range(2))
    env.reset(seed=0, options={"scene": {"room": name}, "carry": {"experience": 9999}})
    env.action_space.seed(0)
    for _ in range(20):
        env.step(env.action_space.sample())
        other.reset(seed=1, options={"scene": json.loads(json.dumps(env.describe()))})
        assert rounded(other.describe()) == rounded(env.describe())


def test_the_archon_goes_on_with_the_same_attack():
    game = scene(level=2, room="archon", boss={"bulbs": [], "shielded": False})
    game.wait(seconds=6)
    copy = scene(level=2, **game.describe())
    game.wait(seconds=1)
    copy.wait(seconds=1)
    assert rounded(copy.describe()) == rounded(game.describe())


def test_the_sovereign_flees_at_the_same_hp():
    game = scene(level=3, room="duel")
    shoot(game, NORTH)
    assert scene(level=3, **game.describe()).describe()["boss"]["flees_at"] == 380


def test_the_sovereign_has_no_more_than_its_full_hp():
    assert scene(level=3, room="duel", boss={"hp": 900}).wait().info["boss_hp"] == 400


@pytest.mark.parametrize(
    ("situation", "complaint"),
    [
        ({"monster": []}, "monsters"),
        ({"monsters": [monster("peom")]}, "peon"),
        ({"monsters": [monster(dx=99)]}, "on the map"),
        ({"monsters": [monster(dx=2)] * 65}, "64"),
        ({"hero": {"x": 0.5}}, "inside a tile"),
        ({"hero": {"hp": 101}}, "at most 100"),
        ({"hero": {"energy": 101}}, "at most 100"),
        ({"hero": {"weapon": "ray"}}, "one of his"),
        ({"room": "storm"}, "arena, emissary"),
        ({"arena": 3}, "from 1 to 2"),
        ({"tiles": ["..."]}, "16 rows of 32"),
        ({"tiles": ["?" * 32] * 16}, "one of"),
        ({"boss": {}}, "an arena has no boss"),
        ({"room": "emissary", "boss": {"bulbs": [SPOT]}}, "only the Archon"),
        ({"room": "emissary", "boss": {"clones": [SPOT]}}, "only the Sovereign"),
        ({"pickups": [SPOT]}, "either"),
        ({"bolts": [{"x": 0.5, "y": 0.5}]}, "inside a tile"),
        ({"omen": {"tiles": [[0, 0]], "strikes_in": 1, "damage": 1}}, "inside a tile"),
    ],
)
def test_a_bad_scene_is_refused_and_changes_nothing(situation, complaint):
    game = scene(monsters=[monster(dx=3)])
    before = game.describe()
    with pytest.raises(ValueError, match=f"scene: .*{complaint}"):
        game.env.reset(options={"scene": situation})
    assert game.describe() == before
