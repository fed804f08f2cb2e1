"""Switches, batteries, vital enemies, the deer, items, and the way from segment to segment."""

import gymnasium as gym
import pytest
from games.alchemist.brewing import at, flat, make, offset, place, scene, shoot, upgraded, wall
from rehearsing import EAST, WEST, amounts_of, enemies, hero, ticks_of

from suave_env import Outcome
from suave_env.games.alchemist.testing import enemy

NO_GATEWAY = (39, 0, ".")
GROVE = [NO_GATEWAY, (30, 0, "c"), (10, 0, "E"), (5, 0, "P"), (17, 0, "P")]
TWO_SEGMENTS = {
    "maps.next": flat((0, 0, "..@.X"), NO_GATEWAY),
    "levels.1.segments": ["scene", "next"],
}


def gateway(dx, glyph="X"):
    return [NO_GATEWAY, (dx, 0, glyph)]


@pytest.mark.parametrize("glyph", "XU")
def test_the_last_gateway_wins_the_level(glyph):
    result = scene(*gateway(3, glyph), hero=at(0.05)).act(move=EAST, seconds=1)
    assert (result.info["outcome"], result.info["time_left"]) == (Outcome.WON, 120 - 23 / 60)


def test_a_gateway_leads_to_the_next_segment_with_his_health_and_mana_as_they_were():
    game = scene(*gateway(-1), config=TWO_SEGMENTS, hero=at(-1, hp=20, mana=1), blocks=[at(5, -1)])
    result = game.wait()
    assert (amounts_of(result, "checkpoint"), result.info["segment"]) == ([2], 2)
    assert (place(game), hero(game)["hp"], game.describe()["blocks"]) == ((2, 0), 20, [])
    assert hero(game)["mana"] == pytest.approx(1 + 1 / 120)
    assert game.act(move=EAST, seconds=1).info["stats"]["rooms_cleared"] == 2


def test_only_a_shot_works_a_switch_and_it_opens_every_door():
    game = scene(*wall(2, "D"), *wall(4, "D"), (-1, 0, "S"))
    game.act(move=WEST, jab=True, dash=True, seconds=0.5)
    assert not game.describe()["doors_open"]
    assert len(shoot(game).of_kind("switch")) == 1
    game.act(move=EAST, seconds=3)
    assert place(game)[0] > 4


@pytest.mark.parametrize(("glyph", "opens"), [("%", True), ("#", False)])
def test_a_switch_is_shot_through_a_grate_but_not_a_wall(glyph, opens):
    game = scene((3, 0, f"{glyph}S"), (9, 0, "D"))
    shoot(game)
    assert game.describe()["doors_open"] == opens


def test_a_switch_is_not_needed_if_there_is_a_way_round_its_door():
    game = scene(*gateway(2), (-5, 0, "S.D"))
    assert game.act(move=EAST, seconds=1).info["outcome"] == Outcome.WON


def test_the_guard_needs_every_battery():
    game = scene(*gateway(2, "U"), (4, 0, "B.B"))
    result = game.act(move=EAST, ticks=40)
    assert (len(result.of_kind("battery")), result.info["goals_left"]) == (1, 2)
    assert not game.act(move=WEST, ticks=40).terminated
    assert len(game.act(move=EAST, ticks=60).of_kind("open")) == 1
    assert game.act(move=WEST, ticks=60).info["outcome"] == Outcome.WON


def test_a_gateway_opens_once_every_tendril_is_cleared():
    game = scene(
        *gateway(1), (-2, 0, "t"), (3, 0, "t"), (10, 0, "s"), config={"enemies.shooter.sight": 0}
    )
    game.act(move=WEST)
    assert game.act(jab=True, ticks=19).info["goals_left"] == 2
    assert not game.act(move=EAST, ticks=13).terminated
    result = game.act(jab=True, seconds=1)
    assert [each.kind for each in result.events][-2:] == ["kill", "open"]
    assert result.info["outcome"] == Outcome.WON


def test_smashing_the_machine_wins_a_segment_with_no_gateway():
    result = scene(NO_GATEWAY, (2, 0, "c")).act(jab=True, seconds=1)
    assert (ticks_of(result, "kill"), result.info["outcome"]) == ([37], Outcome.WON)


