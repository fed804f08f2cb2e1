"""What an agent sees, as numbers and as pixels."""

import pytest
from games.oblivion.sparring import (
    BOSS_WAVE,
    CLASSES,
    FAR,
    KNIGHT,
    WALL,
    WAVE,
    dummy,
    make,
    mark,
    orb,
    rooted,
)

from suave_env.games.oblivion.testing import enemy

RED, GREEN, BLUE = range(3)
MOVES = ["stand", "e", "se", "s", "sw", "w", "nw", "n", "ne"]
QUIET = {"obstacles": [], "enemies": [FAR], "waiting": 0}


def seen(*actions, config=None, level=WAVE, seed=0, skill=None, **situation):
    env = make(level, config, skill=skill)
    observation, _ = env.reset(seed=seed, options={"scene": QUIET | situation})
    for action in actions:
        observation = env.step(action)[0]
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def part(entries, name, keys):
    return pytest.approx([entries[f"{name}.{key}"] for key in keys.split()], abs=1e-6)


def moves_with(entries, key):
    return {move for move in MOVES if entries[f"moves.{move}.{key}"] > 0}


def test_the_player():
    entries = seen(hero={"x": 78, "y": 14, "hp": 25, "energy": 60, "attack_in": 0.5, "shield": 1.5})
    assert part(entries, "hero", "x y hp hp_share energy_share") == [0.5, -0.5, 0.2, 0.25, 0.6]
    assert part(entries, "hero", "cooldown shield") == [0.5, 0.75]
    assert part(seen([7, 0, 0, 0]), "hero", "heading_x heading_y") == [0, -0.5]


def test_the_class_shows_as_its_numbers():
    keys = "speed power attack_time range swings"
    assert part(seen(), "hero", keys) == [0.5, 25 / 55, 40 / 70, 50 / 62, 0]
    assert part(seen(config=KNIGHT), "hero", keys) == [0.4, 0.5, 40 / 70, 9 / 21, 1]


@pytest.mark.parametrize(
    ("state", "ready"),
    [
        ({"hp": 50}, ["q.ready.blast", "e.ready.heal"]),
        ({}, ["q.ready.blast"]),
        ({"hp": 50, "energy": 45}, ["q.ready.blast"]),
        ({"hp": 50, "cooldowns": {"q": 3}}, ["q.cooldown", "e.ready.heal"]),
    ],
)
def test_an_ability_is_ready_when_a_press_would_use_it(state, ready):
    lit = [name for name, value in seen(hero=state).items() if ".abilities." in name and value]
    assert lit == [f"hero.abilities.{name}" for name in ready]


def test_the_level():
    foes = [dummy(13.5), dummy(-14), FAR, rooted("oblivion", 0, 20, boss=True, hp=375)]
    entries = seen(level=BOSS_WAVE, enemies=foes, waiting=12, time_left=120, ring_in=1.5)
    assert part(entries, "level", "time_left enemies waiting in_blast") == [0.5, 0.5, 0.75, 0.2]
    assert part(entries, "level", "boss_hp_share ring_soon") == [0.25, 0.25]


def test_the_nearest_enemies_come_first_and_empty_slots_are_zero():
    entries = seen(enemies=[dummy(0, -20), enemy(dx=-13.5, hp=100, rests_for=0.5, blow=mark(0.2))])
    assert part(entries, "enemies.0", "present x y distance hp") == [1, -1, 0, 0.5, 0.5]
    assert part(entries, "enemies.0", "power range speed") == [0.4, 6 / 18, 0.5]
    assert part(entries, "enemies.0", "winding_up resting") == [1, 0.5]
    assert part(entries, "enemies.1", "present x y power") == [1, 0, -1, 0]
    assert not any(value for name, value in entries.items() if name.startswith("enemies.2."))


@pytest.mark.parametrize(("dx", "in_reach"), [(10.5, 1), (10.6, 0)])
def test_the_target_is_in_reach_when_a_swing_would_hit(dx, in_reach):
    entries = seen(config=KNIGHT, enemies=[dummy(-dx), FAR])
    assert part(entries, "target", "x y way_x way_y in_reach") == [-1, 0, -1, 0, in_reach]


def test_a_target_in_the_line_of_fire_comes_before_a_nearer_one_behind_an_obstacle():
    entries = seen(obstacles=WALL, enemies=[dummy(10), dummy(-20)])
    assert part(entries, "target", "x in_reach") == [-1, 1]


def test_the_way_to_a_hidden_target_leads_round_the_obstacle():
    entries = seen([0, 0, 0, 0], obstacles=WALL, hero={"y": 34}, enemies=[dummy(10, 6)])
    assert part(entries, "target", "x in_reach") == [1, 0]
    assert entries["target.way_y"] > 0.9


def test_the_aim_leads_a_target_on_the_move():
    entries = seen(*[[0, 0, 0, 0]] * 3, enemies=[enemy(dx=40, behaviour="flank")])
    assert (entries["target.y"] - entries["enemies.0.y"]) * entries["enemies.0.vy"] > 0


