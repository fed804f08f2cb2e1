"""The rules that `Alchemist-v1` switches on, and its levels."""

import pytest
from games.alchemist.brewing import at, place, scene, upgraded
from playing import share_won
from rehearsing import EAST, WEST, amounts_of, enemies, hero, ticks_of

from suave_env import Outcome, generate_levels, load_config
from suave_env.games.alchemist.testing import enemy
from suave_env.learning.episodes import play_episodes

NEWEST = load_config("Alchemist-v1")
NO_GATEWAY = (39, 0, ".")
PIT = (2, 1, "~~~")
WARY = {"hazards.wary": True}
IN_A_ROW = {"block.in_a_row": [1, 1, 1, 2]}
CLEARING = [NO_GATEWAY, (2, 0, "c"), (-10, 0, "E"), (-19, 0, "P")]
WAVES = {
    "waves": {"kinds": ["walker", "sniper", "defender"], "first": 2, "growth": 1, "lull": 3},
    "waves.healing": 15,
    "horde.interval": 0.5,
}


def seen(game):
    observation = game.env.step([0.0] * 10)[0]
    return dict(zip(game.env.observation_names, observation.tolist(), strict=True))


def test_holding_right_at_the_first_pit_costs_one_fall():
    game = scene(PIT, config=WARY)
    assert len(game.act(move=EAST, seconds=6).of_kind("fall")) == 1
    assert (hero(game)["hp"], place(game)) == (40, (pytest.approx(1.45, abs=0.06), 0))


def test_he_jumps_from_the_brink_without_letting_go():
    game = scene(PIT, config=WARY)
    game.act(move=EAST, seconds=2)
    assert not game.act(move=EAST, jump=True, seconds=1).of_kind("fall")
    assert place(game)[0] > 5


def test_once_he_has_let_go_he_can_walk_off_again():
    game = scene(PIT, config=WARY)
    game.act(move=EAST, seconds=2)
    game.wait()
    assert game.act(move=EAST, seconds=1).of_kind("fall")


def climb(game):
    """A jump with a block at its top, which is 3 tiles up."""
    game.act(jump=True, ticks=24)
    return game.act(block=True, ticks=30)


@pytest.mark.parametrize(("upgrades", "blocks"), [(0, 1), (2, 1), (3, 2)])
def test_blocks_lift_him_only_so_far_from_real_ground(upgrades, blocks):
    game = scene(config=IN_A_ROW | {"jump.height": 3.2}, hero=upgraded(upgrades))
    made = [len(climb(game).of_kind("block")) for _ in range(3)]
    assert (sum(made), place(game)) == (blocks, (0, -3 * blocks))
    assert seen(game)["hero.ready.block"] == 0


def test_a_refused_block_costs_nothing_and_real_ground_gives_the_next():
    game = scene(config=IN_A_ROW | {"jump.height": 3.2, "hero.mana_refill": 0.01})
    climb(game)
    assert game.wait().events == []
    assert game.act(block=True).of_kind("denied")
    assert hero(game)["mana"] == pytest.approx(2, abs=0.02)
    game.act(move=EAST, seconds=1)
    assert climb(game).of_kind("block")


@pytest.mark.parametrize(
    ("last", "kinds"), [(0, ["walker", "sniper"]), (5, ["walker", "sniper", "defender"])]
)
def test_waves_grow_up_to_the_whole_list(last, kinds):
    game = scene(*CLEARING, config=WAVES, wave=last, horde_in=0)
    result = game.wait(seconds=2)
    assert amounts_of(result, "wave") == [last + 1]
    assert ticks_of(result, "horde") == [1, 31, 61][: len(kinds)]
    assert [each["kind"] for each in enemies(game)[1:]] == kinds


def test_a_wave_shields_the_machine_until_its_last_member_dies():
    foes = [enemy("machine", dx=2), enemy(dx=-1.2, hp=10, marching=True, frozen=True)]
    game = scene(*CLEARING, config=WAVES, enemies=foes, wave=1, hero={"hp": 20})
    assert [each.kind for each in game.act(jab=True, ticks=18).events] == ["jab", "deflect"]
    assert ticks_of(game.act(move=WEST, jab=True), "lull") == [19]
    assert game.act(move=EAST).info["hp"] == 20 + 15
    assert amounts_of(game.act(jab=True, ticks=18), "strike") == [10]
    assert ticks_of(game.wait(seconds=3), "wave") == [19 + 180]
    assert game.act(jab=True).of_kind("deflect")


