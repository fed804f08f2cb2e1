"""Blink, blast, shield and heal, on Q and E."""

import pytest
from games.oblivion.sparring import FAR, WALL, dummy, mark, offset, orb, rooted, scene
from rehearsing import EAST, NORTH, SOUTH, amounts_of, enemies, hero, hp_lost, ticks_of

BLINK_AND_SHIELD = {"hero.abilities": ["blink", "shield"]}


@pytest.mark.parametrize("slot", ["q", "e"])
@pytest.mark.parametrize(
    ("name", "other", "energy", "cooldown"),
    [
        ("blink", "heal", 20, 2),
        ("blast", "heal", 40, 5),
        ("shield", "heal", 30, 7),
        ("heal", "blink", 50, 10),
    ],
)
def test_each_costs_energy_and_is_used_again_after_its_cooldown(
    slot, name, other, energy, cooldown
):
    chosen = [name, other] if slot == "q" else [other, name]
    game, press = (
        scene(config={"hero.abilities": chosen}, hero={"hp": 1}),
        {f"ability_{slot}": True},
    )
    assert game.act(**press).info["energy"] == 100 - energy
    assert hero(game)["cooldowns"] == {"q": 0, "e": 0} | {slot: cooldown}
    assert ticks_of(game.act(**press, seconds=cooldown), name) == [1 + 60 * cooldown]


def test_one_that_is_held_is_denied_once_and_used_as_soon_as_there_is_energy():
    result = scene(hero={"energy": 28}).act(ability_q=True, seconds=2)
    assert (ticks_of(result, "denied"), ticks_of(result, "blast")) == ([1], [100])  # at 0.12 a tick


def test_of_two_pressed_together_q_has_the_first_call_on_the_energy():
    result = scene(hero={"hp": 1, "energy": 60}).act(ability_q=True, ability_e=True)
    assert [(event.kind, event.amount) for event in result.events] == [("blast", 12), ("denied", 1)]


def test_they_can_be_switched_off():
    game = scene(config={"abilities.enabled": False}, hero={"hp": 1})
    info = game.act(ability_q=True, ability_e=True).info
    assert (info["hp"], info["energy"]) == (1, 100)


@pytest.mark.parametrize(("move", "place"), [((0, 0), (0, -16)), (SOUTH, (0, 0.25 + 16))])
def test_a_blink_goes_along_the_move_or_else_the_aim(move, place):
    game = scene(config=BLINK_AND_SHIELD)
    assert amounts_of(game.act(move=move, aim=NORTH, ability_q=True), "blink") == [16]
    assert offset(hero(game)) == place


@pytest.mark.parametrize(
    ("x", "lands_at"), [(52, 68), (42, 55), (95, 103)], ids=["over", "short of", "edge"]
)
def test_a_blink_crosses_obstacles_and_ends_on_free_floor(x, lands_at):
    game = scene(config=BLINK_AND_SHIELD, obstacles=WALL, hero={"x": x})
    game.act(aim=EAST, ability_q=True)
    assert hero(game)["x"] == pytest.approx(lands_at)


def test_a_blink_escapes_a_blow():
    game = scene(config=BLINK_AND_SHIELD, enemies=[rooted("golem", 5, blow=mark(1 / 60))])
    result = game.act(ability_q=True)
    assert (len(result.of_kind("slam")), result.info["hp"]) == (1, 100)


def test_a_blast_hits_all_round_and_over_obstacles():
    game = scene(obstacles=WALL, enemies=[dummy(10), dummy(-13.5), dummy(0, 5), dummy(0, -13.6)])
    game.act(ability_q=True)
    assert hp_lost(game) == [50, 50, 50, 0]


def test_a_blast_throws_enemies_outward():
    game = scene(enemies=[rooted("spryte", -5), rooted("sentry", 0, 5)])
    game.act(ability_q=True, seconds=1)
    assert [offset(each) for each in enemies(game)] == [(-11, 0), (0, 8)]


@pytest.mark.parametrize(("boss", "hp"), [(False, 100), (True, 50)])
def test_a_blast_breaks_any_wind_up_but_the_bosss(boss, hp):
    game = scene(enemies=[rooted("oblivion", 10, boss=boss, blow=mark(0.5))])
    assert game.act(ability_q=True, seconds=1).info["hp"] == hp


@pytest.mark.parametrize(("ticks", "hp"), [(120, 100), (121, 65)])
def test_a_shield_blocks_blows_for_its_two_seconds(ticks, hp):
    game = scene(config=BLINK_AND_SHIELD, enemies=[rooted("golem", 5, blow=mark(ticks / 60))])
    assert amounts_of(game.act(ability_e=True), "shield") == [2]
    assert game.wait(seconds=3).info["hp"] == hp


def test_a_shield_uses_up_an_orb():
    game = scene(hero={"shield": 1}, enemies=[FAR], orbs=[orb(5, vx=-30)])
    result = game.wait(seconds=0.5)
    assert (amounts_of(result, "block"), result.info["hp"]) == ([15], 100)
    assert game.describe()["orbs"] == []


@pytest.mark.parametrize(("hp", "gained"), [(40, 30), (90, 10)])
def test_a_heal_stops_at_full_hp(hp, gained):
    result = scene(hero={"hp": hp}).act(ability_e=True)
    assert (amounts_of(result, "heal"), result.info["hp"]) == ([gained], hp + gained)


def test_a_heal_is_not_wasted_on_full_hp():
    result = scene().act(ability_e=True)
    assert (amounts_of(result, "denied"), result.info["energy"]) == ([1], 100)
