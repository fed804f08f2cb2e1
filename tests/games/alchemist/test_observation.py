"""What an agent sees, as numbers and as pixels."""

import numpy as np
import pytest
from games.alchemist.brewing import at, dummy, make, projectile, upgraded, wall

from suave_env.games.alchemist import testing
from suave_env.games.alchemist.testing import enemy

RED, GREEN, BLUE = range(3)
RUN = [1, 0, 0]
THRONE = [(5, 0, "k"), (39, 0, ".")]


def seen(*strokes, actions=(), skill=None, **situation):
    env = make(*strokes, skill=skill)
    observation, _ = env.reset(seed=0, options={"scene": situation})
    for action in actions:
        observation = env.step(action)[0]
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def part(entries, name, keys):
    return pytest.approx([entries[f"{name}.{key}"] for key in keys.split()], abs=1e-6)


def lit(entries, name):
    return [
        key.removeprefix(f"{name}.") for key in entries if key.startswith(name) and entries[key]
    ]


def tiles(distance):
    """As the observation softens an offset."""
    return distance / (abs(distance) + 2.5)


def test_the_player():
    entries = seen(hero=upgraded(1, **at(0.25, -1.5, hp=30, mana=2, vx=-7.2, facing=-1, grace=1)))
    assert part(entries, "hero", "hp hp_share mana vx facing") == [0.5, 0.6, 0.5, -0.5, -1]
    assert part(entries, "hero", "in_tile_x in_tile_y grounded can_jump") == [0.5, 0, 0, 0]
    assert part(entries, "hero", "grace upgrades.dash") == [0.75, 1 / 3]


def test_the_player_holds_and_aims():
    entries = seen(actions=[[7, 1, 3]])
    assert lit(entries, "hero.holds") == ["jump", "shot"]
    assert part(entries, "hero", "aiming aim_x aim_y") == [1, 0, -1]


@pytest.mark.parametrize(
    ("state", "ready"),
    [
        ({}, "jab roll shot block dash"),
        ({"mana": 0.5}, "jab roll"),
        ({"jab_in": 0.2, "dash_in": 0.2}, "roll shot block"),
        (at(0, -3), "jab shot block dash"),
    ],
)
def test_what_is_ready(state, ready):
    assert lit(seen(hero=state), "hero.ready") == ready.split()


def test_the_level_and_the_deer():
    entries = seen((-5, 0, "E"), (9, 0, "B"), deer_hp=5)
    keys = "time_left segments_left goals_left deer_hp_share"
    assert part(entries, "level", keys) == [0.5, 0, 0.5, 0.25]
    assert part(entries, "deer", "present x y") == [1, tiles(-5), 0]


def test_the_tiles_around_him():
    entries = seen((-4, -3, "#=%"), (2, 0, ":~"), blocks=[at(0, -1.5)])
    window = np.reshape([value for key, value in entries.items() if "tiles" in key], (7, 9))
    assert window.tolist() == [
        [1, 0.5, 1, 0, 0, 0, 0, 0, 0],
        [0] * 9,
        [0, 0, 0, 0, 1, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, -0.25, -1, 0],
        [1] * 9,
        [-1] * 9,
        [-1] * 9,
    ]


@pytest.mark.parametrize(
    ("strokes", "leap", "landing"),
    [
        ([(3, 1, "..")], "jump", (5, 0)),
        ([(3, 1, "." * 8)], "dash", (11, 0)),
        ([(3, -up, "#" * 37) for up in range(4)] + [(39, -4, "X")], "block", (3, -4)),
    ],
)
def test_the_way_shows_the_next_leap(strokes, leap, landing):
    entries = seen(*strokes)
    assert lit(entries, "way.leap") == [leap]
    assert part(entries, "way", "present at_take_off take_off_x") == [1, 0, tiles(2)]
    assert part(entries, "way", "landing_x landing_y") == [tiles(each) for each in landing]


def test_the_way_counts_its_steps_and_is_absent_where_there_is_none():
    assert part(seen(hero=at(9)), "way", "steps landing_x") == [0.5, tiles(30)]
    assert lit(seen(*wall(3)), "way") == []


@pytest.mark.parametrize(
    ("strokes", "situation", "needs"),
    [
        ([(5, 0, "B")], {}, []),
        ([(5, 0, "S")], {}, ["shot"]),
        ([(5, 0, "t")], {}, ["jab"]),
        *(
            (THRONE, {"enemies": [enemy("demon_king", dx=5, hp=hp)]}, [power])
            for hp, power in [(120, "shot"), (100, "dash"), (80, "block")]
        ),
    ],
)
def test_the_goal_and_what_it_needs(strokes, situation, needs):
    entries = seen(*strokes, **situation)
    assert (lit(entries, "goal.needs"), entries["goal.x"]) == (needs, pytest.approx(tiles(5)))


