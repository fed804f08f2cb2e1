"""A stopped study goes on from its finished parts only if the code that made them is unchanged."""

import shutil
import sys
from pathlib import Path

import pytest
from playing import run_python

import suave_env
from suave_env.balance import balance

pytestmark = pytest.mark.slow

MASHER = """
import suave_env
{imports}

class Bot:
    def __init__(self, env):
        self.masher = suave_env.load_agent("masher", env)
        {setup}

    def predict(self, observation, state=None, episode_start=None, deterministic=False):
        {step}
        return self.masher.predict(observation)[0] * effort, state
"""
WAYS = {
    "a module": ("from helper import effort", "", ""),
    "a module of a module": ("from between import effort", "", ""),
    "a late import": ("", "", "from helper import effort"),
    "a file of data": (
        "",
        "self.effort = int(open('helper.py').read()[9])",
        "effort = self.effort",
    ),
}
STUDY = """
import sys, warnings
from suave_env.balance import balance

warnings.simplefilter("ignore", ResourceWarning)
parts = []

def progress(share, note):
    parts.append(share)
    if sys.argv[2] == "stop":
        raise SystemExit

try:
    table = balance(
        level=1, agent=sys.argv[1], episodes=800, threads=1, out="study", progress=progress
    )
    print(len(parts), table["wins"][0])
except SystemExit:
    pass
"""


def stop_after_one_part(agent, folder):
    run_python(STUDY, agent, "stop", cwd=folder)
    assert len(list(folder.glob("study/.parts/*.json"))) == 1


def parts_played_and_wins(agent, folder):
    return tuple(map(int, run_python(STUDY, agent, "finish", cwd=folder).split()))


def write_bot(folder, way, effort=1):
    imports, setup, step = WAYS[way]
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(MASHER.format(imports=imports, setup=setup, step=step))
    (folder / "between.py").write_text("from helper import effort")
    (folder / "helper.py").write_text(f"effort = {effort}")
    return f"{folder / 'bot.py'}:Bot"


@pytest.mark.parametrize("way", WAYS)
def test_an_edit_to_what_a_bot_uses_is_played_anew(way, tmp_path):
    bot = write_bot(tmp_path, way)
    stop_after_one_part(bot, tmp_path)
    (tmp_path / "helper.py").write_text("effort = 0  # so it never moves")
    assert parts_played_and_wins(bot, tmp_path) == (2, 0)


def test_an_unchanged_bot_goes_on_from_its_parts(tmp_path):
    bot = write_bot(tmp_path, "a file of data")
    stop_after_one_part(bot, tmp_path)
    wins = balance(level=1, agent="masher", episodes=800)["wins"][0]
    assert parts_played_and_wins(bot, tmp_path) == (1, wins)


def test_an_edit_to_the_package_is_played_anew(tmp_path):
    """An edit to a rule takes the same path, but a minute to compile."""
    package = shutil.copytree(Path(suave_env.__file__).parent, tmp_path / "suave_env")
    stop_after_one_part("masher", tmp_path)
    source = package / "learning" / "bots.py"
    source.write_text(source.read_text().replace("] = wanted\n", "] = 0\n"))
    assert parts_played_and_wins("masher", tmp_path) == (2, 0)


@pytest.mark.parametrize("file", ["games/suave/rules/tick.py", "engine/geometry.py"])
def test_a_jobs_key_covers_the_rules_as_they_were_imported(file, tmp_path):
    script = """
        import sys
        import suave_env
        from suave_env.balance.jobs import Cell
        from suave_env.balance.players import Player

        config = suave_env.load_config("suave")
        if sys.argv[1:]:
            with open(sys.argv[1], "a") as source:
                source.write("# edited")
        print(Cell("", config, 1, Player("idle", "idle"), None).jobs(range(1))[0].key)
    """
    package = shutil.copytree(Path(suave_env.__file__).parent, tmp_path / "suave_env")
    before = run_python(script, cwd=tmp_path)
    assert run_python(script, str(package / file), cwd=tmp_path) == before
    assert run_python(script, cwd=tmp_path) != before


@pytest.fixture
def wins():
    yield lambda *bots, **more: list(balance(level=1, agent=bots, episodes=40, **more)["wins"])
    for name in ("helper", "between"):
        sys.modules.pop(name, None)


def test_a_notebook_sees_an_edit_to_a_bots_module(wins, tmp_path):
    bot = write_bot(tmp_path, "a module of a module")
    assert wins(bot) == wins("masher") != [0]
    (tmp_path / "helper.py").write_text("effort = 0")
    assert wins(bot) == [0]


def test_two_bots_may_each_have_a_module_of_the_same_name(wins, tmp_path):
    bots = [write_bot(tmp_path / str(effort), "a module", effort) for effort in (0, 1)]
    assert wins(*bots) == [0, *wins("masher")]


def test_an_edit_during_a_study_does_not_reach_it(wins, tmp_path):
    bot = write_bot(tmp_path, "a module")
    options = {"skill": [0.7, 0.8, 0.9, 1], "threads": 1}

    def edit(*_):
        (tmp_path / "helper.py").write_text("effort = 0")

    assert wins(bot, progress=edit, **options) == wins("masher", **options)


def test_a_file_that_appears_beside_a_bot_is_played_anew(tmp_path):
    setup = "self.effort = int(not __import__('os').path.exists('lazy'))"
    (tmp_path / "bot.py").write_text(
        MASHER.format(imports="", setup=setup, step="effort = self.effort")
    )
    stop_after_one_part("bot.py:Bot", tmp_path)
    (tmp_path / "lazy").touch()
    assert parts_played_and_wins("bot.py:Bot", tmp_path) == (2, 0)


def test_another_folders_bot_drops_no_module_that_it_need_not(wins, tmp_path, monkeypatch):
    (tmp_path / "some_library.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    first = write_bot(tmp_path / "first", "a module")
    (tmp_path / "first" / "helper.py").write_text("import some_library; effort = 1")
    (tmp_path / "second").mkdir()
    (tmp_path / "second" / "bot.py").write_text(
        MASHER.format(imports="effort = 0", setup="", step="")
    )
    wins(first)
    before = sys.modules["helper"], sys.modules["some_library"]
    assert wins(first, f"{tmp_path}/second/bot.py:Bot") == [*wins("masher"), 0]
    assert (sys.modules["helper"], sys.modules.pop("some_library")) == before
