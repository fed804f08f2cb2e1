"""The demon king and his three states."""

import pytest
from games.alchemist.brewing import POWERS, at, offset, projectile, scene, upgraded
from rehearsing import amounts_of, enemies, ticks_of

from suave_env import Outcome
from suave_env.games.alchemist.testing import enemy

ALOFT, CHARGING, CASTING = 120, 100, 80
"""His HP as each state begins."""
YIELDS_TO = {ALOFT: "shot", CHARGING: "dash", CASTING: "block"}
THRONE = [(3, 0, "k"), (39, 0, ".")]
"""The map is 60 wide, so his posts are at 3 and 57."""


def duel(hp, king=None, hero=None, frozen=False, **situation):
    foe = enemy("demon_king", dx=3, hp=hp, frozen=frozen)
    return scene(*THRONE, enemies=[foe], king=king or {}, hero=hero or {}, **situation)


def attack(hp, means, upgrades=3):
    """He holds still, with an orb on its way that only a block turns back."""
    orbs = [projectile(2, turns_back=True)] if means == "block" else []
    game = duel(
        hp, hero=upgraded(upgrades, **at(0.9 * (means == "jab"))), frozen=True, missiles=orbs
    )
    return game, game.act(**{means: True}).events + game.wait(seconds=0.5).events


@pytest.mark.parametrize("upgrades", [0, 3])
@pytest.mark.parametrize("means", [*POWERS, "jab"])
@pytest.mark.parametrize("hp", YIELDS_TO)
def test_each_state_yields_to_one_power_only(hp, means, upgrades):
    game, events = attack(hp, means, upgrades)
    is_right = means == YIELDS_TO[hp]
    assert enemies(game)[0]["hp"] == hp - 10 * is_right
    assert any(each.kind == "deflect" for each in events) != is_right


@pytest.mark.parametrize("hp", YIELDS_TO)
def test_the_states_come_round_again(hp):
    assert enemies(attack(hp - 60, YIELDS_TO[hp])[0])[0]["hp"] == hp - 70


def test_his_last_wound_wins_the_level():
    game = duel(10, frozen=True, missiles=[projectile(2, turns_back=True)])
    assert game.act(block=True, seconds=1).info["outcome"] == Outcome.WON


def test_after_two_wounds_he_glides_harmlessly_to_the_far_side_in_his_next_state():
    game = duel(ALOFT - 10, hero=at(12), shots=[at(3, -1)])
    result = game.wait(seconds=1.5)
    assert (amounts_of(result, "state"), enemies(game)[0]["x"]) == ([1], 3)
    game = duel(CHARGING, king={"gliding": True, "side": -1})
    assert (game.wait(seconds=1.5).info["hp"], enemies(game)[0]["x"]) == (50, 3)


def test_aloft_he_flies_high_and_fires_projectiles_at_the_player_that_no_block_turns_back():
    game = scene(*THRONE)
    game.wait(seconds=1.5)
    assert offset(enemies(game)[0])[1] == -6
    while not game.wait().of_kind("fire"):
        pass
    [missile], (dx, dy) = game.describe()["missiles"], offset(enemies(game)[0])
    assert missile["vy"] / missile["vx"] == pytest.approx((dy - 0.05) / dx, abs=0.001)
    assert not missile["turns_back"]


def test_charging_he_winds_up_and_rushes_across_the_hall():
    game = duel(CHARGING, king={"moves_in": 1, "side": 1})
    result = game.wait(seconds=3)
    assert (ticks_of(result, "windup"), ticks_of(result, "rush")) == ([30], [60])
    assert (amounts_of(result, "hit"), enemies(game)[0]["x"]) == ([25], 3)


@pytest.mark.parametrize("upgrades", [0, 3])
def test_a_dash_through_his_rush_wounds_him_and_not_the_player(upgrades):
    game = duel(CHARGING, king={"rushing": True, "side": -1}, hero=upgraded(upgrades))
    assert game.act(dash=True, seconds=1).info["hp"] == 50
    assert enemies(game)[0]["hp"] == CHARGING - 10


@pytest.mark.parametrize(
    ("blocks", "hp", "his_hp"), [(False, 40, CASTING), (True, 50, CASTING - 10)]
)
def test_casting_he_sends_projectiles_that_a_block_turns_back(blocks, hp, his_hp):
    game = duel(CASTING, king={"moves_in": 0.5})
    result = game.act(block=blocks, seconds=1.5)
    assert (result.info["hp"], enemies(game)[0]["hp"]) == (hp, his_hp)
    assert len(result.of_kind("reflect")) == blocks
