"""Oblivion's own keys: every way to give them, and what is refused."""

import tomllib

import gymnasium as gym
import pytest
from games.oblivion.sparring import WAVE, dummy, scene, strike
from rehearsing import amounts_of, enemies, hp_lost

from suave_env import ConfigError, load_config
from suave_env.cli.main import main

MINE = """
hero = { class = "paladin", abilities = ["shield", "blink"] }
classes.paladin = { like = "knight", hp = 150, range = "unlimited" }
enemies.imp = { like = "spryte", speed = [5, 6], behaviours = ["lurk"] }
behaviours.lurk = { like = "hang_back", lead = 0.5 }
levels.2.enemies = ["imp"]
levels.2.carry = { unspent = 0, upgrades.power = 2 }
levels.2.overrides.hero = { class = "archer", abilities = ["heal", "blast"] }
"""


@pytest.fixture
def suave_config(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["config", "--game", "oblivion", *map(str, arguments)])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    return tmp_path / "mine.toml"


def starting_hp(config, level=1):
    return gym.make("Oblivion-v0", level=level, config=config).reset(options={"carry": {}})[1]["hp"]


@pytest.mark.parametrize(
    "config", [{"hero.class": "knight"}, {"hero": {"class": "knight"}}, {"Hero.Class": "Knight"}]
)
def test_the_class_in_a_mapping(config):
    assert starting_hp(config) == 110


def test_the_class_in_a_file_and_in_one_levels_overrides(mine):
    assert [starting_hp(mine, level) for level in (1, 2, 3)] == [150, 100, 150]


def test_the_class_and_abilities_on_the_command_line(suave_config):
    _, out, _ = suave_config("--set=hero.class=archer", "--set=hero.abilities=[shield,blink]")
    hero = tomllib.loads(out)["hero"]
    assert (hero["class"], hero["abilities"]) == ("archer", ["shield", "blink"])


def test_a_wrong_class_on_the_command_line(suave_config):
    status, out, err = suave_config("--set=hero.class=night")
    assert (status != 0, out, "knight" in err) == (True, "", True)


def test_what_suave_config_prints_loads_as_the_same_config(suave_config, mine):
    whole = mine.with_name("whole.toml")
    whole.write_text(suave_config(mine)[1])
    assert (
        load_config("oblivion", whole) == load_config("oblivion", mine) != load_config("oblivion")
    )


def test_a_new_class_is_played_by_its_numbers():
    sniper = {
        "hero.class": "sniper",
        "classes.sniper": {"like": "archer", "power": 70, "range": 20},
    }
    game = scene(config=sniper, enemies=[dummy(20), dummy(25)])
    strike(game)
    assert hp_lost(game) == [70, 0]


def test_a_new_kind_is_sent_and_has_a_statistic_of_its_own():
    imps = {"enemies.imp": {"like": "spryte", "power": 100}, f"levels.{WAVE}.enemies": ["imp"]}
    game = scene(config=imps, enemies=[], waiting=1)
    result = game.wait(seconds=6)
    assert (enemies(game)[0]["kind"], amounts_of(result, "hit")) == ("imp", [100])
    assert result.info["stats"]["damage_from_imp"] == 100


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"hero.class": "night"}, "hero.class: .*knight"),
        ({"hero.class": 3}, "hero.class: .*name"),
        ({"hero.class_": "mage"}, "hero.class_: .*'class'"),
        ({"levels.3.overrides.hero.class": "night"}, "levels.3.overrides.hero.class: .*knight"),
        ({"hero.abilities": ["heal"]}, "hero.abilities: .*at least 2"),
        ({"hero.abilities": ["heal", "blink", "blast"]}, "hero.abilities: .*at most 2"),
        ({"hero.abilities": ["heal", "heal"]}, "hero.abilities: .*two that differ"),
        ({"hero.abilities": ["heal", "blnk"]}, "hero.abilities.1: .*blink"),
        ({"hero.roll": 2}, "hero.roll: .*0 to 1"),
        ({"look.hair": 6}, "look.hair: .*1 to 5"),
        ({"classes.night.hp": 5}, "classes.night: .*knight"),
        ({"classes.mage.weapon": "axe"}, "classes.mage.weapon: .*sword"),
        ({"classes.mage.range": "far"}, 'classes.mage.range: .*200, or "unlimited"'),
        ({"classes.mage.range": -1}, 'classes.mage.range: .*200, or "unlimited"'),
        ({"classes.mage.rate": 0}, "classes.mage.rate"),
        ({"abilities.heal.cooldown": 0}, "abilities.heal.cooldown"),
        ({"upgrades.order": []}, "upgrades.order: .*at least 1"),
        ({"enemies.spryte.speed": [20, 18]}, "enemies.spryte.speed"),
        ({"enemies.golem.radius": 3}, "enemies.golem.radius: .*unless it flies"),
        ({"enemies.golem.behaviours": ["flnak"]}, "enemies.golem.behaviours: .*flank"),
        ({"enemies.orbs.like": "golem"}, "enemies.orbs: .*taken"),
        ({"levels.1.enemies": ["sprite"]}, "levels.1.enemies: .*spryte"),
        ({"levels.1.boss": "oblivon"}, "levels.1.boss: .*oblivion"),
        ({"levels.1.count": 0}, "levels.1.count: .*an enemy or a boss"),
    ],
)
def test_a_fault_names_its_key_and_what_would_do(changes, complaint):
    with pytest.raises(ConfigError, match=complaint):
        load_config("oblivion", changes)
