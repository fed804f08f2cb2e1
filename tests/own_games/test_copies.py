"""`suave new --like`: a shipped game's rules, in a package of the user's own."""

from pathlib import Path

import gymnasium as gym
import pytest
from making import suave
from playing import exactly, play

from suave_env import load_agent, load_config, register_game
from suave_env.registry import GAMES
from suave_env.testing import check_game


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_copy_stands_on_the_kit_alone(game):
    assert suave(f"new my_{game} --like {game}") == 0
    lines = [line for path in Path().glob("*/**/*.py") for line in path.read_bytes().splitlines()]
    imports = {line.split()[1] for line in lines if line.startswith(b"from suave_env")}
    assert imports == {b"suave_env", b"suave_env.kit"}
    assert register_game(f"my_{game}") == f"My{game.title()}-v0"


@pytest.mark.slow
def test_a_copy_plays_and_is_drawn_as_the_original():
    assert suave("new twin --like suave") == 0
    results = []
    for env_id in ("Suave-v0", register_game("twin")):
        with gym.make(env_id, level=3, render_mode="rgb_array") as env:
            first = env.reset(seed=0)
            chosen = load_agent("learned", env, seed=0).predict(first[0])[0]
            results.append(exactly([first, chosen, play(env), env.render().tobytes()]))
    assert results[0] == results[1]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_games_pass_check_game(game):
    check_game(game)


@pytest.mark.parametrize("game", ["tenebris", "oblivion", "alchemist"])
@pytest.mark.slow
def test_a_copy_of_a_newer_version_has_its_defaults(game):
    assert suave(f"new newer_{game} --like {game}-v1") == 0
    copy, original = (load_config(each).to_dict() for each in (f"newer_{game}", f"{game}-v1"))
    assert copy == original | {"game": f"newer_{game}"}
    for table in {"enemies", "monsters"} & copy.keys():  # the rules know a kind by its position
        assert list(copy[table]) == list(original[table])
    assert not Path(f"newer_{game}/v1.toml").exists()
