"""Running, jumping, rolling and jabbing, and the tiles that he meets."""

import pytest
from games.alchemist.brewing import at, dummy, place, projectile, scene, wall
from rehearsing import EAST, SOUTH, WEST, amounts_of, hero, hp_lost, ticks_of

LEDGE = (0, -5, "#")
"""From `ON_LEDGE` he walks off it in the 8th tick, when his heel has gone 0.8 tiles."""
ON_LEDGE = at(0, -6)
PIT = (2, 1, "....")


def peak(game, held_ticks):
    return -min(game.act(jump=tick < held_ticks) and place(game)[1] for tick in range(30))


@pytest.mark.parametrize(
    ("move", "dx", "facing"), [(EAST, 3, 1), (WEST, -3, -1), ((1, -1), 3, 1), ((-0.5, 0), -1.5, -1)]
)
def test_he_runs_and_faces_as_the_stick_says(move, dx, facing):
    game = scene()
    game.act(move=move, seconds=0.5)
    assert (*place(game), hero(game)["facing"]) == pytest.approx((dx, 0, facing), abs=0.002)


def test_grip_is_how_fast_he_gains_and_loses_speed():
    grips = {"run.ground_grip": 60, "run.air_grip": 30}
    game, falling = scene(config=grips), scene(config=grips, hero=at(0, -8))
    for each in (game, falling):
        each.act(move=EAST, ticks=4)
    assert (hero(game)["vx"], hero(falling)["vx"]) == pytest.approx((4, 2))
    game.wait(ticks=3)
    assert hero(game)["vx"] == pytest.approx(1)


@pytest.mark.parametrize("glyph", "#%")
@pytest.mark.parametrize("side", [1, -1])
def test_a_wall_or_a_grate_stops_him(glyph, side):
    game = scene((2 * side, 0, glyph))
    game.act(move=(side, 0), seconds=0.5)
    assert place(game) == (1.2 * side, 0)


def test_the_edge_of_the_map_is_a_wall():
    game = scene(hero={"x": 1})
    game.act(move=WEST, seconds=0.5)
    assert hero(game)["x"] == 0.3


def test_a_held_jump_rises_its_height_in_its_time_and_is_not_repeated():
    game = scene()
    assert ticks_of(game.act(jump=True, ticks=24), "jump") == [1]
    assert place(game) == (0, -3)
    result = game.act(jump=True, seconds=1)
    assert (ticks_of(result, "land"), ticks_of(result, "jump")) == ([48], [])
    assert amounts_of(result, "land") == pytest.approx([15 * 23 / 24])


def test_holding_jump_goes_higher():
    """After 12 ticks he is 2.25 up, and twice the gravity halves the other 0.75."""
    assert [peak(scene(), ticks) for ticks in (12, 30)] == [2.625, 3]
    assert peak(scene(), 1) == pytest.approx(1.62, abs=0.01)


def test_he_falls_by_his_weight_up_to_a_top_speed():
    game = scene(hero=at(0, -10), config={"jump.fall_weight": 2, "jump.top_fall_speed": 10})
    game.wait(ticks=4)
    assert hero(game)["vy"] == pytest.approx(5)
    game.wait(ticks=10)
    assert hero(game)["vy"] == pytest.approx(10)


@pytest.mark.parametrize(("pressed_in", "jumps"), [(18, []), (19, [25]), (24, [25]), (25, [25])])
def test_a_press_is_kept_for_six_ticks(pressed_in, jumps):
    """From 3 tiles up he lands at the end of tick 24."""
    game = scene(hero=at(0, -3))
    game.wait(ticks=pressed_in - 1)
    assert ticks_of(game.act(jump=True, ticks=20), "jump") == jumps


def test_a_kept_press_needs_no_holding():
    game = scene(hero=at(0, -3))
    game.wait(ticks=20)
    game.act(jump=True)
    assert ticks_of(game.wait(seconds=1), "jump") == [25]


@pytest.mark.parametrize(("ticks_off", "jumps"), [(1, True), (6, True), (7, False)])
def test_coyote_time_is_six_ticks(ticks_off, jumps):
    game = scene(LEDGE, hero=ON_LEDGE)
    game.act(move=EAST, ticks=7)
    assert place(game) == (0.7, -6)
    game.act(move=EAST, ticks=ticks_off)
    assert place(game)[1] > -6
    assert bool(game.act(jump=True).of_kind("jump")) == jumps


