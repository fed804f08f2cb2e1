"""The checkpoint before a boss, in the rules, in the lab and in the app."""

import json

import pandas as pd
import pytest
from games.tenebris.staging import scene
from rehearsing import hero

from suave_env import ConfigError, load_config
from suave_env.balance import campaign

CHECKPOINT = {
    "difficulties.normal.checkpoint": True,
    "levels.1.boss": "emissary",
    "emissary": {"hp": 5, "beams": {"damage": 1000, "warning": 0.1}},
}


def at_the_boss(start):
    game = start(CHECKPOINT)
    game.choose("New Game", "Normal")
    game.fetch_the_weapon()
    game.kill()
    game.hold("d", lambda: game.scene["room"] == "emissary")
    return game


def test_a_level_can_start_at_its_boss_if_it_has_one():
    game = scene(config={"levels.1.start_at_boss": True}, carry={"experience": 100})
    assert (game.describe()["room"], hero(game)["hp"], hero(game)["energy"]) == (
        "emissary",
        105,
        110,
    )
    with pytest.raises(ConfigError, match="start_at_boss: this level has no boss"):
        load_config("tenebris", {"levels.1": {"boss": "none", "start_at_boss": True}})


@pytest.mark.parametrize(
    ("game", "difficulty", "starts"),
    [
        ("Tenebris-v1", "easy", [1, 2]),
        ("Tenebris-v1", "normal", [1, 2]),
        ("Tenebris-v1", "champion", [1, 1]),
        ("Tenebris-v1", "heartless", [1]),
        ("Tenebris-v0", "normal", [1, 1]),
    ],
)
def test_the_lab_retries_from_it_on_easy_and_normal(tmp_path, game, difficulty, starts):
    config = {"difficulty": difficulty, "maps.hall": "#@.2.X#\n", "levels.1.arenas": ["hall"]}
    config["emissary.beams"] = {"damage": 1000, "warning": 0.1}
    campaign(game, config, level=1, agent="masher", episodes=1, patience=2, out=tmp_path)
    tries = pd.read_csv(tmp_path / "episodes.csv")
    assert tries["from_checkpoint"].tolist() == starts
    if starts[-1] == 2:
        assert json.loads(tries["carry"][1])["weapons"]["explosion"] == 1


def test_a_death_at_the_boss_retries_it_with_what_he_brought_there(start, saves):
    game = at_the_boss(start)
    game.wait_for_results()
    game.choose("Retry the boss")
    assert (game.scene["room"], game.hero["hp"], game.hero["experience"]) == ("emissary", 100, 10)
    assert game.hero["weapons"]["explosion"] == 1
    game.hold("i", lambda: game.run.finished)
    [save] = saves()
    assert (save["statistics"]["kills"], save["best"]["1"]["stats"]["kills"]) == (2, 2)
    assert save["best"]["1"]["seconds"] > game.run.tick / 60
    game.wait_for_results()
    game.choose("Play again")
    assert game.scene["room"] == "arena"


def test_it_outlasts_the_window_until_the_level_is_restarted(start, saves):
    at_the_boss(start).close_window()
    game = start(CHECKPOINT)
    game.choose("Levels")
    assert "at the boss" in game.words
    game.tap("return")
    assert game.scene["room"] == "emissary"
    game.tap("escape")
    game.choose("Restart Level")
    assert (game.scene["room"], game.hero["experience"]) == ("arena", 0)
    assert saves()[0]["statistics"]["kills"] == 1
