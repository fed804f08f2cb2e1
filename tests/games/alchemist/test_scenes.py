"""Scenes, and `describe`, which gives them back."""

import pytest
from games.alchemist.brewing import at, dummy, make, offset, place, projectile, scene, upgraded
from rehearsing import EAST, enemies

from suave_env.games.alchemist.testing import enemy

STROKES = [(3, 0, "#"), (5, 0, "D"), (7, 0, "S"), (9, 0, "w"), (11, 0, "+")]


def test_what_a_scene_leaves_out_is_as_at_the_checkpoint():
    env = make(*STROKES)
    env.reset(seed=0)
    start = env.describe()
    env.reset(seed=0, options={"scene": {"time_left": 5}})
    assert env.describe() == start | {"time_left": 5}


def test_a_frozen_enemy_does_nothing():
    game = scene(enemies=[enemy("sniper", dx=5, frozen=True)])
    assert (game.wait(seconds=3).events, offset(enemies(game)[0])) == ([], (5, 0))


def test_a_scenes_block_bears_him_and_has_the_life_of_his_upgrades():
    game = scene(hero=upgraded(1, **at(0, -4)), blocks=[at(0, -3.5)])
    assert game.describe()["blocks"] == [at(0, -3.5, life=40)]
    assert (game.wait(seconds=1).events, place(game)) == ([], (0, -4))


@pytest.mark.parametrize(
    ("situation", "left"),
    [
        ({}, 4),
        ({"doors_open": True}, 3),
        ({"items": []}, 3),
        ({"items": [at(5, kind="battery")]}, 4),
        ({"items": [at(6, kind="battery")]}, 3),
        ({"enemies": [enemy("tendril", dx=7)]}, 4),
        ({"enemies": [enemy("tendril", dx=8)]}, 3),
    ],
)
def test_the_goals_left_are_those_of_the_map_that_the_scene_keeps(situation, left):
    assert scene((3, 0, "S.B.t.D"), **situation).act(move=EAST).info["goals_left"] == left


@pytest.mark.parametrize(
    ("situation", "complaint"),
    [
        ({"enemy": []}, "enemies"),
        ({"segment": 2}, "from 1 to 1"),
        ({"enemies": [enemy("wlaker")]}, "walker"),
        ({"enemies": [enemy(None)]}, "kind"),
        ({"enemies": [enemy(dx=40)]}, "on the map"),
        ({"enemies": [enemy(hp=0)]}, "hp"),
        ({"enemies": [enemy(marching=True)]}, "no deer"),
        ({"enemies": [enemy()] * 65}, "64"),
        ({"hero": at(3)}, "in a wall"),
        ({"hero": at(5)}, "in a wall"),
        ({"hero": at(0, -12)}, "on the map"),
        ({"hero": at(0, 9)}, "on the map"),
        ({"hero": {"hp": 51}}, "at most 50"),
        ({"hero": {"mana": 4}}, "at most 3"),
        ({"hero": {"facing": 0}}, "facing"),
        ({"hero": {"upgrades": {"dahs": 1}}}, "dash"),
        ({"blocks": [at(3, -0.5)]}, "inside a tile"),
        ({"blocks": [at(1, -0.5)] * 2}, "inside a tile"),
        ({"blocks": [at(0, -0.5)]}, "in a wall"),
        ({"items": [at(1, kind="poison")]}, "potion"),
        ({"missiles": [projectile(1, vx=31)]}, "vx"),
        ({"shots": [projectile(-21)]}, "on the map"),
        ({"deer_hp": 21}, "at most 20"),
    ],
)
def test_a_bad_scene_is_refused_and_changes_nothing(situation, complaint):
    game = scene(*STROKES, enemies=[dummy(9)])
    before = game.describe()
    with pytest.raises(ValueError, match=f"scene: .*{complaint}"):
        game.env.reset(options={"scene": situation})
    assert game.describe() == before
