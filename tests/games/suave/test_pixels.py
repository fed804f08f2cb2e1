"""What Suave's pixel observation shows. The arena covers 84 columns and 80 rows."""

import gymnasium as gym
import numpy as np
import pytest

import suave_env  # noqa: F401

RED, GREEN, BLUE = range(3)
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1), (0.6, 0.8), (-0.8, 0.6), (-0.6, -0.8)]
HUGE = {"arena.width": 4096, "arena.height": 4096}
FAR = {"kind": "grunt", "x": 1200, "y": 60, "frozen": True}


def frame_of(config=None, **scene):
    env = gym.make("Suave-v0", obs_type="pixels", config=config)
    return env.reset(seed=0, options={"scene": {"enemies": [FAR]} | scene})[0].astype(int)


def at(frame, thing):
    return frame[min(int(thing["y"] * 80 / 720), 79), min(int(thing["x"] * 84 / 1280), 83)]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_every_threat_shows_at_every_step(level):
    env, shots = gym.make("Suave-v0", obs_type="pixels", level=level, config={"player.hp": 999}), 0
    env.reset(seed=level)
    env.action_space.seed(0)
    for _ in range(200):
        frame, world = env.step(env.action_space.sample())[0], env.unwrapped.describe()
        assert at(frame, world["player"])[GREEN] >= 190
        assert all(at(frame, enemy)[RED] >= 110 for enemy in world["enemies"])
        assert all(at(frame, shot)[BLUE] >= 170 for shot in world["projectiles"])
        shots += len(world["projectiles"])
    assert shots > 50


@pytest.mark.parametrize("place", [(0, 0), (1280, 720), (640, 360), (1200, 60)])
def test_the_smallest_projectile_shows_in_a_corner_and_over_a_body(place):
    shot = {"x": place[0], "y": place[1], "vx": 6000, "radius": 1}
    assert at(frame_of(projectiles=[shot]), shot)[BLUE] >= 170


def test_a_projectiles_tail_points_back_and_its_brightness_grows_with_dmg():
    weak, strong = ({"x": 300, "y": y, "vx": 480, "dmg": dmg} for y, dmg in ((100, 1), (300, 5)))
    frame = frame_of(projectiles=[weak, strong])
    assert at(frame, weak)[BLUE] < at(frame, strong)[BLUE]
    assert at(frame, weak | {"x": 250})[BLUE] > 0 == at(frame, weak | {"x": 350})[BLUE]


def test_a_wind_up_and_a_killing_swing_show_on_the_enemy():
    calm, ready = FAR | {"frozen": False}, FAR | {"frozen": False, "fire_in": 0.2}
    assert at(frame_of(enemies=[calm]), FAR)[RED] < at(frame_of(enemies=[ready]), FAR)[RED] == 255
    assert (
        at(frame_of(player={"bonus": 8}), FAR)[GREEN]
        == 0
        < at(frame_of(player={"bonus": 9}), FAR)[GREEN]
    )


def test_the_default_kinds_all_look_different():
    kinds = ["grunt", "better_grunt", "berserker", "sniper", "boss"]
    assert len({frame_of(enemies=[FAR | {"kind": kind}]).tobytes() for kind in kinds}) == 5


@pytest.mark.parametrize(("kind", "blue"), [("grunt", 31), ("better_grunt", 44), ("sniper", 52)])
def test_a_wind_up_shows_how_hard_the_shot_will_hit(kind, blue):
    ready = FAR | {"kind": kind, "frozen": False, "fire_in": 0.2}
    assert list(at(frame_of(enemies=[ready]), FAR)) == [255, 0, blue]


@pytest.mark.parametrize("config", [None, HUGE, {"arena.width": 4096}])
@pytest.mark.parametrize(("radius", "speed"), [(16, 120), (8, 300), (40, 1), (1, 1)])
def test_a_tail_always_shows_behind_its_disc(config, radius, speed):
    for x, y in DIRECTIONS:
        shot = {"x": 610, "y": 330, "vx": speed * x, "vy": speed * y, "radius": radius}
        blue = frame_of(config, projectiles=[shot])[:80, :, BLUE]
        tail, body = np.argwhere(blue == 100), np.argwhere(blue >= 170)
        assert len(tail) > 0
        assert (tail.mean(0) - body.mean(0)) @ (y, x) < 0


def test_a_projectile_at_rest_has_no_tail():
    assert not (frame_of(projectiles=[{"x": 300, "y": 300}])[:80, :, BLUE] == 100).any()


@pytest.mark.parametrize("config", [HUGE, {"swing.reach": 13}])
def test_the_sword_always_shows_beyond_the_player(config):
    for x, y in DIRECTIONS:
        player = {"x": 610, "y": 330, "aim_x": x, "aim_y": y}
        assert (frame_of(config, player=player)[:80, :, GREEN] == 80).any()


def test_the_bars_show_health_and_time():
    full, low = frame_of(), frame_of(player={"hp": 5}, time_left=30)
    assert low[80, :42].sum() / full[80, :42].sum() == pytest.approx(1 / 3, abs=0.01)
    assert low[81, :42].sum() / full[81, :42].sum() == pytest.approx(1 / 4, abs=0.01)