def test_a_lull_ends_as_soon_as_the_machine_has_lost_its_share():
    config = WAVES | {"waves.fewest": 3, "enemies.machine.hp": 60}
    result = scene(*CLEARING, config=config, wave=1, horde_in=9).act(jab=True, seconds=1)
    assert (ticks_of(result, "strike"), ticks_of(result, "wave")) == ([1, 19], [19])


def test_a_biter_runs_off_with_its_back_turned_and_comes_again():
    foes = [enemy("machine", dx=2), enemy(dx=-11.5, marching=True, fires_in=0.1)]
    game = scene(*CLEARING, config={"horde.retreat": 0.5}, enemies=foes, horde_in=99)
    assert ticks_of(game.wait(ticks=26), "bite") == [6]
    assert (enemies(game)[1]["x"], enemies(game)[1]["facing"]) == (pytest.approx(8), -1)
    assert ticks_of(game.wait(seconds=2), "bite") == [pytest.approx(6 + 29 + 29 + 60, abs=1)]


def test_during_a_wave_an_agent_is_led_to_whatever_is_nearest_to_the_deer():
    marchers = [enemy(dx=dx, marching=True, frozen=True) for dx in (4, -7.5)]
    now = seen(scene(*CLEARING, config=WAVES, enemies=[enemy("machine", dx=2), *marchers]))
    assert now["goal.x"] == pytest.approx(-7.5 / (7.5 + 2.5))
    assert now["way.take_off_x"] == pytest.approx(-6.1 / (6.1 + 2.5))  # short by 0.5 + 0.6 * 1.5


def test_a_scene_keeps_a_wave_that_is_under_way():
    game = scene(*CLEARING, config=WAVES, horde_in=0)
    game.wait(ticks=10)
    copy = scene(*CLEARING, config=WAVES, **game.describe())
    assert (game.describe()["to_come"], ticks_of(copy.wait(seconds=1), "horde")) == (1, [21])


def test_he_puts_the_batteries_in_one_by_one_and_may_step_away():
    game = scene(NO_GATEWAY, (-5, 0, "BBB"), (1, 0, "U"), config={"guard.fitting": 0.5}, items=[])
    assert ticks_of(game.wait(seconds=0.5), "socket") == [30]
    game.act(move=WEST, ticks=15)
    assert not game.wait(seconds=2).events
    result = game.act(move=EAST, ticks=15), game.wait(seconds=1)
    assert (amounts_of(result[1], "socket"), result[1].info["outcome"]) == ([2, 3], Outcome.WON)


@pytest.mark.parametrize("seconds_left", [100, 10])
def test_a_death_pays_for_the_time_that_is_left(seconds_left):
    situation = {"hero": at(0, hp=1), "enemies": [enemy()], "time_left": seconds_left}
    info = scene(config={"reward.forfeit": -0.6}, **situation).wait().info
    assert info["reward_forfeit"] + info["reward_time"] == pytest.approx(-0.6 * seconds_left)


@pytest.mark.parametrize("level", NEWEST.levels)
def test_an_early_death_costs_at_least_the_time_that_it_saves(level):
    reward = NEWEST.for_level(level).reward
    assert reward.forfeit <= reward.time < 0


@pytest.mark.slow
@pytest.mark.parametrize(("agent", "wins"), [("masher", 0), ("camper", 0), ("scripted", 1)])
def test_only_one_who_defends_the_deer_smashes_the_machine(agent, wins):
    assert share_won(agent, load_config("Alchemist-v1", {"levels.1.start": 4}), 1, 5) == wins


@pytest.mark.slow
def test_every_route_can_be_followed_with_the_blocks_that_he_has():
    generated = generate_levels("Alchemist-v1", 6, seed=0)
    for config in (NEWEST, generated):
        harmless = {f"enemies.{kind}": {"touch": 0, "shot_damage": 0} for kind in config.enemies}
        calm = load_config("Alchemist-v1", config, harmless)
        ends = (next(iter(play_episodes("scripted", calm, n, None, [0]))) for n in calm.levels)
        assert [end.outcome for end in ends] == [Outcome.WON] * len(calm.levels)
