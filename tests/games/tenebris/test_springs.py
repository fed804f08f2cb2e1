"""Springs: an orb wells up some way from a player who is low on energy."""

import pytest
from games.tenebris.staging import scene
from rehearsing import EAST, hero

from suave_env.games.tenebris.testing import room

SPRINGS = {"springs.enabled": True, "springs.below": 20, "springs.energy": 40, "springs.steps": 6}


def low(energy=0, **situation):
    return scene(config=SPRINGS, hero={"energy": energy}, **situation)


def test_one_orb_wells_up_so_many_steps_away_and_not_always_in_one_place():
    places = set()
    for seed in range(4):
        game = low(seed=seed)
        [spring], [orb] = game.wait(seconds=2).of_kind("spring"), game.describe()["pickups"]
        assert (orb["x"], orb["y"], orb["energy"]) == (spring.x, spring.y, 40)
        assert abs(orb["x"] - 15.5) + abs(orb["y"] - 8.5) == 6
        places.add((orb["x"], orb["y"]))
    assert len(places) > 1


def test_none_wells_up_while_he_has_enough_or_without_the_rule():
    assert not low(20).wait(seconds=1).of_kind("spring")
    assert not scene(hero={"energy": 0}).wait(seconds=1).of_kind("spring")


@pytest.mark.parametrize(("steps", "energy", "springs"), [(12, 10, 0), (13, 10, 1), (12, 9, 1)])
def test_enough_energy_within_twice_the_steps_must_be_fetched_first(steps, energy, springs):
    game = low(pickups=[{"x": 15.5 + dx, "y": 8.5, "energy": energy} for dx in (-5, steps)])
    assert len(game.wait(seconds=1).of_kind("spring")) == springs


def test_an_orb_that_he_cannot_walk_to_does_not_count_and_a_small_cell_has_its_spring():
    game = low(drawn="@....%*X\n")
    [spring] = game.wait(seconds=1).of_kind("spring")
    assert (spring.x, spring.y) == (4.5, 0.5)
    game.act(move=EAST, seconds=0.5)
    assert hero(game)["energy"] == pytest.approx(40 + 1.5 * 0.75)


@pytest.mark.parametrize(("energy", "is_shown"), [(25, 1), (5, 0)])
def test_the_way_to_energy_leads_to_no_crate_while_he_is_low(energy, is_shown):
    env = low(drawn=room("..E")).env
    observation, _ = env.reset(options={"scene": {"hero": {"energy": energy}}})
    assert observation[env.observation_names.index("ways.energy.present")] == is_shown
