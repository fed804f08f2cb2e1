"""Damaged files give a plain error, or else work."""

import gzip
import tomllib
from functools import partial

import gymnasium as gym
import pytest
from files.fuzzing import TIMES, follow, outcomes, play_config, until_readable
from files.mutating import damaged_about, damaged_json, damaged_zip, mutated_bytes, mutated_data
from files.sampled import (
    MAPPED,
    SAMPLES,
    STORES,
    furnish,
    put,
    replay_of,
)
from playing import play

from suave_env import ConfigError, load_agent, load_config, load_replay
from suave_env.balance.rows import replay_row
from suave_env.cli.options import config_from
from suave_env.engine.config_io import as_toml
from suave_env.learning.agents import arguments_for
from suave_env.learning.training.plan import Plan
from suave_env.registry import GAMES, load_game

ROUTES = {
    "settings.json": [[""], ["Settings", "Controls"], ["How to play"]],
    "progress.json": [["Levels", ""]],
    "tenebris-save.json": [["Load Game", "", ""]],
    "oblivion-save.json": [["Log In", "", "Load Save"], ["Extras", "Practice", ""], ["New Game"]],
    "endless.json": [["Extras", "Endless", "Start"], ["Extras", "Daily run"]],
    "pack-progress.json": [["Extras", "Two steps", ""]],
    "oblivion-score.json": [["Log In", "", "Extras", "High Scores"]],
    "alchemist-progress.json": [["Continue"], ["Levels", ""]],
}
"""The menu items that lead to each use of a file. An empty label is the one that is selected."""


@pytest.mark.parametrize("game", GAMES)
def test_configs(game, samples, chance):
    path = samples / "configs" / f"{game}.toml"
    raw, whole = path.read_bytes(), load_config(game, path).to_dict()
    own = tomllib.loads(raw.decode())
    own["maps"] = {name: whole["maps"][name] for name in own.get("maps", ())}

    def attempt():
        tree = chance.choice([None, {key: value for key, value in own.items() if value}, whole])
        source = mutated_data(tree, chance) if tree else put(path, mutated_bytes(raw, chance))
        return partial(play_config, load_config(game, source))

    assert outcomes(30, attempt, ConfigError)


@pytest.mark.parametrize("game", MAPPED)
def test_maps(game, samples, chance):
    path = samples / "configs" / f"{game}-map.txt"
    raw = path.read_bytes()
    tiles = [at for at, byte in enumerate(raw) if byte in b".#"]

    def attempt():
        redrawn = bytearray(raw)
        for at in chance.sample(tiles, chance.choice([1, 1, 3])):
            redrawn[at] = chance.choice(b".#=~:%^!*?+@123BCDEGHOPSUXbopw")
        put(path, chance.choice([bytes(redrawn), mutated_bytes(raw, chance)]))
        return partial(play_config, load_config(game, path.with_name(f"{game}.toml")))

    assert outcomes(15, attempt, ConfigError)


@pytest.mark.parametrize("game", GAMES)
def test_changes_on_the_command_line(game, chance):
    changes = [b"levels.1.time_limit=2.5", b"levels.1.target.casual=[0.5, 1]", b"reward={win=1}"]

    def attempt():
        typed = mutated_bytes(chance.choice(changes), chance).decode(errors="surrogateescape")
        as_toml(config_from(game, None, [chance.choice(changes).decode(), typed]).to_dict())

    assert outcomes(25, attempt, ConfigError)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_scenes_and_carries(game, chance):
    env = gym.make(GAMES[game].env_id).unwrapped
    env.reset(seed=0)
    play(env, 30)
    carry = load_replay(replay_of(game)).carry
    valid = [{"scene": env.describe()}, *([{"carry": dict(carry)}] if carry else [])]

    def use():
        assert all(result[0] in env.observation_space for result in play(env, 3))

    def attempt():
        env.reset(seed=0, options=mutated_data(chance.choice(valid), chance))
        return use

    assert outcomes(40, attempt)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, "scene"])
def test_replays(game, tmp_path, chance):
    sample = SAMPLES.with_name("format-2") / "scene.replay" if game == "scene" else replay_of(game)
    raw = sample.read_bytes()

    def attempt():
        inside = gzip.compress(damaged_json(gzip.decompress(raw), chance), 1)
        content = inside if chance.random() < 0.9 else mutated_bytes(raw, chance)
        replay = load_replay(put(tmp_path / "mine.replay", content))
        assert replay.player.isprintable()
        return replay.parts_at

    assert outcomes(25, attempt)


@pytest.mark.slow
def test_policies(tmp_path, chance):
    raw = (SAMPLES / "policy.npz").read_bytes()

    def attempt():
        path = put(
            tmp_path / "policy.npz", damaged_zip(raw, chance, **{"about.npy": damaged_about})
        )
        env = gym.make("Suave-v0", **arguments_for(str(path), load_game("suave")))
        agent = load_agent(path, env)
        return lambda: env.step(agent.predict(env.reset(seed=0)[0])[0])

    assert outcomes(80, attempt)


def test_the_record_in_a_model(tmp_path, chance):
    raw = (SAMPLES / "model.zip").read_bytes()

    def attempt():
        path = put(tmp_path / "model.zip", damaged_zip(raw, chance, data=damaged_json))
        gym.make("Suave-v0", **arguments_for(str(path), load_game("suave")))

    assert outcomes(40, attempt)


def test_a_runs_record(samples, chance):
    raw = (SAMPLES / "run.json").read_bytes()

    def attempt():
        put(samples / "run.json", damaged_json(raw, chance))
        plan = Plan.load(samples)
        config = plan.game_config()
        gym.make(GAMES[config.game].env_id, config=config, level=plan.levels, skill=plan.skill)

    assert outcomes(50, attempt)


@pytest.mark.parametrize(
    ("name", "damage"), [("episodes.csv", mutated_bytes), ("summary.json", damaged_json)]
)
def test_a_studys_files(name, damage, samples, chance):
    def attempt():
        put(samples / name, damage((SAMPLES / name).read_bytes(), chance))
        replay_row(samples / "episodes.csv", 1)

    assert outcomes(12, attempt)


@pytest.mark.slow
@pytest.mark.parametrize("sample", STORES)
def test_settings_and_saves(sample, start, suave_home, chance):
    (name, place, form), raw = STORES[sample], (SAMPLES / sample).read_bytes()
    for _ in range(TIMES):
        furnish(suave_home)
        until_readable(suave_home / place, form, lambda: damaged_json(raw, chance))
        game = start(name)
        for route in ROUTES[sample]:
            follow(game, route)
        game.app.quit()


@pytest.mark.parametrize("sample", STORES)
def test_the_routes_lead_through_the_undamaged_samples(sample, start, suave_home):
    furnish(suave_home)
    game = start(STORES[sample][0])
    assert [route for route in ROUTES[sample] if not follow(game, route)] == []
