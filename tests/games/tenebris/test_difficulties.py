"""The table of difficulties."""

import pytest
from games.tenebris.staging import scene, shoot
from rehearsing import EAST, hero

from suave_env import load_config
from suave_env.games.tenebris.testing import monster

ALL = ["easy", "normal", "champion", "heartless"]


def on(difficulty, **situation):
    return scene(config={"difficulty": difficulty}, **situation)


@pytest.mark.parametrize(("difficulty", "hp"), list(zip(ALL, [150, 100, 100, 100], strict=True)))
def test_starting_hp_and_energy(difficulty, hp):
    start = hero(on(difficulty))
    assert (start["hp"], start["energy"]) == (hp, 100)


@pytest.mark.parametrize(("difficulty", "rate"), list(zip(ALL, [1, 0.75, 0.5, 0.5], strict=True)))
def test_energy_per_second(difficulty, rate):
    game = on(difficulty, hero={"energy": 0})
    assert game.wait(seconds=2).info["energy"] == pytest.approx(2 * rate)


def test_normal_recovers_less_than_easy_and_more_than_champion():
    assert 0.5 < load_config("tenebris").difficulties["normal"].regen < 1


@pytest.mark.parametrize(("difficulty", "hp"), list(zip(ALL, [150, 100, 30, 30], strict=True)))
def test_hp_in_the_next_arena(difficulty, hp):
    info = on(difficulty, drawn="@X\n", hero={"hp": 30}).act(move=EAST, ticks=5).info
    assert (info["arena"], info["hp"]) == (2, hp)


@pytest.mark.parametrize("difficulty", ALL)
@pytest.mark.parametrize("kind", ["peon", "heavy", "spiked_scout", "harbinger", "warden"])
def test_who_drops_energy(difficulty, kind):
    game = on(difficulty, monsters=[monster(kind, dx=6, hp=5, frozen=True)])
    shoot(game)
    drops = difficulty in ("easy", "normal") or kind in ("heavy", "warden")
    assert len(game.describe()["pickups"]) == drops


def test_a_difficulty_scales_what_is_dropped():
    config = {"difficulties.normal.drop_scale": 2}
    shoot(game := scene(config=config, monsters=[monster("heavy", dx=6, hp=5, frozen=True)]))
    assert [each["energy"] for each in game.describe()["pickups"]] == [2 * 50]


def test_only_heartless_allows_no_retry():
    difficulties = load_config("tenebris").difficulties
    assert [difficulties[name].retry for name in ALL] == [True, True, True, False]
