"""Every command, on the game that `suave new` writes."""

import json
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import pandas as pd
import pytest
from making import edit, suave
from playing import run_python

from suave_env import load_config, register_game
from suave_env.app import launch
from suave_env.balance import balance
from suave_env.testing import Rehearsal

BRIEF = "--game demo.py --level 1 --agent random --episodes 4 --out out"
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _demo(_in_an_empty_folder):
    assert suave("new demo") == 0


def test_it_is_short_and_its_own_tests_pass():
    written = Path("demo.py").read_bytes() + Path("test_demo.py").read_bytes()
    assert written.count(b"\n") <= 200
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_demo.py"], check=True)


@pytest.mark.parametrize(
    "study",
    [
        "balance --skill none",
        "compare --set bird.hp=1",
        "sweep --vary levels.1.opening=200:2000:1800",
        "tune --free levels.1.opening=200:2000 --set levels.1.target.random=[0.5,1] --episodes 50",
    ],
)
def test_the_studies(study):
    assert suave(study.replace(" ", f" {BRIEF} ", 1)) == 0
    assert json.loads(Path("out/summary.json").read_bytes())["config"]["game"] == "demo"
    assert Path("out/report.html").exists()


def test_config_gives_the_values_and_a_schema_with_ranges(capsys):
    capsys.readouterr()
    assert suave("config --game demo.py --set bird.hp=5") == 0
    assert "hp = 5" in capsys.readouterr().out
    assert suave("config --game demo.py --set bird.radius=0") == 2
    assert "bird.radius: 0 is not allowed" in capsys.readouterr().err
    assert suave("config --game demo.py --schema") == 0
    radius = json.loads(capsys.readouterr().out)["$defs"]["Bird"]["properties"]["radius"]
    assert (radius["minimum"], radius["maximum"]) == (1, 2000)


def test_play_and_a_video(monkeypatch):
    played = []
    monkeypatch.setattr(launch, "run", lambda app: (played.append(app.game), app.close()))
    assert suave("play --game demo.py") == 0
    assert played == ["demo"]
    brief = "--agent random --set levels.1.time_limit=0.2"
    assert suave(f"watch --game demo.py {brief} --video demo.mp4") == 0
    assert b"ftyp" in Path("demo.mp4").read_bytes()[:16]


def test_a_trained_policy_plays_in_a_study():
    assert suave("train --game demo.py --level 1 --steps 1 --episodes 1 --out run") == 0
    assert suave(f"balance {BRIEF.replace('random', 'run/policy.npz')}") == 0


def test_the_lab_trains_once_for_each_version_of_the_rules(suave_home):
    def policies_after_a_study():
        balance("demo.py", level=1, skill="expert", episodes=2)
        return {path: path.stat().st_mtime_ns for path in suave_home.rglob("*.npz")}

    edit("demo.py", {"1_000_000": "1"})
    first = policies_after_a_study()
    assert len(first) == 1
    assert policies_after_a_study() == first
    edit("demo.py", {"player.hp - 1": "player.hp - 3"})
    assert len(policies_after_a_study().keys() - first.keys()) == 1


def test_an_edit_to_a_rule_or_a_helper_changes_the_next_study():
    def seconds_that_idle_lasts():
        line = "balance --game demo.py --level 1 --agent idle --episodes 1 --out out --force"
        subprocess.run([sys.executable, "-m", "suave_env", *line.split()], check=True)
        return pd.read_csv("out/episodes.csv").seconds.item()

    Path("helper.py").write_text("COST = 1\n", encoding="utf-8")
    uses_it = {"from enum": "from helper import COST\nfrom enum", "hp - 1": "hp - COST"}
    edit("demo.py", uses_it)
    gate = 480 / 260  # seconds from one to the next
    three_gates = seconds_that_idle_lasts()
    edit("helper.py", {"1": "3"})
    assert seconds_that_idle_lasts() == pytest.approx(three_gates - 2 * gate, abs=0.05)
    edit("demo.py", {"260.0, HEIGHT / 2, params.bird.hp": "260.0, HEIGHT / 2, 6"})
    assert seconds_that_idle_lasts() == pytest.approx(three_gates - gate, abs=0.05)


