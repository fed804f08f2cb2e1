"""The numbers that the design fixes, from the shipped defaults."""

import gymnasium as gym
import pytest

from suave_env import load_config
from suave_env.games.alchemist.testing import scene

SHIPPED = load_config("alchemist")
SCREEN_TILES = 640 / 24


def glyphs_of(level):
    return [str(SHIPPED.maps[name]) for name in SHIPPED.levels[level].segments]


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_he_starts_with_50_hp_and_each_level_adds_mana_and_an_upgrade_to_every_power(level):
    env = gym.make("Alchemist-v0", level=level).unwrapped
    info = env.reset(seed=0)[1]
    assert info["mana"] == 2 + level
    assert level > 1 or (info["hp"], info["max_hp"]) == (50, 50)
    assert set(env.describe()["hero"]["upgrades"].values()) == {level - 1}
    won = scene(level=level, hero={"x": 59.5}).wait().info
    assert set(won["carry"]["upgrades"].values()) == {min(level, 3)}


def test_coyote_time_is_a_tenth_of_a_second():
    assert SHIPPED.jump.coyote == 0.1


def test_every_hit_costs_5_10_or_25():
    kinds = SHIPPED.enemies.values()
    hits = {hit for kind in kinds for hit in (kind.touch, kind.shot_damage)}
    assert (hits | {SHIPPED.hazards.damage}) - {0} == {5, 10, 25}


def test_the_nine_upgrades_come_in_their_order():
    shot, block, dash = SHIPPED.shot, SHIPPED.block, SHIPPED.dash
    gained = [
        [each >= SCREEN_TILES for each in shot.range],
        [each > SHIPPED.jab.damage for each in shot.damage],
        [each == 3 for each in shot.count],
        [each > block.life[0] for each in block.life],
        [each > 0 for each in block.healing],
        [each == 2 for each in block.count],
        list(dash.untouchable),
        [each > 0 for each in dash.damage],
        [each < dash.cooldown[0] for each in dash.cooldown],
    ]
    assert gained == [[count >= nth for count in range(4)] for nth in (1, 2, 3)] * 3


def test_each_level_has_its_own_goal():
    forest, beach, volcano, castle = map(glyphs_of, (1, 2, 3, 4))
    assert set("cEP") <= set(forest[-1])
    assert sum("G" in each and "t" in each for each in beach) > 1
    assert ("".join(volcano).count("B") > 1, "U" in volcano[-1]) == (True, True)
    assert "k" in castle[-1]


def test_all_six_kinds_of_enemy_appear():
    drawn = "".join(each for level in SHIPPED.levels for each in glyphs_of(level))
    kinds = {kind for letter, kind in SHIPPED.legend.items() if letter in drawn}
    assert kinds >= {"walker", "defender", "shooter", "sniper", "medusa_head", "hoverer"}
