"""The native learner on games of several rooms, and with entries of the observation hidden."""

import json
from dataclasses import replace

import gymnasium as gym
import numpy as np
import pytest

from suave_env.cli.main import main
from suave_env.learning.policies import Policy
from suave_env.learning.protocol import worlds_of
from suave_env.learning.training.curriculum import CurriculumPPO
from suave_env.learning.training.recipes import WITH_CURRICULUM

pytestmark = pytest.mark.slow

FROZEN = replace(WITH_CURRICULUM, worlds=32, muon_rate=0.0, adam_rate=0.0)
STEP_AWAY, WALLED_IN = "@X\n##", "###..\n#@#.X\n#####"


def alchemist(*maps, settings=FROZEN, threads=1):
    named = {f"m{n}": drawn for n, drawn in enumerate(maps)}
    config = {"maps": named, "levels.1.segments": list(named)}
    envs = gym.make_vec("Alchemist-v1", settings.worlds, config=config)
    return CurriculumPPO(worlds_of(envs), settings, 0, threads=threads)


def train(out, *arguments, status=0):
    with pytest.raises(SystemExit) as ended:
        main(["train", f"--out={out}", "--steps=1", "--episodes=1", "--level=1", *arguments])
    assert ended.value.code == status


def test_a_stalled_episode_is_cut_short_and_some_start_in_the_room_that_was_reached():
    ppo, ticks, practising = alchemist(STEP_AWAY, WALLED_IN), [], 0
    for _ in range(30):
        ppo.improve(0, lambda end: ticks.append(end.tick))
        segments = ppo.worlds.slots["world"]["segment"]
        assert (segments[~ppo.counts] == 1).all()
        practising += (~ppo.counts).sum()
    assert 0.2 < practising / (30 * 32) < 0.6  # half of the starts, once a room is known
    assert 8 * 60 < min(ticks) <= np.median(ticks) < 16 * 60  # the level allows 600 s


def test_one_thread_learns_the_very_same_as_two():
    settings = replace(WITH_CURRICULUM, worlds=32)
    one, two = (alchemist(STEP_AWAY, WALLED_IN, settings=settings, threads=n) for n in (1, 2))
    for ppo in (one, two):
        for done in np.linspace(0, 0.1, 8):
            ppo.improve(done)
    assert not one.counts.all()
    assert all(map(np.array_equal, one.state, two.state))


def test_generated_levels_stay_out_of_the_curves():
    ppo, played = alchemist(STEP_AWAY), set()
    ppo.add_generated_levels(2, seed=0)
    ppo.reset(0)
    for _ in range(6):
        ppo.improve(0, lambda end: played.add(end.stage.config.level.segments))
    assert played == {("m0",)}
    assert ppo.worlds.world_view(1).stage.config.level.segments != ("m0",)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--game=tenebris"], {"curriculum": True, "generated_levels": 80}),
        (["--game=tenebris", "--benchmark"], {"curriculum": True}),
        (["--game=tenebris", "--no-curriculum"], {}),
        (["--game=tenebris", "--agent=learned"], {}),
        (["--game=suave"], {}),
    ],
)
def test_who_gets_the_curriculum(arguments, expected, tmp_path):
    train(tmp_path, "--algo=native", "--set=levels.1.time_limit=2", *arguments)
    record = json.loads((tmp_path / "run.json").read_text(encoding="utf-8"))
    assert {
        key: record[key] for key in record.keys() & {"curriculum", "generated_levels"}
    } == expected


def test_a_policy_never_uses_hidden_entries_even_after_a_resume(tmp_path):
    train(tmp_path, "--algo=native", "--hide=enemies.0.*")
    train(tmp_path, "--resume", "--steps=9000")
    policy = Policy.load(tmp_path / "policy.npz")
    unused = [not weights.any() for weights in policy.layers[0].weights]
    assert unused == [name.startswith("enemies.0.") for name in policy.about.fit.observation_names]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--hide=enemies.*"], "need --algo native"),
        (["--algo=native", "--agent=learned", "--curriculum"], "need --algo native"),
        (["--algo=native", "--hide=enemy.*"], "did you mean 'enemies.*'"),
        (["--algo=native", "--benchmark", "--pack=overdrive"], "levels of its own"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(arguments, said, tmp_path, capsys):
    train(tmp_path / "run", *arguments, status=2)
    assert said in capsys.readouterr().err
    assert not (tmp_path / "run").exists()
