"""Where a report says that levels are lost, and which keys it says to change."""

import re
import shlex

import pytest

from suave_env.balance import balance

pytestmark = pytest.mark.slow

FLAT = "\n".join(["." * 12] * 4 + [".@........X.", "#" * 12])
FLOOR = "#####.#######" + "." * 9 + "####"
TWO_GAPS = "\n".join(["." * 26] * 5 + [".@" + "." * 22 + "X.", FLOOR, FLOOR.replace(".", "~")])
FICKLE = """
import os
import suave_env

class Bot:
    def __init__(self, env):
        is_first = hasattr(env, "num_envs") and not os.path.exists(mark := __file__ + ".played")
        self.predict = suave_env.load_agent("idle" if is_first else "scripted", env).predict
        if is_first:
            open(mark, "w").close()
"""


def test_a_finding_names_the_gap_and_each_segment_is_drawn(tmp_path):
    level = {"segments": ["flat", "piers"], "time_limit": 60}
    config = {"maps": {"flat": FLAT, "piers": TWO_GAPS}, "levels.5": level}
    table = balance("alchemist", config, level=5, agent="masher", episodes=10, out=tmp_path)
    (column,) = re.findall(
        r"100% of losses are falls .*`piers`.* column (\d+)", table.attrs["findings"][0]
    )
    assert 14 <= int(column) <= 22  # the wide gap
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"<figcaption><b>(\w+)</b> (\d+)%", page) == [("flat", "0"), ("piers", "100")]
    assert page.count('<image href="data:image/png') == 2


def test_one_who_stands_still_stalls_at_the_start():
    config = {"maps.flat": FLAT, "levels.5": {"segments": ["flat"], "time_limit": 10}}
    table = balance("alchemist", config, level=5, agent="idle", episodes=3)
    assert "100% of losses are stalls in `flat` near column 2, row 5." in table.attrs["findings"][0]


def test_a_game_without_maps_names_the_part_of_the_arena_and_the_killer(tmp_path):
    table = balance(level=1, agent="idle", episodes=5, out=tmp_path)
    assert "100% of losses are deaths by grunt near the middle." in table.attrs["findings"][0]
    assert '<image href="data:image/jpeg' in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_keys_that_matter_are_checked_and_their_command_runs(suave):
    change = "--set levels.2.target.casual=[0.9,1] --set levels.2.count=8"
    printed = suave(f"balance --level 2 {change} --episodes 100")
    (said,) = (line for line in printed.out.splitlines() if "keys that matter most" in line)
    assert all(int(points) > 0 for points in re.findall(r"\(([-+]\d+) points\)", said))
    command = shlex.split(said.split("`")[-2])
    assert command[:8] == ["suave", "tune", *shlex.split(change), "--level", "2"]
    assert "To meet the targets" in suave(f"{shlex.join(command[1:])} --episodes 60").out


def test_a_bot_that_wins_when_its_losses_are_played_again_still_gets_a_report(tmp_path):
    (bot := tmp_path / "fickle.py").write_text(FICKLE, encoding="utf-8")
    table = balance(level=1, agent=f"{bot}:Bot", episodes=2, out=tmp_path / "out")
    assert table["wins"].item() == 0
    assert "0 losses" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