def test_scenes_statistics_and_reward_terms_come_from_the_declaration():
    assert register_game("demo.py") == "Demo-v0"
    scene = {"player": {"y": 100, "flap_cooldown": 0.5}, "gates": [{"x": 316, "y": 500}]}
    env = gym.make("Demo-v0")
    env.reset(seed=0, options={"scene": scene})
    _, reward, _, _, info = env.step(env.action_space.sample())
    assert (reward, info["reward_hurt"], info["reward_gate"], info["hp"]) == (-0.5, -0.5, 0, 2)
    described = env.unwrapped.describe()
    assert described["player"]["flap_cooldown"] == pytest.approx(0.5 - 4 / 60)
    with pytest.raises(ValueError, match=r"player\.vy"):
        Rehearsal("demo", {"player": {"vy": 1e9}})
    assert load_config("demo").bird.flap_cooldown == 0.2


def test_a_bird_that_is_taller_than_the_screen_stays_in_its_middle():
    env = gym.make(register_game("demo.py"), config={"bird.radius": 2000}).unwrapped
    env.reset(seed=0)
    env.step(env.action_space.sample())
    assert env.describe()["player"]["y"] == 720 / 2


def test_a_stored_file_names_its_game_and_never_imports_it():
    assert suave(f"balance {BRIEF}") == 0
    Path("path.toml").write_text('game = "./trap.py"', encoding="utf-8")
    Path("trap.py").write_text("open('sprung', 'w')", encoding="utf-8")
    Path("demo.py").rename("kept.txt")
    Path("demo.py").write_text("open('sprung', 'w')", encoding="utf-8")
    script = """
    import sys
    from suave_env.cli.main import main
    sys.stderr = sys.stdout
    for line in sys.argv[1:]:
        try:
            main(line.split())
        except SystemExit as end:
            assert end.code == 2
    """
    replay = next(Path("out").rglob("*.replay"))
    said = run_python(script, f"watch {replay}", "config path.toml", "balance --config path.toml")
    assert said.count("--game") == 3
    assert not Path("sprung").exists()


def test_random_stays_random_when_the_observation_stands_still():
    edit("demo.py", {"    seen.vy = kit": "    return\n    seen.vy = kit"})
    assert suave(f"balance {BRIEF} --skill none") == 0
    flaps = pd.read_csv("out/episodes.csv").flaps
    assert flaps.min() > 0
    assert flaps.nunique() > 1


def test_data_that_a_derived_setting_reads_counts_as_part_of_the_game():
    def seconds_survived():
        line = "balance --game demo.py --level 1 --agent idle --episodes 1 --out out --force"
        subprocess.run([sys.executable, "-m", "suave_env", *line.split()], check=True)
        return pd.read_csv("out/episodes.csv").seconds.item()

    derived = "    @kit.derived\n    def hp(self) -> int:\n        return int(open('hp').read())\n"
    edit("demo.py", {"    hp: kit.Hp = 3\n": derived})
    Path("hp").write_text("1", encoding="utf-8")
    one_gate = seconds_survived()
    Path("hp").write_text("2", encoding="utf-8")
    assert seconds_survived() == pytest.approx(one_gate + 480 / 260, abs=0.05)


def test_a_planted_cheap_win_is_found():
    """Gates spare a bird that hops along the ground. No bot does that."""
    plain = "is_off_centre and not gate.struck:"
    hops = "is_off_centre and not gate.struck and not (player.y > 560 and world.stats.flaps > 0):"
    edit("demo.py", {plain: hops, "training_steps=1_000_000": "training_steps=1"})
    asked = "--game demo.py --level 3 --episodes 12 --retrain 0 --out out"
    assert suave(f"balance --exploits {asked}") == 0
    (found,) = json.loads(Path("out/summary.json").read_bytes())["exploits"]
    assert (found["win_rate"], found["description"][:10]) == (1, "press flap")
    assert suave(f"watch out/{found['replay']} --game demo.py --save again.replay") == 0


def test_a_campaign_follows_the_games_own_rules_of_progress():
    rules = "class OneLife(kit.Progression):\n    def ends_the_game(self, config, outcome):\n"
    own = f"{rules}        return True\n\n\nGAME = kit.Game(\n    progression=OneLife(),"
    edit("demo.py", {"GAME = kit.Game(": own})
    assert suave("campaign --game demo.py --agent idle --episodes 4 --out out") == 0
    first, *_ = json.loads(Path("out/summary.json").read_bytes())["rows"]
    assert (first["mean_attempts"], first["game_overs"]) == (1, 4)
