"""Scenes, and `describe`, which gives them back."""

import json

import pytest
from games.oblivion.sparring import BOSS_WAVE, CLASSES, WALL, make, mark, offset, orb, rooted, scene
from rehearsing import enemies, hero

from suave_env.games.oblivion.testing import enemy


def rounded(world):
    return json.loads(json.dumps(world), parse_float=lambda text: round(float(text), 6))


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSES)
def test_a_description_sets_the_same_scene(name):
    config = {"hero.class": name, "cheat": True, "boss.ring_every": 1}
    env, other = (make(BOSS_WAVE, config, frame_skip=14) for _ in range(2))
    situation = {"enemies": [enemy("oblivion", dx=30, boss=True)], "boss_waiting": False}
    env.reset(seed=0, options={"scene": situation, "carry": {"unspent": 8}})
    env.action_space.seed(0)
    for _ in range(30):
        env.step(env.action_space.sample())
        other.reset(seed=1, options={"scene": json.loads(json.dumps(env.describe()))})
        assert rounded(other.describe()) == rounded(env.describe())


def test_what_a_scene_leaves_out_is_as_at_the_start():
    env = make()
    env.reset(seed=0)
    start = env.describe()
    env.reset(seed=0, options={"scene": {"score": 5}})
    assert env.describe() == start | {"score": 5}


def test_a_body_that_overlaps_an_obstacle_or_an_edge_is_moved_clear():
    game = scene(
        obstacles=WALL, hero={"x": 55.9}, enemies=[enemy(dx=-52), enemy("oblivion", dx=51)]
    )
    assert [offset(each)[0] for each in (hero(game), *enemies(game))] == [3, -50.5, 48]


def test_a_frozen_enemy_does_nothing():
    game = scene(enemies=[enemy("oblivion", dx=10, boss=True, frozen=True)])
    assert (game.wait(seconds=5).events, offset(enemies(game)[0])) == ([], (10, 0))


def test_a_scenes_boss_is_the_levels_and_no_second_one_follows():
    env = make(BOSS_WAVE)
    env.reset(seed=0, options={"scene": {"enemies": [enemy("oblivion", dx=30, boss=True)]}})
    assert not env.describe()["boss_waiting"]


@pytest.mark.parametrize(
    ("situation", "complaint"),
    [
        ({"enemy": []}, "enemies"),
        ({"enemies": [enemy("sprite")]}, "spryte"),
        ({"enemies": [enemy(behaviour="flnak")]}, "flank"),
        ({"enemies": [enemy(dx=52)]}, "on the map"),
        ({"enemies": [enemy(hp=0)]}, "hp"),
        ({"enemies": [enemy()] * 129}, "128"),
        ({"enemies": [enemy(boss=True)] * 2}, "only one"),
        ({"enemies": [enemy(blow=mark(1, dy=99))]}, "blow.y"),
        ({"enemies": [enemy(blow=mark(0))]}, "lands_in"),
        ({"obstacles": WALL, "enemies": [enemy(dx=6)]}, "inside a tile"),
        ({"obstacles": WALL, "hero": {"x": 58}}, "inside a tile"),
        ({"obstacles": WALL, "orbs": [orb(6)]}, "inside a tile"),
        ({"obstacles": WALL, "shots": [orb(6)]}, "inside a tile"),
        ({"obstacles": [[0, 5]]}, "outermost"),
        ({"obstacles": [[26, 5]]}, "0 to 25"),
        ({"hero": {"hp": 101}}, "at most 100"),
        ({"hero": {"energy": 101}}, "at most 100"),
        ({"hero": {"cooldowns": {"r": 1}}}, "q"),
        ({"hero": {"upgrades": {"leach": 1}}}, "leech"),
        ({"boss_waiting": True}, "no boss"),
        ({"orbs": [orb(9, vx=999)]}, "vx"),
    ],
)
def test_a_bad_scene_is_refused_and_changes_nothing(situation, complaint):
    game = scene(enemies=[rooted("golem", 9)])
    before = game.describe()
    with pytest.raises(ValueError, match=f"scene: .*{complaint}"):
        game.env.reset(options={"scene": situation})
    assert game.describe() == before
