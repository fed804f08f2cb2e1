"""Damaged files give a plain error, or else work. `FUZZ=100 pytest` tries 100 times as many."""

import gzip
import io
import json
import os
import random
import tomllib
import traceback
import zipfile
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from files.mutating import mutated_bytes, mutated_data
from files.sampled import (
    MAPPED,
    SAMPLES,
    STORES,
    copy_of_samples,
    furnish,
    put,
    replay_of,
)
from playing import play

import suave_env
from suave_env import ConfigError, load_agent, load_config, load_replay
from suave_env.app.screens.menus import MenuScreen
from suave_env.app.screens.play import PlayScreen
from suave_env.app.stores import StoredFile
from suave_env.balance.rows import replay_row
from suave_env.cli.options import config_from
from suave_env.engine.config_io import as_toml
from suave_env.learning.agents import arguments_for
from suave_env.learning.training.plan import Plan
from suave_env.registry import GAMES, load_game

TIMES = int(os.environ.get("FUZZ", "1"))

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


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


@pytest.fixture
def samples(tmp_path):
    return copy_of_samples(tmp_path)


def damaged_json(raw, chance):
    if chance.random() < 0.3:
        return mutated_bytes(raw, chance)
    return json.dumps(mutated_data(json.loads(raw), chance)).encode()


def damaged_zip(raw, chance, **damage_by_name):
    if chance.random() < 0.3:
        return mutated_bytes(raw, chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(packed, "w") as new:
        victim = chance.choice([*old.namelist(), *damage_by_name])
        for name in old.namelist():
            damage = damage_by_name.get(name, mutated_bytes)
            new.writestr(name, damage(old.read(name), chance) if name == victim else old.read(name))
    return packed.getvalue()


def outcomes(rounds, attempt, refusal=ValueError):
    """Each attempt must work, or be refused by us in a line. Returns how many worked."""
    worked = 0
    for _ in range(rounds * TIMES):
        try:
            use = attempt()
        except refusal as error:
            if not is_plain(error):
                raise
        else:
            worked += 1
            if callable(use):
                use()
    return worked


def is_plain(error):
    *_, last = traceback.extract_tb(error.__traceback__)
    is_ours = last.filename.startswith(suave_env.__path__[0]) and last.line.startswith("raise")
    return is_ours and str(error).isprintable() and len(str(error)) < 1000


def play_config(config):
    assert load_config(config.game, json.loads(json.dumps(config.to_dict()))) == config
    env = gym.make(GAMES[config.game].env_id, config=config, level=max(config.levels))
    assert env.reset(seed=0)[0] in env.observation_space
    play(env, 3)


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
        typed = os.fsdecode(mutated_bytes(chance.choice(changes), chance))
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


def damaged_about(raw, chance):
    about = damaged_json(np.load(io.BytesIO(raw)).tobytes(), chance)
    np.save(file := io.BytesIO(), np.frombuffer(about, np.uint8))
    return file.getvalue()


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


def follow(game, route):
    """Returns whether the route led to its end."""
    game.app.home()
    for label in route:
        labels = game.labels if isinstance(game.screen, MenuScreen) else []
        if not any(each.startswith(label) for each in labels):
            return False
        if label:
            game.select(label)
        game.tap("return")
    if isinstance(game.screen, PlayScreen):
        game.tap("escape")
    return True


@pytest.mark.slow
@pytest.mark.parametrize("sample", STORES)
def test_settings_and_saves(sample, start, suave_home, chance):
    name, place, form = STORES[sample]
    for _ in range(TIMES):
        for _ in range(100):
            content = damaged_json((SAMPLES / sample).read_bytes(), chance)
            furnish(suave_home)
            path = put(suave_home / place, content)
            StoredFile(path, form, (notices := []).append).read()
            if not notices:
                break
            assert [notice.isprintable() and len(notice) < 1000 for notice in notices] == [True]
            [kept] = path.parent.glob(f"{path.name}*")
            assert kept.read_bytes() == content
            kept.unlink()
        assert not notices
        game = start(name)
        for route in ROUTES[sample]:
            follow(game, route)
        game.app.quit()


@pytest.mark.parametrize("sample", STORES)
def test_the_routes_lead_through_the_undamaged_samples(sample, start, suave_home):
    furnish(suave_home)
    game = start(STORES[sample][0])
    assert [route for route in ROUTES[sample] if not follow(game, route)] == []