@pytest.mark.parametrize(
    ("strokes", "in_line"),
    [([(4, -4, "S")], 1), ([(6, -3, "S")], 0), ([(3, 0, "#.S")], 0), ([(11, 0, "S")], 0)],
)
def test_a_switch_is_in_line_when_a_keyed_shot_would_hit_it(strokes, in_line):
    assert seen(*strokes)["goal.in_line"] == in_line


def test_the_nearest_enemies_come_first():
    foes = [dummy(9), enemy("shooter", dx=-6, fires_in=1 / 3), dummy(12), enemy("defender", dx=2)]
    entries = seen(enemies=foes)
    assert part(entries, "enemies", "0.x 1.x 2.x") == [tiles(2), tiles(-6), tiles(9)]
    assert part(entries, "enemies.0", "gap hp touch shielded") == [tiles(1.2), 0.4, 0.5, 1]
    assert part(entries, "enemies", "0.fires_soon 1.fires_soon") == [0, 0.5]
    assert lit(seen(enemies=[dummy(19)]), "enemies") == []


def test_the_projectile_that_will_hit_comes_first():
    entries = seen(missiles=[projectile(1, -3.45), projectile(2, -0.45)])
    assert part(entries, "missiles.0", "x miss_by soon") == [tiles(2), 0, 0.5]
    assert part(entries, "missiles.1", "x y miss_by") == [tiles(1), tiles(-3), 0.75]


def test_the_nearest_find():
    entries = seen((1, 0, "B"), (-3, 0, "H"), (5, 0, "+"))
    assert part(entries, "find", "present x") == [1, tiles(-3)]


def test_under_a_delay_he_is_seen_where_the_commands_on_their_way_will_put_him():
    prompt = seen((5, 0, "B"), actions=[RUN] * 2)
    late = seen((5, 0, "B"), actions=[RUN] * 2, skill=1.0)
    assert late["goal.x"] == prompt["goal.x"] == pytest.approx(tiles(4.2))


def picture(*strokes, **situation):
    return make(*strokes, obs_type="pixels").reset(seed=0, options={"scene": situation})[0]


def pixel(frame, dx, dy=-0.5):
    """The window is 28 by 16 tiles, on 84 by 80 pixels."""
    return frame[int((8 + dy) * 5), int((14.5 + dx) * 3)]


def test_pixels_show_the_player_enemies_projectiles_and_items():
    frame = picture((-9, 0, "+"), enemies=[dummy(4, hp=5), dummy(8)], missiles=[projectile(-4)])
    assert pixel(frame, 0).tolist() == [0, 255, 0]
    assert 0 < pixel(frame, 4)[RED] < pixel(frame, 8)[RED]
    assert (pixel(frame, -4)[BLUE], pixel(frame, -9)[GREEN]) == (255, 150)


def test_pixels_tell_tiles_apart():
    frame = picture((2, -3, ".#=~:D"), (-9, 0, "S"))
    assert len({tuple(pixel(frame, dx, -3.5)) for dx in range(2, 8)}) == 6


def test_pixels_show_the_kings_state():
    kings = [[enemy("demon_king", dx=5, hp=hp)] for hp in (120, 100, 80)]
    assert [pixel(picture(*THRONE, enemies=king), 5, -1)[BLUE] for king in kings] == [50, 100, 150]


@pytest.mark.parametrize("state", [{"hp": 49}, {"mana": 2.9}, {"vx": 1}, {"vy": 1}, {"facing": -1}])
def test_pixels_show_the_players_state(state):
    assert (picture(hero=state) != picture()).any()


@pytest.mark.parametrize("way", [-1, 1])
def test_a_foreseen_fall_leaves_him_on_his_foothold_though_a_block_stands_there(way):
    drawn = "\n".join([*["..."] * 9, "..X", "@.#", "#~#"])
    late = {"skill.best.delay": 1, "jump.top_fall_speed": 10}
    falling = {"hero": {"x": 1.5, "y": 1.0}, "blocks": [{"x": 0.5, "y": 10.5}]}
    game = testing.scene(drawn=drawn, config=late, skill=1, **falling)
    place = game.env.observation_names.index("hero.in_tile_x")
    game.wait(ticks=30)
    seen_at = [game.env.step([way, *[0] * 9])[0][place] for _ in range(25)]
    assert seen_at[-1] == 0