def test_room_to_move():
    entries = seen(obstacles=WALL, hero={"y": 49, "x": 58})
    assert part(entries, "moves", "s.room n.room e.room") == [6 / 12, 8 / 12, 1]


def test_a_blow_and_the_moves_that_escape_it():
    entries = seen(enemies=[rooted("golem", 9, blow=mark(0.25, 3))])
    assert part(entries, "blows.0", "present x y distance") == [1, 1, 0, 0.2]
    assert part(entries, "blows.0", "soon power") == [2 / 3, 35 / 65]
    assert entries["blows.0.depth"] > 0
    assert set(MOVES) - moves_with(entries, "blows") == {"sw", "w", "nw"}


def test_a_move_into_an_obstacle_escapes_no_blow():
    entries = seen(obstacles=WALL, hero={"x": 55}, enemies=[rooted("golem", -5, blow=mark(1, 3))])
    assert moves_with(entries, "blows") == {"stand", "ne", "e", "se"}


def test_an_orb_on_course_comes_first():
    entries = seen(orbs=[orb(0, 6, vy=15), orb(12, vx=-15)])
    assert part(entries, "orbs.0", "present x y distance vx vy") == [1, 1, 0, 0.5, -0.5, 0]
    assert {"stand", "e"} <= moves_with(entries, "orbs") <= set(MOVES) - {"n", "s", "w"}


def test_a_crowd_is_felt_toward_it():
    assert moves_with(seen(enemies=[dummy(11)]), "crowd") == {"ne", "e", "se"}


def test_under_limits_it_looks_ahead_to_where_the_pressed_moves_lead():
    exact = {"skill.best": {"delay": 0.2, "lost": 0, "aim_error": 0}}
    late = seen(*[[1, 0, 0, 0]] * 3, config=exact, skill=1, enemies=[dummy(3, 10)])
    assert part(late, "hero", "x") == [3 / 52]
    assert part(late, "enemies.0", "x y") == [0, 1]


def test_neither_the_seed_nor_the_look_shows():
    looks = [{"look": {"head": n, "skin": n}} for n in (1, 2, 3)]
    first, *others = (seen(seed=seed, config=look) for seed, look in enumerate(looks))
    assert others == [first, first]


def at(frame, thing):
    return frame[min(int(thing["y"] * (80 / 56)), 79), min(int(thing["x"] * (84 / 104)), 83)]


def picture(**situation):
    return make(obs_type="pixels").reset(seed=0, options={"scene": QUIET | situation})[0]


@pytest.mark.parametrize("name", CLASSES)
def test_every_threat_shows_in_pixels_at_every_step(name):
    config = {"hero.class": name, "cheat": True, "boss.ring_every": 1}
    env = make(config=config, obs_type="pixels", frame_skip=8)
    boss = enemy("oblivion", dx=-48, boss=True)
    env.reset(seed=0, options={"scene": {"enemies": [boss], "next_group_in": 0}})
    env.action_space.seed(0)
    counts = {"blows": 0, "orbs": 0}
    for _ in range(80):
        frame, world = env.step(env.action_space.sample())[0], env.describe()
        blows = [each["blow"] for each in world["enemies"] if each["blow"]]
        assert at(frame, world["hero"])[GREEN] == 255
        assert all(at(frame, each)[RED] >= 60 for each in world["enemies"])
        assert all(at(frame, each)[BLUE] >= 80 for each in blows)
        assert all(at(frame, each)[BLUE] == 255 for each in world["orbs"])
        counts = {
            "blows": counts["blows"] + len(blows),
            "orbs": counts["orbs"] + len(world["orbs"]),
        }
    assert min(counts.values()) > 20


def test_a_mark_is_drawn_at_its_size_and_brightens_until_the_blow_lands():
    early, late = (picture(enemies=[rooted("golem", 20, blow=mark(s))]) for s in (1, 0.1))
    assert 0 < at(early, orb(3))[BLUE] < at(late, orb(3))[BLUE]
    assert at(late, orb(5.5))[BLUE] == 0


def test_pixels_show_obstacles_hp_and_who_is_emerging():
    foes = [dummy(-10, hp=5), dummy(-20, hp=80), dummy(-30, hp=80) | {"emerges_in": 1}]
    frame = picture(obstacles=WALL, enemies=foes)
    weak, strong, emerging = (at(frame, each)[RED] for each in foes)
    assert 0 < emerging < weak < strong
    assert at(frame, orb(6, 6))[GREEN] > 0 == at(frame, orb(10, 6))[GREEN]


@pytest.mark.parametrize(
    "state",
    [{"hp": 99}, {"energy": 99}, {"attack_in": 0.1}, {"cooldowns": {"e": 1}}, {"shield": 1}],
)
def test_pixels_show_the_players_state(state):
    assert (picture(hero=state) != picture()).any()