def test_hordes_come_from_each_portal_in_turn_up_to_their_most():
    result = scene(*GROVE, config={"horde.bite": 0}).wait(seconds=9)
    assert ticks_of(result, "horde") == [120, 240, 360]
    assert [each.x - 20.5 for each in result.of_kind("horde")] == [17, 5, 17]


def test_a_horde_makes_for_the_deer_and_the_level_is_lost_when_it_dies():
    """The first walks 5.5 tiles in 110 ticks, give or take one, and then bites once a second."""
    game = scene(*GROVE, config={"horde.most": 1})
    result = game.wait(seconds=9)
    first = ticks_of(result, "bite")[0]
    assert first == pytest.approx(120 + 110 + 60, abs=1)
    assert ticks_of(result, "bite") == [first + 60 * nth for nth in range(4)]
    assert (result.info["outcome"], game.describe()["deer_hp"]) == (Outcome.FAILED, 0)


def test_a_block_holds_up_a_horde_until_it_is_bitten_through():
    foes = [enemy("machine", dx=30), enemy(dx=6, marching=True, fires_in=1)]
    game = scene(*GROVE, enemies=foes, blocks=[at(7, -0.5)], horde_in=99)
    assert ticks_of(game.wait(ticks=120), "chip") == [60, 120]
    assert (offset(enemies(game)[1]), game.describe()["blocks"]) == ((6, 0), [])


@pytest.mark.parametrize(("hp", "gains"), [(20, [15]), (45, [5]), (50, [])])
def test_a_potion_heals_and_stays_until_he_needs_it(hp, gains):
    game = scene((2, 0, "+"), hero={"hp": hp})
    assert amounts_of(game.act(move=EAST, seconds=1), "heal") == gains
    assert (hero(game)["hp"], len(game.describe()["items"])) == (hp + sum(gains), not gains)


def test_a_heart_adds_to_his_health_and_its_maximum():
    info = scene((2, 0, "H"), hero={"hp": 20}).act(move=EAST, seconds=1).info
    assert (info["hp"], info["max_hp"]) == (30, 60)


def test_time_runs_out():
    result = scene(time_left=0.5).wait(seconds=1)
    assert (result.info["outcome"], result.info["time_left"]) == (Outcome.TIMEOUT, 0)
    assert "carry" not in result.info


def test_a_win_carries_lost_health_a_heart_and_the_better_of_his_upgrades_and_the_levels():
    carry = {"hp": 20, "max_hp": 55, "upgrades": {"dash": 3}}
    result = scene(*gateway(3), (1, 0, "H"), carry=carry).act(move=EAST, seconds=1)
    carry = result.info["carry"]
    assert carry == {"hp": 30, "max_hp": 65, "upgrades": {"shot": 1, "block": 1, "dash": 3}}
    assert hero(scene(level=2, carry=carry)).items() >= (carry | {"mana": 4}).items()


def test_a_win_in_the_tick_of_a_fatal_hit_stands_and_carries_one_hp():
    game = scene(*gateway(2), hero=upgraded(0, **at(2, hp=5)), enemies=[enemy(dx=2)])
    assert game.wait().info["carry"]["hp"] == 1


@pytest.mark.parametrize(
    ("carry", "complaint"),
    [({"hp": 51}, "at most max_hp"), ({"upgrades": {"dash": 4}}, "dash"), ({"mana": 1}, "mana")],
)
def test_a_bad_carry_is_refused(carry, complaint):
    with pytest.raises(ValueError, match=f"carry.*{complaint}"):
        scene(carry=carry)


def test_the_segment_option_and_the_start_key_begin_at_the_same_checkpoint():
    env = gym.make("Alchemist-v0", level=2).unwrapped
    options = {"carry": {"hp": 7}}
    observation, info = env.reset(seed=3, options=options | {"segment": 3})
    other = gym.make("Alchemist-v0", level=2, config={"levels.2.start": 3}).unwrapped
    assert other.reset(seed=3, options=options)[0].tolist() == observation.tolist()
    assert (info["segment"], info["hp"], info["mana"], env.describe()) == (
        3,
        7,
        4,
        other.describe(),
    )
    assert env.reset()[1]["segment"] == 1


@pytest.mark.parametrize("segment", [0, 3, "1"])
def test_a_segment_that_the_level_lacks_is_refused(segment):
    with pytest.raises(ValueError, match="segment"):
        make(config=TWO_SEGMENTS).reset(options={"segment": segment})
