"""What an agent sees, as numbers and as pixels."""

import pytest
from games.tenebris.staging import BOSS_ROOMS, FAR, make

from suave_env.games.tenebris.testing import monster, room

RED, GREEN, BLUE = range(3)


def seen(drawn=None, level=1, seed=0, config=None, **situation):
    env = make(drawn, level, config)
    observation, _ = env.reset(seed=seed, options={"scene": situation})
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def tiles(entries, key):
    """The square around the player, by offset from him."""
    values = [v for name, v in entries.items() if name.startswith("tiles.") and name.endswith(key)]
    side = round(len(values) ** 0.5)
    return {(i % side - side // 2, i // side - side // 2): v for i, v in enumerate(values) if v}


def heading(entries, name):
    return tuple(entries[f"{name}.{key}"] for key in ("present", "x", "y"))


@pytest.mark.parametrize(("tile", "blocks"), [("#", 1), ("C", 0.75), ("=", 0.5), ("^", -1)])
def test_nearby_tiles(tile, blocks):
    assert tiles(seen(room(f".{tile}")), "blocks") == {(2, 0): blocks}


def test_lit_tiles_and_the_way_off_them():
    lit = [[15, 8], [14, 8], [16, 8], [15, 7]]
    entries = seen(omen={"tiles": lit, "strikes_in": 1, "damage": 40})
    assert tiles(entries, "lit") == {(0, 0): 1, (-1, 0): 1, (1, 0): 1, (0, -1): 1}
    assert heading(entries, "omen.escape") == (1, 0, 1)
    assert entries["omen.soon"] > 0 == seen()["omen.soon"]


def test_the_nearest_pickups():
    orbs = [{"x": 15.5, "y": y, "energy": 9} for y in (13.5, 4.5)]
    entries = seen(pickups=[*orbs, {"x": 20.5, "y": 8.5, "weapon": "ray"}])
    assert heading(entries, "pickups.energy") == (1, 0, -1)
    assert heading(entries, "pickups.weapon") == (1, 1, 0)
    assert heading(seen(), "pickups.energy") == (0, 0, 0)


@pytest.mark.parametrize(
    ("drawn", "way", "blocked"), [("@#X\n.#.\n...\n", (0, 1), 0), ("@CX\n", (1, 0), 1)]
)
def test_the_way_to_the_exit_leads_round_walls_or_through_crates(drawn, way, blocked):
    entries = seen(drawn)
    assert (heading(entries, "ways.exit"), entries["ways.exit.blocked"]) == ((1, *way), blocked)


def test_enemies_are_told_by_their_properties_and_not_their_kind():
    twin = {"monsters.twin.like": "warden"}
    warden, other, peon = (
        seen(config=twin, monsters=[monster(kind, dx=3)]) for kind in ("warden", "twin", "peon")
    )
    assert warden == other != peon


@pytest.mark.parametrize("name", ["arena", *BOSS_ROOMS])
def test_the_seed_does_not_show_before_it_acts(name):
    situation = {
        "level": 3,
        "room": name,
        "monsters": [{"x": 2.5, "y": 0.5}] * (name == "gauntlet"),
    }
    assert seen(seed=1, **situation) == seen(seed=2, **situation) == seen(seed=3, **situation)


def at(frame, world, x, y):
    width, height = len(world["tiles"][0]), len(world["tiles"])
    return frame[min(int(y * (80 / height)), 79), min(int(x * (84 / width)), 83)].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["arena", *BOSS_ROOMS])
def test_every_threat_shows_in_pixels_at_every_step(name):
    env = make(room("..^.r.p"), 3, {"difficulties.normal.hp": 9999}, obs_type="pixels")
    raging = {"boss": {"shielded": False}} if name == "archon" else {}
    env.reset(seed=0, options={"scene": {"room": name} | raging})
    env.action_space.seed(0)
    threats = 0
    for _ in range(100):
        frame, world = env.step(env.action_space.sample())[0], env.describe()
        boss, lit = world["boss"] or {}, (world["omen"] or {}).get("tiles", [])
        enemies = world["monsters"] + boss.get("bulbs", []) + boss.get("clones", [])
        enemies += [boss] if "x" in boss else []
        assert at(frame, world, world["hero"]["x"], world["hero"]["y"])[GREEN] >= 200
        assert all(at(frame, world, enemy["x"], enemy["y"])[RED] >= 110 for enemy in enemies)
        assert all(
            at(frame, world, projectile["x"], projectile["y"])[BLUE] == 255
            for projectile in world["bolts"]
        )
        assert all(at(frame, world, x + 0.5, y + 0.5)[BLUE] >= 90 for x, y in lit)
        threats += len(enemies) + len(lit) + len(world["bolts"])
    assert threats > 50


def test_pixels_tell_tiles_apart_and_show_a_wind_up():
    env = make(room("..#CE^=."), obs_type="pixels")
    pair = [FAR, monster(dx=-5, strikes_in=0.3)]
    frame, world = env.reset(seed=0, options={"scene": {"monsters": pair}})[0], env.describe()
    assert len({tuple(at(frame, world, x + 0.5, 8.5)) for x in range(18, 24)}) == 6
    assert at(frame, world, FAR["x"], FAR["y"])[RED] < at(frame, world, 10.5, 8.5)[RED] == 255
