"""Experience, and orbs of energy."""

import pytest
from games.tenebris.staging import scene, shoot
from rehearsing import EAST, amounts_of, hero

from suave_env.games.tenebris.testing import monster, room

NO_REGEN = {"difficulties.normal.regen": 0}


def orb(dx, energy):
    return {"x": 15.5 + dx, "y": 8.5, "energy": energy}


def test_a_kill_gives_experience_and_leaves_an_orb():
    game = scene(monsters=[monster("warden", dx=6, hp=5, frozen=True)])
    assert shoot(game).info["experience"] == 35
    assert game.describe()["pickups"] == [orb(6, 75) | {"homing": False}]


@pytest.mark.parametrize(
    ("experience", "ranks"), [(99, 0), (100, 1), (249, 1), (250, 2), (450, 3), (10**9, 9)]
)
def test_each_rank_raises_hp_energy_and_regeneration(experience, ranks):
    start = hero(scene(hero={"experience": experience}))
    assert (start["hp"], start["energy"]) == (100 + 5 * ranks, 100 + 10 * ranks)
    drained = scene(hero={"experience": experience, "energy": 0})
    assert drained.wait(seconds=1).info["energy"] == pytest.approx(0.75 + 0.25 * ranks)


@pytest.mark.parametrize(("enabled", "after"), [(True, ([2], 45, 110)), (False, ([], 40, 0))])
def test_a_new_rank_adds_its_hp_and_fills_the_energy_bar(enabled, after):
    start, config = {"experience": 90, "hp": 40, "energy": 10}, {"experience.enabled": enabled}
    result = shoot(scene(hero=start, config=NO_REGEN | config, monsters=[monster(dx=8, hp=5)]))
    assert (amounts_of(result, "rank"), result.info["hp"], result.info["energy"]) == after


@pytest.mark.parametrize(
    ("before", "after", "left"), [(20, 50, []), (80, 100, [10]), (100, 100, [30])]
)
def test_an_orb_gives_what_he_has_room_for_and_keeps_the_rest(before, after, left):
    game = scene(drawn=room("*"), config=NO_REGEN, hero={"energy": before})
    assert game.act(move=EAST, seconds=0.2).info["energy"] == after
    assert [each["energy"] for each in game.describe()["pickups"]] == left


def test_orbs_fly_to_him_if_they_are_near_or_a_boss_shed_them():
    orbs = [orb(3, 1), orb(-3.1, 10), orb(12, 20) | {"homing": True}]
    assert (
        scene(config=NO_REGEN, hero={"energy": 0}, pickups=orbs).wait(seconds=2).info["energy"]
        == 21
    )


def test_no_energy_is_lost_when_the_floor_is_full():
    game = scene(pickups=[orb(-9, 1)] * 128, monsters=[monster(dx=6, hp=5, frozen=True)])
    shoot(game)
    assert sum(each["energy"] for each in game.describe()["pickups"]) == 128 + 20


def test_a_new_rank_may_add_only_its_own_energy():
    start, config = {"experience": 90, "energy": 30}, NO_REGEN | {"experience.fills_energy": False}
    config["experience.regen"] = 0
    game = scene(hero=start, config=config, monsters=[monster(dx=8, hp=5)])
    assert shoot(game).info["energy"] == 30 - 10 + 10
    assert hero(scene(config=config, carry={"experience": 100}))["energy"] == 110