@pytest.mark.parametrize("walked_ticks", [7, 9], ids=["from the ledge", "in coyote time"])
def test_there_is_no_coyote_time_after_a_jump(walked_ticks):
    game = scene(LEDGE, hero=ON_LEDGE)
    game.act(move=EAST, ticks=walked_ticks)
    jumps = [game.act(move=EAST, jump=tick % 2 == 0).of_kind("jump") for tick in range(20)]
    assert [tick for tick, jumped in enumerate(jumps) if jumped] == [0]


def test_a_ceiling_ends_a_jump():
    game = scene((-1, -2, "###"))
    assert peak(game, 30) == 1.1


@pytest.mark.parametrize(("dx", "height", "ends_at"), [(0.4, 3, 0.2), (0.48, 1.1, 0.48)])
def test_his_head_slips_round_a_corner_that_it_just_catches(dx, height, ends_at):
    game = scene((1, -2, "#"), hero=at(dx))
    assert (peak(game, 30), place(game)[0]) == (height, ends_at)


@pytest.mark.parametrize(("short_by", "ends_at"), [(0.2, (0.3, -1)), (0.3, (0.2, -0.7))])
def test_his_feet_catch_a_ledge_that_they_just_miss(short_by, ends_at):
    game = scene((1, 0, "#"), hero=at(0.2, short_by - 1))
    game.act(move=EAST)
    assert place(game) == pytest.approx(ends_at, abs=0.01)


def test_he_jumps_up_through_a_plank_and_drops_through_it_by_holding_down():
    game = scene((0, -1, "="))
    game.act(jump=True, seconds=1)
    assert place(game) == (0, -2)
    game.act(move=SOUTH, shot=True, seconds=0.2)
    assert place(game) == (0, -2)
    game.act(move=SOUTH, seconds=1)
    assert place(game) == (0, 0)


@pytest.mark.parametrize("hazard", [PIT, (2, 0, "~~~~")])
def test_a_hazard_hurts_and_puts_him_back_where_he_last_stood(hazard):
    game = scene(hazard, blocks=[at(-5, -0.5)])
    while not (result := game.act(move=EAST)).of_kind("fall"):
        pass
    assert (place(game), amounts_of(result, "hit"), result.info["hp"]) == ((1, 0), [10], 40)
    assert game.describe()["blocks"] == []


def test_a_roll_goes_its_distance_whatever_the_stick_says():
    game = scene()
    game.act(roll=True)
    game.act(move=WEST, ticks=17)
    assert place(game) == (3.6, 0)
    game.wait(ticks=5)
    assert place(game) == (3.6, 0)


def test_a_roll_passes_through_enemies_but_not_through_their_shots():
    assert scene(enemies=[dummy(2)]).act(roll=True, seconds=1).info["hp"] == 50
    assert scene(missiles=[projectile(2)]).act(roll=True, seconds=1).info["hp"] == 40


@pytest.mark.parametrize(("pressed_in", "rolls"), [(30, False), (31, True)])
def test_a_roll_cools_down_from_its_start(pressed_in, rolls):
    game = scene()
    game.act(roll=True)
    game.wait(ticks=pressed_in - 2)
    assert bool(game.act(roll=True).of_kind("roll")) == rolls


def test_he_rolls_only_on_the_ground_and_if_the_config_lets_him():
    assert scene(hero=at(0, -3)).act(roll=True).events == []
    assert scene(config={"roll.enabled": False}).act(roll=True).events == []


def test_a_jump_out_of_a_roll_is_no_faster_than_a_run():
    game = scene()
    game.act(roll=True, ticks=3)
    game.act(move=EAST, jump=True, ticks=10)
    assert place(game)[0] == 0.6 + 1


def test_a_jab_strikes_all_that_is_just_ahead_and_costs_nothing():
    game = scene(enemies=[dummy(1.2), dummy(1.95), dummy(2.05), dummy(-1.2), dummy(1, -1.3)])
    result = game.act(jab=True)
    assert (hp_lost(game), result.info["mana"]) == ([10, 10, 0, 0, 0], 3)
    assert amounts_of(result, "strike") == [10, 10]


def test_a_held_jab_repeats_at_its_cooldown_but_not_in_a_roll():
    assert ticks_of(scene().act(jab=True, ticks=40), "jab") == [1, 19, 37]
    assert ticks_of(scene().act(jab=True, roll=True, ticks=20), "jab") == [19]


def test_a_door_is_a_wall():
    game = scene(*wall(2, "D"), (-5, 0, "S"))
    game.act(move=EAST, jump=True, seconds=1)
    assert place(game) == (1.2, 0)
